MATCH (model:StopicModel {version: $version})
UNWIND $topics AS properties
CREATE (model)-[:HAS_TOPIC]->(topic:StopicTopic)
SET topic = properties
