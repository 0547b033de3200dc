// The datasets that a paper uses before their year, with the evidence for each side.
// Only papers from before $before count, if it is given.
MATCH (dataset:StopicDataset:Dataset)
OPTIONAL MATCH (introducer:StopicPaper:Paper {id: dataset.introduced_by})
WHERE NOT coalesce(introducer.year >= $before, false)
WITH dataset, introducer, coalesce(dataset.year, introducer.year) AS year WHERE year IS NOT NULL
WITH dataset, introducer, year, [
  (paper:StopicPaper:Paper)-[:USES]->(dataset) WHERE NOT coalesce(paper.year >= $before, false) | paper
] AS users
WITH dataset, introducer, year, users, [paper IN users WHERE paper.year < year] AS early
WHERE size(early) > 0
RETURN dataset.id AS id, dataset.name AS name, year, size(users) AS users,
  introducer {
    .id, .year, text: introducer.title + " " + coalesce(introducer.abstract, ""),
    uses_it: introducer IN users,
    citers: size([paper IN users[..$most] WHERE (paper)-[:CITES]->(introducer)])
  } AS introducer,
  [paper IN early[..$most] | paper {
    .id, .year, .title,
    texts: [paper.title, coalesce(paper.abstract, "")]
      + [(paper)-[usage:USES]->(dataset) | coalesce(usage.evidence, "")]
      + reduce(all = [], some IN [(paper)-[link:CITES]->() | coalesce(link.contexts, [])] | all + some)
  }] AS early
ORDER BY id
