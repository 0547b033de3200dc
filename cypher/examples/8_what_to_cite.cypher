// What two sentences should cite.
CALL stopic.cite("We translate with attention. Images go through a residual network.", {k: 5})
YIELD paper, score, sentence
RETURN sentence, paper.title AS paper, round(score, 2) AS score
