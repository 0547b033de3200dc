// A record for each citing paper: its cited works, and beside each the sentences that cite it.
MATCH (paper:StopicPaper:Paper)-[link:CITES]->(cited:StopicPaper:Paper)
WHERE link.contexts IS NOT NULL
RETURN paper.id AS citing, collect(cited.id) AS cited, collect(link.contexts) AS contexts
