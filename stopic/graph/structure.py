"""node2vec over a snapshot's citations, run by Graph Data Science."""

import logging
import os
import uuid
from contextlib import suppress

import numpy as np
import pandas as pd
from graphdatascience import GraphDataScience

from stopic.errors import DatabaseError
from stopic.graph.connection import Graph, MissingProcedureError
from stopic.models.settings import Settings
from stopic.models.snapshot import Floats, Snapshot

log = logging.getLogger(__name__)

MOST_THREADS = 4  # OpenGDS refuses more.


def node2vec(graph: Graph, snapshot: Snapshot, settings: Settings) -> Floats:
    """A vector for each paper; zeros for one without links.

    The projection is made from the snapshot's rows and not from the store, so that it holds
    nothing from after the cut-off, and is the same however the graph was ingested.
    """
    papers = len(snapshot.papers)
    vectors = np.zeros((papers, settings.structure_dimensions), np.float32)
    citing, cited = snapshot.cites.nonzero()
    # A stub with one citer joins nothing, and most stubs have one.
    joins = (cited < papers) | (snapshot.cites.sum(axis=0)[cited] > 1)
    links = pd.DataFrame({"sourceNodeId": citing[joins], "targetNodeId": cited[joins]})
    if links.empty or not vectors.size:
        return vectors

    log.info("Embedding %s citations with node2vec", f"{len(links):,}")
    require_gds(graph)
    gds = GraphDataScience(graph.driver, database=graph.database, arrow=False, show_progress=False)
    with gds.graph.construct(
        f"stopic-{uuid.uuid4().hex}",
        pd.DataFrame({"nodeId": np.unique(links)}),
        links.assign(relationshipType="CITES"),
        concurrency=1,
        undirected_relationship_types=["CITES"],
    ) as projection:
        embedded = gds.node2vec.stream(
            projection,
            embedding_dimension=settings.structure_dimensions,
            walk_length=settings.walk_length,
            walks_per_node=settings.walks,
            window_size=2 * settings.window,  # GDS counts both sides.
            random_seed=settings.seed,
            # A seed repeats its result on one thread only.
            concurrency=min(os.cpu_count() or 1, MOST_THREADS) if settings.seed is None else 1,
        )
    embedded = embedded[embedded["nodeId"] < papers]
    vectors[embedded["nodeId"]] = np.stack(embedded["embedding"].tolist())
    return vectors


def require_gds(graph: Graph) -> None:
    with suppress(MissingProcedureError):
        graph.read("schema/gds")
        return
    raise DatabaseError(
        f"Neo4j at {graph.address.uri} has no Graph Data Science, which training needs. "
        "Install that plugin there, or unset NEO4J_URI to use stopic's own server."
    )
