"""Every Cypher query, a file each, with examples and a style sheet for Neo4j Browser."""
