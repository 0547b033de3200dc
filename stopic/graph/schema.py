"""The graph's constraints, indexes and format mark."""

from stopic.graph.connection import FORMAT, Graph
from stopic.queries import FOLDER


def prepare(graph: Graph) -> None:
    """Make the database ready for stopic's nodes. Twice is the same as once."""
    for file in sorted((FOLDER / "schema" / "indexes").glob("*.cypher")):
        graph.write(f"schema/indexes/{file.stem}")
    graph.read("schema/await_indexes")
    graph.write("schema/mark_format", format=FORMAT)
