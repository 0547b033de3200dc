"""The methods. A model takes arrays and returns arrays; it has never heard of Neo4j."""
