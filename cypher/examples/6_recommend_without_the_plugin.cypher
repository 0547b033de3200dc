// Eq. 20 and a bias in plain Cypher, for papers that the model was trained on.
MATCH (paper:Paper) WHERE paper.id IN ["1706.03762", "1810.04805"]
WITH collect(paper.embedding) AS vs
WITH [j IN range(0, size(vs[0]) - 1) | reduce(sum = 0.0, v IN vs | sum + v[j]) / size(vs)] AS v
MATCH (dataset:Dataset) WHERE dataset.embedding IS NOT NULL
WITH v, dataset, dataset.embedding AS w
RETURN dataset.name AS dataset,
  reduce(sum = dataset.bias, j IN range(0, size(v) - 1) | sum + v[j] * w[j]) AS score
ORDER BY score DESC LIMIT 5
