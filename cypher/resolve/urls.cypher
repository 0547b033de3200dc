// The papers at these addresses, in one pass for all of them.
MATCH (paper:StopicPaper) WHERE paper.url IN $urls
RETURN paper.url AS url, paper.id AS id, paper.title AS title
