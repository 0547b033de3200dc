UNWIND $questions AS question
CALL stopic.internal.candidates($version, question.papers, question.options, question.answers)
YIELD kind, corners, terms, standsFor
RETURN kind, corners, terms, standsFor
