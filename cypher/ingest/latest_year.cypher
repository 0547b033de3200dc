MATCH (paper:StopicPaper) RETURN max(paper.year) AS year
