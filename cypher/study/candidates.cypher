UNWIND $questions AS question
CALL stopic.internal.candidates(
  $version, question.papers, question.options, question.answers, question.vector
)
YIELD kind, corners, traits, terms, standsFor
RETURN kind, corners, traits, terms, standsFor
