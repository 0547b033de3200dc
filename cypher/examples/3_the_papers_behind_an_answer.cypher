// As a graph: the best datasets for a paper, and the papers that speak for each.
CALL stopic.recommend(["1810.04805"], {k: 4}) YIELD dataset, evidence
UNWIND evidence[..3] AS term
MATCH use = (paper:Paper)-[:USES]->(dataset)
WHERE paper.id IN term.papers
RETURN use
