// The record is what sends a later ingest's usages of the old id to the kept dataset.
MATCH (old:StopicDataset {id: $merged}), (kept:StopicDataset {id: $into})
WITH old, kept, reduce(names = [], name IN [old.id, old.name] + coalesce(old.aliases, []) |
  CASE WHEN name IS NULL OR name IN names THEN names ELSE names + name END) AS names
CREATE (:StopicMerge {id: old.id, into: kept.id, names: names})
WITH old, kept, names, coalesce(kept.aliases, []) AS own
SET kept.aliases = own + [name IN names WHERE NOT name IN own],
  kept.description = coalesce(kept.description, old.description),
  kept.year = coalesce(kept.year, old.year),
  kept.introduced_by = coalesce(kept.introduced_by, old.introduced_by),
  kept.url = coalesce(kept.url, old.url),
  kept.license = coalesce(kept.license, old.license),
  kept.modality = coalesce(kept.modality, old.modality),
  kept.tasks = coalesce(kept.tasks, old.tasks),
  kept.languages = coalesce(kept.languages, old.languages),
  kept.size = coalesce(kept.size, old.size),
  kept.hub = coalesce(kept.hub, old.hub),
  kept.gated = coalesce(kept.gated, old.gated),
  kept.warning = coalesce(kept.warning, old.warning)
WITH old, kept
MATCH (earlier:StopicMerge {into: old.id})
SET earlier.into = kept.id
