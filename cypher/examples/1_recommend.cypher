// Datasets for two papers, with the reasons.
CALL stopic.recommend(["1706.03762", "1810.04805"], {k: 5}) YIELD dataset, score, because
RETURN dataset.name AS dataset, round(score, 2) AS score, because
