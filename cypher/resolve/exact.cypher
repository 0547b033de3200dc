// The papers and stubs that have one of these ids, DOIs, arXiv ids or title keys. All are indexed.
CALL () {
  MATCH (paper:StopicPaper) WHERE paper.id IN $id
  RETURN "id" AS property, paper.id AS value, paper
  UNION ALL
  MATCH (paper:StopicPaper) WHERE paper.doi IN $doi
  RETURN "doi" AS property, paper.doi AS value, paper
  UNION ALL
  MATCH (paper:StopicPaper) WHERE paper.arxiv IN $arxiv
  RETURN "arxiv" AS property, paper.arxiv AS value, paper
  UNION ALL
  MATCH (paper:StopicPaper) WHERE paper.title_key IN $title_key
  RETURN "title_key" AS property, paper.title_key AS value, paper
}
RETURN property, value, [paper.id, paper.title, paper.year, paper.doi, paper.arxiv,
  coalesce(paper.authors, [])[..30]] AS paper
