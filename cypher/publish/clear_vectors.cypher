MATCH (paper:StopicPaper) WHERE paper.vector IS NOT NULL
CALL (paper) { REMOVE paper.vector } IN TRANSACTIONS OF 10000 ROWS
