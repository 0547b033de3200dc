CREATE INDEX stopic_paper_arxiv IF NOT EXISTS FOR (n:StopicPaper) ON (n.arxiv)
