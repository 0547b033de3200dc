CREATE FULLTEXT INDEX stopic_titles IF NOT EXISTS FOR (n:StopicPaper) ON EACH [n.title]
