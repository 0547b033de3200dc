MATCH (graph:StopicGraph) WHERE graph.live IS NOT NULL RETURN graph.live AS version
