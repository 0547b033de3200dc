"""corpus → graph → snapshot → each component of `stopic.training` → graph."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import asdict
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from stopic.corpus.folder import Corpus, read_corpus
from stopic.database.home import Home
from stopic.errors import InputError
from stopic.flows.base import flow, step
from stopic.graph.connection import Graph
from stopic.graph.export import export
from stopic.graph.load import load
from stopic.sync import abstracts
from stopic.training.publish import publish
from stopic.training.steps import begin, fit_all, plan
from stopic.training.update import export_additions, fold_additions


@flow(name="ingest")
def ingest(
    corpus: str,
    before: int | None = None,
    cluster: str | None = None,
    prune: bool = False,
    prune_all: bool = False,
    mine: bool = False,
) -> dict[str, Any]:
    """Add a corpus folder to the graph; with `before`, only what is older than that year.

    `prune` removes the links that came from this corpus and that it no longer has. `prune_all`
    also removes the other links of its papers that it lacks, whatever their origin. `mine` adds the
    usages and datasets that its abstracts tell of.
    """
    with on_cluster(cluster):
        tables = step(read_corpus, corpus)
        if before is not None:
            tables = step(Corpus.before, tables, before)
        with (home := Home.find()).writing("ingest"):
            report = asdict(step(load, home, tables, before, Path(corpus), prune, prune_all))
            return report | (
                {"mined": step(abstracts.mine, home, tables, Path(corpus))} if mine else {}
            )


@flow(name="train")
def train(
    settings: dict[str, Any] | None = None, update: bool = False, cluster: str | None = None
) -> str:
    """Fit a model to the graph and make it live. `settings` are `stopic train`'s options.

    With `update`, fold what is new into the last model instead.
    """
    if update and settings:
        raise InputError("An update keeps its model's settings. Leave them out, or train anew.")
    home = Home.find()
    with on_cluster(cluster), home.writing("train"), Graph.open(home) as graph:
        return updating(graph, step) if update else training(home, graph, settings or {}, step)


@flow(name="build")
def build(
    corpus: str,
    before: int | None = None,
    settings: dict[str, Any] | None = None,
    cluster: str | None = None,
) -> dict[str, Any]:
    """Ingest a corpus, mine its abstracts, and train."""
    with on_cluster(cluster):
        return {**ingest(corpus, before, mine=True), "model": train(settings)}


def training(home: Home, graph: Graph, settings: dict[str, Any], step: Callable[..., Any]) -> str:
    methods = step(plan, graph, settings)
    snapshot = step(export, graph)
    with home.checkpoints() as folder:
        made = step(begin, graph, snapshot, methods, folder)
        fit_all(made, step)
        return str(step(publish, graph, made.version))


def updating(graph: Graph, step: Callable[..., Any]) -> str:
    version = step(fold_additions, graph, step(export_additions, graph))
    return str(step(publish, graph, version))


def on_cluster(address: str | None) -> AbstractContextManager[None]:
    if address is None:
        return nullcontext()
    if not find_spec("prefect_ray"):
        raise InputError("A cluster needs Ray. Install stopic with its extra: `.[cluster]`.")
    from stopic.flows.cluster import joined

    return joined(address)
