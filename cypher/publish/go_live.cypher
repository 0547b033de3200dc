// The one pointer that every question reads.
MATCH (graph:StopicGraph), (model:StopicModel {version: $version})
SET graph.previous = graph.live, graph.live = model.version
RETURN model.version AS version
