// For queries that people write. Not unique, since others may use the label too.
CREATE INDEX stopic_paper_id IF NOT EXISTS FOR (n:Paper) ON (n.id)
