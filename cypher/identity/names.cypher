MATCH (dataset:StopicDataset:Dataset)
RETURN dataset.id AS id, dataset.name AS name ORDER BY id
