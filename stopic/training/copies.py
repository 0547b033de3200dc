"""Copies of the live version on papers, datasets and words, for people and for plain Cypher.

Each node names the version that it has, so a refresh that was cut short goes on where it stopped.
"""

import json
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np

from stopic.execution.progress import SECONDS_BETWEEN_LINES, track
from stopic.graph.connection import Graph, Row
from stopic.models.matrices import top
from stopic.models.settings import LARGE
from stopic.models.snapshot import Floats
from stopic.text.runs import in_blocks
from stopic.training.catalogue.artifact import CatalogueArtifact
from stopic.training.stored import StoredModel
from stopic.training.topics.artifact import TopicsArtifact

log = logging.getLogger(__name__)

NODES_A_BATCH = 500
BEST_DATASETS = 10
PROFILE_WORDS = 12
MOST_TOPICS = 3
LEAST_WEIGHT = 0.15
"""For an ABOUT link beside the strongest."""


def refresh(model: StoredModel) -> None:
    graph, version, vectors = model.graph, model.version, model.vectors
    fitted, papers, datasets = model.fitted, model.papers, model.datasets
    words = [model.terms.words[column] for column in fitted.vocabulary]
    catalogue = model.load(CatalogueArtifact)
    links, trends = catalogue.dataset_links, catalogue.dataset_trends
    idf, word_topics = model.load(TopicsArtifact).vocabulary_idf, fitted.word_topics

    def of_words(rows: list[int]) -> list[Row]:
        return [
            _row(words[w], fitted.word_vectors[w], word_topics[w], idf=float(idf[w]))
            | {"topics": None}
            for w in rows
        ]

    def of_datasets(rows: list[int]) -> list[Row]:
        telling = fitted.telling_words(fitted.dataset_topics[rows], PROFILE_WORDS)
        return [
            _row(
                datasets[d],
                fitted.dataset_vectors[d],
                fitted.dataset_topics[d],
                bias=float(fitted.dataset_bias[d]),
                words=[words[word] for word in best],
                link=links[d] or None,
                trend=trends[d] or None,
                names=json.loads(catalogue.dataset_cards[d])["aliases"] or None,
            )
            for d, best in zip(rows, telling, strict=True)
        ]

    def of_papers(rows: list[int]) -> list[Row]:
        scores = fitted.paper_vectors[rows] @ fitted.dataset_vectors.T + fitted.dataset_bias
        return [
            _row(
                papers[p],
                fitted.paper_vectors[p],
                fitted.paper_topics[p],
                recommended=[datasets[d] for d in best],
                scores=own[best].tolist(),
            )
            | {"vector": vectors[p].tolist() if vectors is not None and vectors[p].any() else None}
            for p, own, best in zip(rows, scores, top(scores, BEST_DATASETS), strict=True)
        ]

    # An update leaves its base's vectors as they are. A large graph is not rewritten for the rest.
    fresh = [version, model.properties.get("base") if len(papers) > LARGE else None]
    graph.write("publish/copy_topics", version=version)
    _copy(graph, version, "words", _stale(graph, "words", words, fresh), of_words)
    _copy(graph, version, "datasets", _stale(graph, "datasets", datasets, [version]), of_datasets)
    stale = _stale(graph, "papers", papers, fresh)
    if 2 * len(stale) > len(papers):  # The index is quicker made anew than changed.
        graph.write("publish/drop_vector_index")
    _copy(graph, version, "papers", stale, of_papers)
    if vectors is not None:
        graph.write("publish/vector_index", dimensions=vectors.shape[1])
        _await_index(graph)
    graph.write("publish/copied", indexed=None if vectors is None else version)


def _stale(graph: Graph, kind: str, keys: list[str], fresh: list[str | None]) -> list[int]:
    """The rows that are still to copy. Nodes that the version lacks lose their copies."""
    done, wanted = set(), set(keys)
    for row in graph.read(f"publish/{kind}_by_model"):
        if row["model"] in fresh:
            done.update(row["keys"])
        else:
            for gone in in_blocks(set(row["keys"]) - wanted, NODES_A_BATCH):
                graph.write(f"publish/clear_{kind}", keys=gone)
    return [row for row, key in enumerate(keys) if key not in done]


def _copy(
    graph: Graph, version: str, kind: str, rows: list[int], make: Callable[[list[int]], list[Row]]
) -> None:
    """Each batch is made while Neo4j writes the one before."""
    blocks = list(in_blocks(rows, NODES_A_BATCH))
    write = partial(graph.write, f"publish/copy_{kind}", version=version)
    with ThreadPoolExecutor(1) as writer:
        written = writer.submit(write, rows=[])
        for batch in track(map(make, blocks), f"Copying to {kind}, in batches", len(blocks)):
            written.result()
            written = writer.submit(write, rows=batch)
        written.result()


def _row(key: str, vector: Floats, profile: Floats, **properties: object) -> Row:
    strongest = np.argsort(-profile, kind="stable")[:MOST_TOPICS].tolist()
    about = [
        (topic, float(profile[topic]))
        for topic in strongest
        if topic == strongest[0] or profile[topic] >= LEAST_WEIGHT
    ]
    vectors = {"embedding": vector.tolist(), "topics": profile.tolist()}
    return {"key": key, "about": about, "properties": properties, **vectors}


def _await_index(graph: Graph) -> None:
    reported = time.monotonic()
    while populating := graph.read("publish/vector_index_populating"):
        if time.monotonic() - reported > SECONDS_BETWEEN_LINES:
            log.info("Indexing the papers' vectors: %.0f%%", populating[0]["percent"])
            reported = time.monotonic()
        time.sleep(0.1)
    graph.read("publish/await_vector_index")  # Raises if it failed.
