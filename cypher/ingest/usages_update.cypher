UNWIND $rows AS row
MATCH (:StopicPaper {id: row.source})-[link:USES]->(:StopicDataset {id: row.target})
SET link = row.properties
