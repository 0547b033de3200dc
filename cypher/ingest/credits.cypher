UNWIND $rows AS row
MERGE (source:StopicSource {name: row.name})
SET source += row
