// A dataset's users by year, the latest of them, and what else the latest use.
MATCH (dataset:StopicDataset {id: $id})
CALL (dataset) {
  MATCH (dataset)<-[:USES]-(paper:Paper)
  WITH paper LIMIT $most
  WITH paper.year AS year, collect(paper) AS users ORDER BY coalesce(year, 0) DESC
  RETURN collect({year: year, papers: size(users)}) AS years,
    reduce(latest = [], some IN collect(users[..$latest]) | (latest + some)[..$latest]) AS latest
}
CALL (latest) {
  UNWIND latest AS paper
  WITH paper ORDER BY coalesce(paper.year, 0) DESC, COUNT { (paper)<-[:CITES]-() } DESC, paper.id
  LIMIT $k
  RETURN collect(paper {.id, .title, .year}) AS recent
}
CALL (dataset, latest) {
  UNWIND latest AS paper
  MATCH (paper)-[:USES]->(other:Dataset) WHERE other <> dataset
  WITH other, count(*) AS papers ORDER BY papers DESC, other.id LIMIT $k
  RETURN collect(other {.id, .name, papers: papers}) AS used_with
}
RETURN [it IN reverse(years) WHERE it.year IS NOT NULL] AS uses_by_year, recent AS recent_users,
  used_with, size(latest) AS used_with_among
