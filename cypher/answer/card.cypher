CALL stopic.profile($name) YIELD dataset, card
RETURN dataset.id AS id, card
