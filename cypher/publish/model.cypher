CREATE (model:StopicModel:Model {version: $version, format: $format, created: datetime()})
SET model += $properties
