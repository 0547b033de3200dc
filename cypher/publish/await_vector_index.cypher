CALL db.awaitIndex("stopic_vectors", 86400)
