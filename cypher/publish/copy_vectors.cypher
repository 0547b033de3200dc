UNWIND $rows AS row
MATCH (paper:StopicPaper {id: row.id})
CALL db.create.setNodeVectorProperty(paper, "vector", row.vector)
