// Keeps the ids that are no paper yet, and returns them.
UNWIND $rows AS row
MERGE (paper:StopicPaper {id: row.id})
ON CREATE SET paper += row, paper:Stub
WITH paper WHERE paper:Stub
RETURN collect(paper.id) AS stubs
