// Each target is looked up once for the batch; a link names it by its position.
UNWIND $targets AS id
MATCH (target:StopicDataset {id: id})
WITH collect(target) AS targets
UNWIND $rows AS row
MATCH (source:StopicPaper {id: row.source})
UNWIND range(0, size(row.targets) - 1) AS i
WITH source, targets[row.targets[i]] AS target, row.properties[i] AS properties
CREATE (source)-[link:USES]->(target)
SET link = properties
