MATCH (graph:StopicGraph) RETURN graph.format AS format
