"""The Neo4j server of a home: fetching, starting, finding and stopping it."""
