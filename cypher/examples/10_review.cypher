// What a reviewer will miss in a paper that builds on BERT and reports on SQuAD.
CALL stopic.review(["1810.04805"], {using: ["squad"]}) YIELD missing, warnings, notes
RETURN [it IN missing | it.because] AS missing, [it IN warnings | it.text] AS warnings, notes
