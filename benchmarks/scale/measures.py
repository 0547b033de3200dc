"""What is measured at one size, whose folder holds `corpus`, `week` and `home`."""

import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import tomotopy

from benchmarks.scale.corpora import TOPICS, topic_of
from benchmarks.scale.watching import watch
from stopic.cypher import query
from stopic.database.home import Home
from stopic.graph.connection import Graph
from stopic.models.settings import Settings
from stopic.models.stopic_rec.batches import vocabulary
from stopic.text.runs import count_texts
from stopic.training.stored import StoredModel

LDA_ITERATIONS, LDA_TIMED = 1_000, 20
WARMING, ROUNDS, FAMOUS = 1_000, 500, 100
ASK = "CALL stopic.{}($about, $options) YIELD {}, score, because RETURN {}.id, score, because"


def build(folder: Path, flags: tuple[str, ...]) -> dict[str, Any]:
    watched = watch(folder / "home", "build", folder / "corpus", *flags)
    importing = watched.when("Importing the graph")
    return {
        "steps": watched.steps(),
        "importer": watched.when("Starting Neo4j", importing) - importing,
        "whole": watched.between(0, watched.seconds),
        "peak": watched.peak(),
    }


def recovery(folder: Path) -> dict[str, float]:
    """A learned topic stands for the planted one that most of its papers have."""
    with Graph.open(Home(folder / "home")) as graph:
        model = StoredModel(graph, graph.read("answer/live")[0]["version"])
        fitted, words, datasets = model.fitted, model.terms.words, model.datasets
    planted = pd.read_csv(folder / "corpus" / "papers.csv", usecols=["label"])["label"].to_numpy()
    standing = (fitted.paper_topics.T @ (planted[:, None] == np.arange(TOPICS))).argmax(axis=1)
    summing = (standing[:, None] == np.arange(TOPICS)).astype(np.float32)
    telling = fitted.telling_words(np.eye(len(standing), dtype=np.float32), 10)
    own = [
        sum(topic_of(words[word]) == topic for word in fitted.vocabulary[row])
        for topic, row in zip(standing, telling, strict=True)
    ]
    return {
        "topics": len(set(standing[np.array(own) > 5])) / TOPICS,
        "papers": ((fitted.paper_topics @ summing).argmax(axis=1) == planted).mean(),
        "datasets": np.mean(
            (fitted.dataset_topics @ summing).argmax(axis=1) == list(map(topic_of, datasets))
        ),
    }


def peers(folder: Path) -> dict[str, float]:
    """pandas' reading of the corpus, and LDA on the words that STopic-Rec's topics have."""
    started = time.perf_counter()
    tables = {it.stem: pd.read_csv(it, dtype="str") for it in (folder / "corpus").glob("*.csv")}
    reading = time.perf_counter() - started
    _, counts = count_texts(tables["papers"]["title"] + " " + tables["papers"]["abstract"])
    counts = counts[:, vocabulary(counts, Settings.words)]
    names = np.array([str(word) for word in range(counts.shape[1])], object)
    lda = tomotopy.LDAModel(k=Settings.topics, seed=1)
    for start, end in zip(counts.indptr, counts.indptr[1:], strict=False):
        lda.add_doc(
            names[counts.indices[start:end].repeat(counts.data[start:end].astype(int))].tolist()
        )
    lda.train(0)
    started = time.perf_counter()
    lda.train(LDA_TIMED)
    return {"pandas": reading, "lda": (time.perf_counter() - started) * LDA_ITERATIONS / LDA_TIMED}


def update(folder: Path) -> dict[str, Any]:
    runs = {
        "ingest": watch(folder / "home", "ingest", folder / "week"),
        "train": watch(folder / "home", "train", "--update"),
    }
    return {name: watched.between(0, watched.seconds) for name, watched in runs.items()}


def questions(folders: dict[str, Path]) -> dict[str, dict[str, list[float]]]:
    """Median and 99th percentile, by size and kind. They take turns, to share any noise."""
    seconds = defaultdict(list)
    with ExitStack() as stack:
        calls = {}
        for size, folder in folders.items():
            graph = stack.enter_context(Graph.open(Home(folder / "home")))
            session = stack.enter_context(graph.driver.session())
            calls |= {(size, kind): it for kind, it in _kinds(session, folder).items()}
        for turn in range(WARMING + ROUNDS):
            for key, call in calls.items():
                started = time.perf_counter()
                call(turn)
                seconds[key].append(time.perf_counter() - started)
    found: dict[str, dict[str, list[float]]] = defaultdict(dict)
    for (size, kind), taken in seconds.items():
        found[size][kind] = np.percentile(taken[WARMING:], [50, 99]).tolist()
    return found


def _kinds(session: Any, folder: Path) -> dict[str, Callable[[int], object]]:
    week = folder / "week"
    lists = pd.read_csv(week / "citations.csv").groupby("citing")["cited"].agg(list).tolist()
    texts = pd.read_csv(week / "papers.csv")["abstract"].tolist()
    cited = pd.read_csv(folder / "corpus" / "citations.csv")["cited"].value_counts()
    random = np.random.default_rng(0)
    famous = [
        cited.index[:3].tolist() + random.choice(cited.index[:FAMOUS], 11).tolist() for _ in texts
    ]

    def ask(procedure: str, asked: list[tuple[Any, dict[str, str]]], turn: int) -> object:
        node = "dataset" if procedure == "recommend" else "paper"
        about, options = asked[turn % len(asked)]
        return list(session.run(ASK.format(procedure, node, node), about=about, options=options))

    return {
        "`RETURN 1`": lambda _: list(session.run("RETURN 1")),
        "`status`": lambda _: list(session.run(query("answer/status"))),
        "A reference list": partial(ask, "recommend", [(it, {}) for it in lists]),
        "A sentence": partial(ask, "recommend", [([], {"text": it[:150]}) for it in texts]),
        "An abstract": partial(ask, "recommend", [([], {"text": it}) for it in texts]),
        "14 of the most cited works": partial(ask, "recommend", [(it, {}) for it in famous]),
        "`similar`, to those": partial(ask, "similar", [(it, {}) for it in famous]),
        "`cite`, a sentence": partial(ask, "cite", [(it[:150], {}) for it in texts]),
    }
