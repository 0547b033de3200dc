// One row for each question, in order; null for one that cannot be answered.
UNWIND $questions AS question
CALL stopic.internal.scores($version, question.papers, question.options, $weights) YIELD scores
RETURN scores
