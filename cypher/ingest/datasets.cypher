UNWIND $rows AS row
MERGE (dataset:StopicDataset {id: row.id})
SET dataset += row, dataset:Dataset
REMOVE dataset:Stub
