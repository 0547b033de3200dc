CALL stopic.topics($papers, $options) YIELD topic, weight, words, datasets
RETURN topic.id AS id, topic.label AS label, weight, words, datasets
