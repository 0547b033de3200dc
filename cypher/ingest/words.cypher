// Each word is looked up once for the batch; a paper names it by its position.
UNWIND $words AS text
MERGE (word:StopicWord {text: text})
ON CREATE SET word:Word
WITH collect(word) AS words
UNWIND $rows AS row
MATCH (paper:StopicPaper {id: row.id})
REMOVE paper:StopicUnread
FOREACH (i IN range(0, size(row.words) - 1) |
  FOREACH (word IN [words[row.words[i]]] |
    CREATE (paper)-[:CONTAINS {count: row.counts[i]}]->(word)))
