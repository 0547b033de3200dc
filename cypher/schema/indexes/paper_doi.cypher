CREATE INDEX stopic_paper_doi IF NOT EXISTS FOR (n:StopicPaper) ON (n.doi)
