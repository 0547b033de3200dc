// The last year in which a paper is known to use a dataset.
MATCH (paper:StopicPaper) WHERE EXISTS { (paper)-[:USES]->() }
RETURN max(paper.year) AS year
