// How many of the papers about a topic use each of its leading datasets.
MATCH (graph:StopicGraph)
MATCH (:StopicModel {version: graph.live})-[:HAS_TOPIC]->(topic {id: $id})
MATCH (topic)<-[:ABOUT]-(paper:Paper)
WITH topic, paper LIMIT $most
MATCH (paper)-[:USES]->(dataset) WHERE dataset.id IN topic.datasets
RETURN dataset.id AS id, count(*) AS papers
