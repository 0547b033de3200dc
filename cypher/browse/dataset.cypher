// A dataset's entry in the catalogue, and the paper that introduced it.
MATCH (dataset:StopicDataset {id: $id}) WHERE dataset:Dataset
OPTIONAL MATCH (paper:StopicPaper {id: dataset.introduced_by}) WHERE paper:Paper
RETURN dataset.id AS id, dataset.name AS name, dataset.description AS description,
  coalesce(dataset.aliases, []) AS aliases, dataset.year AS year, dataset.license AS license,
  dataset.modality AS modality, coalesce(dataset.link, dataset.url) AS link, dataset.trend AS trend,
  coalesce(dataset.words, []) AS words, paper {.id, .title, .arxiv, .doi} AS paper,
  coalesce(dataset.tasks, []) AS tasks, coalesce(dataset.languages, []) AS languages,
  dataset.size AS size, dataset.hub AS hub, dataset.warning AS warning,
  COUNT { (dataset)<-[:USES]-() } AS papers
