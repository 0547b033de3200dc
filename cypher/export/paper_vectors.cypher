MATCH (paper:StopicPaper:Paper) WHERE paper.model IS NOT NULL
RETURN paper.id AS id, paper.title AS title, paper.embedding AS embedding, paper.topics AS topics,
  paper.vector AS vector, paper.model AS model
ORDER BY id
