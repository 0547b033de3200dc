// Keeps the ids that are no dataset yet, and returns them.
UNWIND $rows AS row
MERGE (dataset:StopicDataset {id: row.id})
ON CREATE SET dataset:Stub
WITH dataset WHERE dataset:Stub
RETURN collect(dataset.id) AS stubs
