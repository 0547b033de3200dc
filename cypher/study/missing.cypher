UNWIND $questions AS question
CALL stopic.internal.review($version, question.papers, question.options) YIELD missing
RETURN [it IN missing WHERE it.strength = "strong" | it.id] AS strong
