MERGE (graph:StopicGraph {id: "stopic"})
ON CREATE SET graph.format = $format
