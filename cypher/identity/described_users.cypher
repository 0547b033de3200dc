// Each described dataset with $fewest users or more, and the texts of the first $most of them.
// Only papers from before $before count, if it is given.
MATCH (dataset:StopicDataset:Dataset) WHERE dataset.description IS NOT NULL
CALL (dataset) {
  MATCH (paper:StopicPaper:Paper)-[:USES]->(dataset) WHERE NOT coalesce(paper.year >= $before, false)
  WITH paper ORDER BY paper.id DESC LIMIT $most
  RETURN collect(paper.title + " " + coalesce(paper.abstract, "")) AS texts
}
WITH dataset, texts WHERE size(texts) >= $fewest
RETURN dataset.id AS id, dataset.name AS name, dataset.description AS description, texts
ORDER BY id
