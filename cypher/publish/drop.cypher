MATCH (model:StopicModel {version: $version})
OPTIONAL MATCH (model)-[:HOLDS|HAS_TOPIC]->(owned:StopicPart|StopicTopic)
DETACH DELETE owned, model
