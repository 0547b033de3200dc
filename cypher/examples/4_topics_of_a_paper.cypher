// A paper's strongest topics, each with its words and its datasets.
CALL stopic.topics(["1609.02907"], {k: 3}) YIELD topic, weight, words, datasets
RETURN topic.label AS topic, round(weight, 2) AS weight, words, datasets
