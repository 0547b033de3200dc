UNWIND $rows AS row
MATCH (:StopicPaper {id: row.source})-[link:CITES]->(:StopicPaper {id: row.target})
SET link = row.properties
