// Unlinks the words of papers whose text has changed, and drops those that nobody else contains.
UNWIND $papers AS id
MATCH (paper:StopicPaper {id: id})-[link:CONTAINS]->(word:StopicWord) USING INDEX paper:StopicPaper(id)
DELETE link
WITH DISTINCT word
WHERE NOT EXISTS { (word)<-[:CONTAINS]-() }
DETACH DELETE word
