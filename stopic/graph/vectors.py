"""The copy of the live version's `vector` on each paper, and Neo4j's vector index over it."""

from collections.abc import Iterable, Sequence

from stopic.graph.connection import Graph
from stopic.graph.copies import NODES_A_BATCH
from stopic.graph.versions import Learned
from stopic.progress import track

VECTORS = "similar.vectors"
"""The part that is copied."""


def refresh(graph: Graph, version: str, papers: Sequence[str], learned: Iterable[Learned]) -> None:
    """Until the index is marked as this version's, a question scans the version's own vectors."""
    graph.write("publish/mark_vectors", version=None)
    graph.write("publish/drop_vector_index")
    vectors = next((it.parts[VECTORS] for it in learned if VECTORS in it.parts), None)
    graph.read("publish/clear_vectors")
    if vectors is None:
        return
    starts = range(0, len(papers), NODES_A_BATCH)
    for start in track(starts, "Copying vectors, in thousands", len(starts)):
        batch = slice(start, start + NODES_A_BATCH)
        pairs = zip(papers[batch], vectors[batch], strict=True)
        rows = [{"id": paper, "vector": vector.tolist()} for paper, vector in pairs if vector.any()]
        graph.write("publish/copy_vectors", rows=rows)
    graph.write("publish/vector_index", dimensions=vectors.shape[1])
    graph.read("publish/await_vector_index")
    graph.write("publish/mark_vectors", version=version)
