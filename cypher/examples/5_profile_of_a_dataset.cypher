// As a graph: a dataset's topics, and the words that share them.
MATCH (dataset:Dataset {id: "squad"})-[about:ABOUT]->(topic:Topic)
MATCH (word:Word)-[shares:ABOUT]->(topic)
WHERE word.text IN topic.words
RETURN dataset, about, topic, shares, word
