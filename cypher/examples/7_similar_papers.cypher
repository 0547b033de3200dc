// Papers like this one, and what links them.
CALL stopic.similar(["1706.03762"], {k: 5}) YIELD paper, score, because
RETURN paper.title AS paper, round(score, 2) AS score, because
