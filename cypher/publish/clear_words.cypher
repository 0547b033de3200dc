// A word can fall out of the vocabulary.
MATCH (word:StopicWord) WHERE word.model <> $version
REMOVE word.model, word.embedding, word.idf
