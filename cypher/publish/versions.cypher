MATCH (graph:StopicGraph), (model:StopicModel)
RETURN model.version AS version, coalesce(model.version IN [graph.live, graph.previous], false) AS kept
