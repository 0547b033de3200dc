UNWIND $questions AS question
CALL stopic.internal.using($version, question.papers, question.options, question.scores)
YIELD scores, features
RETURN scores, features
