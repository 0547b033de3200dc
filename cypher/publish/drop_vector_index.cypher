DROP INDEX stopic_vectors IF EXISTS
