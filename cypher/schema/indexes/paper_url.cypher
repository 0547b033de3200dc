CREATE INDEX stopic_paper_url IF NOT EXISTS FOR (n:StopicPaper) ON (n.url)
