// The datasets that carry a warning: the model's, and then the catalogue's, which take their place.
MATCH (graph:StopicGraph)
MATCH (model:StopicModel {version: graph.live})
UNWIND range(0, size(coalesce(model.warned, [])) - 1) AS at
RETURN model.warned[at] AS id, model.warnings[at] AS warning
UNION ALL
MATCH (dataset:StopicDataset) WHERE dataset.warning IS NOT NULL
RETURN dataset.id AS id, dataset.warning AS warning
