"""The steps of `train` around the components' own."""

import logging
import shutil
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from stopic.database import memory
from stopic.graph.connection import Graph
from stopic.graph.contexts import export_contexts
from stopic.graph.structure import drop_projections
from stopic.models.checkpoints import Checkpoints
from stopic.models.methods import BlendSettings
from stopic.models.runtime import device_named
from stopic.models.settings import Settings
from stopic.models.snapshot import Snapshot
from stopic.store import versions
from stopic.training.base import Component, Training, components
from stopic.training.encoder.ahead import encoding_ahead
from stopic.training.publish import cut_off, fingerprint
from stopic.training.settings import Methods

log = logging.getLogger(__name__)


def plan(graph: Graph, chosen: dict[str, Any]) -> Methods:
    """The settings for a graph of this size. What would stop the training is raised now."""
    papers = graph.read("export/paper_count")[0]["papers"]
    methods = Methods.choose(max(papers, 1), **chosen)
    memory.require(papers, with_server=not graph.address.is_external)
    device_named(methods[Settings].device)
    return methods


def begin(graph: Graph, snapshot: Snapshot, methods: Methods, folder: Path) -> Training:
    """Go on with what an interrupted training on the same graph and settings left, or start anew.

    `folder` is for checkpoints, and for nothing else.
    """
    contexts = export_contexts(graph, snapshot)
    mark = fingerprint(snapshot, methods, *contexts.items())
    unfinished = (it for it in versions.listed(graph) if it["unfinished"] or not it["role"])
    if left := next((it for it in unfinished if it.get("fingerprint") == mark), None):
        version = left["version"]
        log.info("Resuming model %s; done are: %s", version, ", ".join(left["steps"]) or "no steps")
    else:
        ranking = vars(methods[Settings]) | vars(methods[BlendSettings])
        version = versions.draft(
            graph,
            fingerprint=mark,
            settings=ranking,
            other_settings={name: it for name, it in methods.flat().items() if name not in ranking},
            before=cut_off(snapshot),
            papers=len(snapshot.papers),
        )
    drop_projections(graph)
    versions.drop_stale(graph, but=version)
    for stale in set(folder.iterdir()) - {folder / version}:
        shutil.rmtree(stale)
    training = Training(graph, snapshot, methods, Checkpoints(folder / version), version)
    vars(training)["contexts"] = contexts
    return training


def fit_all(training: Training, step: Callable[..., object]) -> None:
    """A step for each component, under the name that Prefect and the log show."""
    with ExitStack() as ahead:
        ahead.enter_context(encoding_ahead(training))
        for name, component in components().items():
            if name == "encoder":
                ahead.close()
            step(_step(component), training)


def _step(component: Component[Any, Any]) -> Callable[[Training], None]:
    def fit(training: Training) -> None:
        component.train(training)

    fit.__name__ = fit.__qualname__ = f"fit_{component.name}"
    return fit
