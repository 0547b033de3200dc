// Where a paper used both, the kept link's properties win, and it has the origins of both.
MATCH (kept:StopicDataset {id: $into})
MATCH (:StopicDataset {id: $merged})<-[old:USES]-(paper:StopicPaper)
MERGE (paper)-[link:USES]->(kept)
WITH old, link, properties(link) AS own
SET link += properties(old)
SET link += own
SET link.origins = coalesce(
  own.origins + [origin IN old.origins WHERE NOT origin IN own.origins], link.origins)
