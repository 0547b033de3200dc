// The abstracts of these papers, which tell a renamed paper from a mistyped identifier.
MATCH (paper:StopicPaper) WHERE paper.id IN $ids
RETURN paper.id AS id, coalesce(paper.abstract, "") AS abstract
