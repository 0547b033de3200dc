UNWIND $rows AS row
MATCH (paper:StopicPaper {id: row.source})-[link:USES]->(:StopicDataset {id: row.target})
USING INDEX paper:StopicPaper(id)
SET link = row.properties
