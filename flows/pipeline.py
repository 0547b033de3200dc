"""corpus → graph → node2vec → STopic-Rec, related papers and RBM-CS → graph."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any, TypeVar

from prefect import Task, flow
from prefect.cache_policies import NO_CACHE
from prefect.utilities.annotations import opaque

from stopic.corpus.folder import Corpus, read_corpus
from stopic.database.home import Home
from stopic.graph import ingesting
from stopic.graph.connection import Graph
from stopic.graph.exporting import export
from stopic.graph.structure import node2vec
from stopic.models.fitting import fit
from stopic.models.methods import Methods
from stopic.ranking.citing import learn_citing
from stopic.ranking.learning import learn_weights
from stopic.ranking.publishing import publish
from stopic.ranking.similarity import learn_similar

T = TypeVar("T")


@flow(name="ingest")
def ingest(corpus: str, before: int | None = None) -> dict[str, int]:
    """Add a corpus folder to the graph; with `before`, only what is older than that year."""
    tables = _step(read_corpus, corpus)
    if before is not None:
        tables = _step(Corpus.before, tables, before)
    with Home.find().writing("ingest"), Graph.open() as graph:
        if before is not None:
            _step(ingesting.refuse_later_papers, graph, before)
        return asdict(_step(ingesting.ingest, graph, tables))


@flow(name="train")
def train(settings: dict[str, Any] | None = None) -> str:
    """Fit a model to the graph and make it live. `settings` are `stopic train`'s options."""
    chosen, of_similar, of_cite = Methods.choose(**settings or {})
    with Home.find().writing("train"), Graph.open() as graph:
        snapshot = _step(export, graph)
        structure = _step(node2vec, graph, snapshot, chosen)
        fitted = _step(fit, snapshot, structure, chosen)
        weights = _step(learn_weights, graph, snapshot, chosen)
        similar = _step(learn_similar, snapshot, of_similar, chosen.seed)
        citing = _step(learn_citing, graph, snapshot, of_cite, chosen.seed)
        return _step(publish, graph, snapshot, fitted, weights, chosen, similar, citing)


@flow(name="build")
def build(
    corpus: str, before: int | None = None, settings: dict[str, Any] | None = None
) -> dict[str, Any]:
    """Ingest a corpus, then train."""
    return {**ingest(corpus, before), "model": train(settings)}


def _step(function: Callable[..., T], *arguments: object) -> T:
    """Run a plain function as a task. Opaque and uncached, or Prefect would walk every row."""
    step = Task(function, cache_policy=NO_CACHE, persist_result=False)
    return step(*map(opaque, arguments))
