"""Copies of the live version on papers, datasets and words, for people and for plain Cypher."""

from collections.abc import Callable, Sequence

import numpy as np

from stopic.graph.connection import Graph, Row
from stopic.models.profiles import Fitted, top
from stopic.models.snapshot import Floats, Snapshot
from stopic.progress import track

NODES_A_BATCH = 1_000
BEST_DATASETS = 10
PROFILE_WORDS = 12
MOST_TOPICS = 3
LEAST_WEIGHT = 0.15
"""For an ABOUT link beside the strongest."""


def refresh(
    graph: Graph, version: str, snapshot: Snapshot, fitted: Fitted, trends: Sequence[str]
) -> None:
    datasets = [entry.id for entry in snapshot.datasets]
    words = [snapshot.words[column] for column in fitted.vocabulary]

    def of_papers(rows: slice) -> list[Row]:
        scores = fitted.paper_vectors[rows] @ fitted.dataset_vectors.T + fitted.dataset_bias
        return [
            {"recommended": [datasets[d] for d in best], "scores": row[best].tolist()}
            for row, best in zip(scores, top(scores, BEST_DATASETS), strict=True)
        ]

    def of_datasets(rows: slice) -> list[Row]:
        telling = fitted.telling_words(fitted.dataset_topics[rows], PROFILE_WORDS)
        return [
            {
                "bias": float(fitted.dataset_bias[d]),
                "words": [words[word] for word in best],
                "link": snapshot.datasets[d].link or None,
                "trend": trends[d] or None,
            }
            for d, best in enumerate(telling, rows.start)
        ]

    def of_words(rows: slice) -> list[Row]:
        return [{"idf": idf} for idf in snapshot.idf[fitted.vocabulary[rows]].tolist()]

    def copy(
        kind: str,
        keys: list[str],
        vectors: Floats,
        profiles: Floats,
        properties: Callable[[slice], list[Row]],
    ) -> None:
        starts = range(0, len(keys), NODES_A_BATCH)
        for start in track(starts, f"Copying to {kind}, in thousands", len(starts)):
            rows = slice(start, start + NODES_A_BATCH)
            nodes = zip(keys[rows], vectors[rows], profiles[rows], properties(rows), strict=True)
            batch = [
                {
                    "key": key,
                    "embedding": vector.tolist(),
                    "about": _about(profile),
                    "properties": own,
                }
                | ({} if kind == "words" else {"topics": profile.tolist()})
                for key, vector, profile, own in nodes
            ]
            graph.write(f"publish/copy_{kind}", version=version, rows=batch)

    graph.read("publish/copy_topics", version=version)
    copy("words", words, fitted.word_vectors, fitted.word_topics, of_words)
    graph.write("publish/clear_words", version=version)
    copy("datasets", datasets, fitted.dataset_vectors, fitted.dataset_topics, of_datasets)
    copy("papers", snapshot.papers, fitted.paper_vectors, fitted.paper_topics, of_papers)


def _about(profile: Floats) -> list[tuple[int, float]]:
    strongest = np.argsort(-profile, kind="stable")[:MOST_TOPICS].tolist()
    return [
        (topic, float(profile[topic]))
        for topic in strongest
        if topic == strongest[0] or profile[topic] >= LEAST_WEIGHT
    ]
