// Each word is looked up once for the batch; a paper names it by its position.
UNWIND $words AS text
MERGE (word:StopicWord {text: text})
ON CREATE SET word:Word
WITH collect(word) AS words
UNWIND $rows AS row
MATCH (paper:StopicPaper {id: row.id})
REMOVE paper:StopicUnread
WITH paper, row, words
UNWIND range(0, size(row.words) - 1) AS i
WITH paper, words[row.words[i]] AS word, row.counts[i] AS count
CREATE (paper)-[:CONTAINS {count: count}]->(word)
