// Stubs, and the links that touch them, are not counted.
OPTIONAL MATCH (graph:StopicGraph)
RETURN graph.live AS model, {
  papers: COUNT { (:StopicPaper:Paper) },
  datasets: COUNT { (:StopicDataset:Dataset) },
  words: COUNT { (:StopicWord) },
  citations: COUNT { (:StopicPaper:Paper)-[:CITES]->(:StopicPaper:Paper) },
  usages: COUNT { (:StopicPaper:Paper)-[:USES]->(:StopicDataset:Dataset) }
} AS counts
