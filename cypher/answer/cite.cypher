CALL stopic.cite($text, $options) YIELD paper, score, sentence, start, because
RETURN paper.id AS id, paper.title AS title, paper.year AS year, score, sentence, start, because,
  coalesce(paper.authors, []) AS authors, paper.venue AS venue, paper.doi AS doi,
  paper.arxiv AS arxiv, paper.url AS url
