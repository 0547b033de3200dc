CALL stopic.similar($papers, $options) YIELD paper, score, because, references, citers, words
RETURN paper.id AS id, paper.title AS title, paper.year AS year, score, because,
  references, citers, words
