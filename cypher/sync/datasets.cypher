MATCH (dataset:StopicDataset:Dataset)
RETURN [column IN $columns | dataset[column]] AS cells
