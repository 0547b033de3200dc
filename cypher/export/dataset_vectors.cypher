MATCH (dataset:StopicDataset:Dataset) WHERE dataset.model IS NOT NULL
RETURN dataset.id AS id, dataset.name AS name, dataset.embedding AS embedding,
  dataset.topics AS topics, dataset.bias AS bias, dataset.model AS model
ORDER BY id
