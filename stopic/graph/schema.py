"""The graph's constraints, indexes and format mark."""

from stopic.cypher import FOLDER, query
from stopic.graph.connection import FORMAT, Graph


def prepare(graph: Graph) -> None:
    """Make the database ready for stopic's nodes. It is idempotent."""
    names = sorted(f"schema/indexes/{it.stem}" for it in FOLDER.glob("schema/indexes/*.cypher"))
    constraints = [name for name in names if "CONSTRAINT" in query(name)]
    # Indexes made together are filled by one scan, in the background. A constraint blocks.
    graph.write_all([name for name in names if name not in constraints])
    for name in constraints:
        graph.write(name)
    graph.read("schema/await_indexes")
    graph.write("schema/mark_format", format=FORMAT)
