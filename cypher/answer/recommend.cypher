CALL stopic.recommend($papers, $options) YIELD dataset, score, because, evidence, link, trend
RETURN dataset.id AS id, dataset.name AS name, score, because, evidence, link, trend
