// A record for each paper, with lists: twenty times faster to read than a record for each link.
// A link to a paper of $before or later is left out, as that paper is.
MATCH (paper:StopicPaper:Paper)
WHERE coalesce(paper.year < $before, true)
CALL (paper) {
  MATCH (paper)-[link:CONTAINS]->(word:StopicWord)
  RETURN collect(word.text) AS words, collect(link.count) AS counts
}
RETURN paper.id AS id, paper.year AS year, paper.title AS title,
  coalesce(paper.abstract, "") + "\n" + coalesce(paper.keywords, "") AS abstract,
  words, counts,
  [(paper)-[:CITES]->(cited:StopicPaper) WHERE coalesce(cited.year < $before, true) | cited.id] AS cited,
  [(paper)-[:USES]->(dataset:StopicDataset:Dataset) | dataset.id] AS used
