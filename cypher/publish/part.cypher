MATCH (model:StopicModel {version: $version})
CREATE (model)-[:HOLDS]->(:StopicPart {name: $name, position: $position, data: $data})
