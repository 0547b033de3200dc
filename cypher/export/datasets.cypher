// A dataset as new as $before is left out, unless an earlier paper used it.
MATCH (dataset:StopicDataset:Dataset)
WHERE coalesce(dataset.year < $before, true) OR EXISTS {
  (paper:StopicPaper:Paper)-[:USES]->(dataset) WHERE coalesce(paper.year < $before, true)
}
RETURN dataset.id AS id, dataset.name AS name, coalesce(dataset.aliases, []) AS aliases,
  coalesce(dataset.description, "") AS description, dataset.year AS year,
  dataset.introduced_by AS introduced_by
