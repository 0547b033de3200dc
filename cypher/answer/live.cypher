MATCH (graph:StopicGraph) WHERE graph.live IS NOT NULL
OPTIONAL MATCH (model:StopicModel {version: graph.live})
RETURN graph.live AS version, model.as_of AS as_of
