// For each Lucene query, the few papers whose titles fit it best.
UNWIND $searches AS search
CALL db.index.fulltext.queryNodes("stopic_titles", search, {limit: $limit}) YIELD node AS paper
RETURN search, collect([paper.id, paper.title, paper.year, paper.doi, paper.arxiv,
  coalesce(paper.authors, [])[..30]]) AS papers
