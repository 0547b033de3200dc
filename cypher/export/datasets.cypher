// A dataset as new as $before is left out, unless an earlier paper used it.
MATCH (dataset:StopicDataset:Dataset)
WHERE coalesce(dataset.year < $before, true) OR EXISTS {
  (paper:StopicPaper:Paper)-[:USES]->(dataset) WHERE coalesce(paper.year < $before, true)
}
OPTIONAL MATCH (introducer:StopicPaper {id: dataset.introduced_by})
RETURN dataset.id AS id, dataset.name AS name, coalesce(dataset.aliases, []) AS aliases,
  coalesce(dataset.description, "") AS description, dataset.year AS year,
  coalesce(dataset.license, "") AS license, coalesce(dataset.modality, "") AS modality,
  dataset.url AS url, {
    id: dataset.introduced_by, url: introducer.url, arxiv: introducer.arxiv, doi: introducer.doi
  } AS introducer
