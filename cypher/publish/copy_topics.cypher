// Only the live version's topics carry the label that people look for, and have ABOUT links.
MATCH (model:StopicModel)-[:HAS_TOPIC]->(topic:StopicTopic)
CALL (topic) {
  MATCH (topic)<-[about:ABOUT]-(:StopicPaper|StopicDataset|StopicWord)
  DELETE about
} IN TRANSACTIONS OF 16 ROWS
REMOVE topic:Topic
WITH model, topic WHERE model.version = $version
SET topic:Topic
