UNWIND $rows AS row
MATCH (paper:StopicPaper {id: row.source})-[link:CITES]->(:StopicPaper {id: row.target})
USING INDEX paper:StopicPaper(id)
SET link = row.properties
