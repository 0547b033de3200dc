// A row if anything has been ingested.
MATCH (paper:StopicPaper)
RETURN paper.id AS id LIMIT 1
