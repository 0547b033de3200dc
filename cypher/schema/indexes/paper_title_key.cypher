CREATE INDEX stopic_paper_title_key IF NOT EXISTS FOR (n:StopicPaper) ON (n.title_key)
