CALL stopic.review($papers, $options) YIELD uses, missing, warnings, uncited, notes
RETURN uses, missing, warnings, uncited, notes
