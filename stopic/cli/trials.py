"""`stopic evaluate --task similar` and `--task cite`."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import asdict
from typing import TYPE_CHECKING

import click

from stopic.cli import showing
from stopic.cli.options import print_json
from stopic.errors import InputError
from stopic.models.methods import Methods

if TYPE_CHECKING:
    from stopic.corpus.folder import Corpus
    from stopic.graph.connection import Graph
    from stopic.ranking.similarity_trials import Trials

Scratch = Callable[["Corpus"], AbstractContextManager["Graph"]]
"""A graph of its own that holds a corpus."""


def of_similar(
    corpus: "Corpus", year: int | None, k: int, methods: Methods, scratch: Scratch
) -> "Trials":
    from stopic.graph.exporting import export
    from stopic.ranking.similarity_trials import compare_vectors

    corpus = corpus if year is None else corpus.before(year + 1)
    labelled = corpus.papers.dropna(subset="label")
    labels = dict(zip(labelled["id"], labelled["label"], strict=True))
    with scratch(corpus) as graph:
        snapshot = export(graph)
    trials = compare_vectors(snapshot, labels, methods.similar, methods.datasets.seed or 0, k)
    if not trials:
        raise InputError(
            "Too few papers have a label or a citation, so there is nothing to measure."
        )
    return trials


def of_cite(
    corpus: "Corpus", year: int | None, k: int, methods: Methods, scratch: Scratch
) -> "Trials":
    from stopic.corpus.integrity import among
    from stopic.ranking.citing_trials import compare_citing

    years = corpus.papers["year"][among(corpus.papers["id"], corpus.contexts["citing"])].dropna()
    if years.empty:
        raise InputError("No paper has both a year and `contexts`, so there is nothing to measure.")
    year = int(years.max()) if year is None else year
    if not (years == year).any() or corpus.papers["year"].min() == year:
        raise InputError(
            f"A split needs `contexts` in {year} and papers before it. "
            f"This corpus has contexts from {years.min()} to {years.max()}."
        )
    with scratch(corpus.before(year + 1)) as graph:
        return compare_citing(graph, year, methods, methods.datasets.seed or 0, k)


TASKS = {"similar": of_similar, "cite": of_cite}


def show(task: str, k: int, trials: "Trials", as_json: bool) -> None:
    if as_json:
        methods = {
            method: {name: it and asdict(it) for name, it in measures.items()}
            for method, measures in trials.items()
        }
        return print_json({"task": task, "k": k, "methods": methods})
    names = list(dict.fromkeys(name for measures in trials.values() for name in measures))
    rows = [
        [method, *(showing.estimate(measures.get(name)) for name in names)]
        for method, measures in trials.items()
    ]
    showing.table(["Method", *(name.replace("_", " ").capitalize() for name in names)], rows)
    return click.echo(f"Ranks are cut at {k}. ± is half of a 95% confidence interval.")
