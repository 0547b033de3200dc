"""Each paper's place among the citations, by Graph Data Science: node2vec, or FastRP."""

import logging
import os
import secrets
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from stopic.cypher import query
from stopic.errors import DatabaseError
from stopic.graph import plugins
from stopic.graph.connection import Graph, MissingProcedureError
from stopic.models.settings import Settings
from stopic.models.snapshot import Floats, Snapshot
from stopic.text.runs import counted

log = logging.getLogger(__name__)

MOST_THREADS = 4  # OpenGDS refuses more.
PREFIX = "stopic-"
MOST_CITERS = 1_000


def embed_citations(graph: Graph, snapshot: Snapshot, settings: Settings) -> Floats:
    """A vector for each paper; zeros for one without links.

    The projection is made from the snapshot's rows and not from the store, so that it holds
    nothing from after the cut-off, and is the same however the graph was ingested.
    """
    papers = len(snapshot.papers)
    vectors = np.zeros((papers, settings.structure_dimensions), np.float32)
    links = snapshot.joining
    if not links.nnz or not vectors.size:
        return vectors

    log.info("Embedding %s citations with %s", f"{links.nnz:,}", settings.structure)
    require_gds(graph)
    name = PREFIX + secrets.token_hex(16)
    try:
        with graph.translating():
            found = _embeddings(graph, name, _as_text(with_hubs_split(links)), settings)
        found = found[found["nodeId"] < papers]
        vectors[found["nodeId"]] = np.array(found["embedding"].tolist(), np.float32)
    finally:
        graph.run("structure/drop", name=name)
    return vectors


def _embeddings(graph: Graph, name: str, rows: list[str], settings: Settings) -> pd.DataFrame:
    from graphdatascience import GraphDataScience

    gds = GraphDataScience(graph.driver, database=graph.database, arrow=False, show_progress=False)
    projection, _ = gds.graph.project.cypher(query("structure/project"), name=name, rows=rows)
    common: dict[str, Any] = {
        "embedding_dimension": settings.structure_dimensions,
        "random_seed": secrets.randbits(31) if settings.seed is None else settings.seed,
        # A seed repeats its result on one thread only.
        "concurrency": min(os.cpu_count() or 1, MOST_THREADS) if settings.seed is None else 1,
    }
    if settings.structure == "fastrp":
        return gds.fast_rp.stream(projection, **common)
    return gds.node2vec.stream(
        projection,
        walks_per_node=settings.walks,
        walk_length=settings.walk_length,
        window_size=2 * settings.window,  # GDS counts both sides.
        **common,
    )


def drop_projections(graph: Graph) -> None:
    """Those that a killed training left in the server's memory."""
    with suppress(MissingProcedureError):
        graph.run("structure/drop", name=PREFIX)


def with_hubs_split(links: csr_array) -> csr_array:
    """A much-cited work shares its citers with copies of itself, which get later columns.

    At each step of a walk GDS reads the node's links, so hubs would make it quadratic.
    """
    citing, cited = links.nonzero()
    copies = np.ceil(np.bincount(cited) / MOST_CITERS).astype(int)
    cited = cited + links.shape[1] * (np.random.default_rng(0).integers(copies[cited]))
    return counted(citing, cited, (links.shape[0], cited.max() + 1))


def _as_text(links: csr_array) -> list[str]:
    """A string for each citing paper, since a list would be an object a link, on both sides."""
    rows = np.split(links.indices, links.indptr[1:-1])
    return [" ".join(map(str, [row, *it.tolist()])) for row, it in enumerate(rows) if len(it)]


def require_gds(graph: Graph) -> None:
    with suppress(MissingProcedureError):
        graph.read("schema/gds")
        return
    advice = plugins.gds_advice(plugins.server_version(graph), graph.address.is_external)
    raise DatabaseError(
        f"Neo4j at {graph.address.uri} has no Graph Data Science, which training needs. {advice}"
    )
