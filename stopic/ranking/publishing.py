"""Turn a snapshot and what was learned from it into a version, and make that live."""

import json
import logging
from collections import ChainMap
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict

import numpy as np

from stopic.graph import copies, vectors, versions
from stopic.graph.connection import Graph, Row
from stopic.graph.structure import node2vec
from stopic.graph.versions import Learned, Parts
from stopic.models.fitting import fit
from stopic.models.profiles import Fitted, top
from stopic.models.settings import Settings
from stopic.models.snapshot import Snapshot
from stopic.ranking.evidence import evidence_parts
from stopic.ranking.trends import first_years, trends
from stopic.ranking.weights import SIGNALS, Weights

log = logging.getLogger(__name__)

TOPIC_WORDS, TOPIC_DATASETS, LABEL_WORDS = 12, 8, 3


def publish(
    graph: Graph,
    snapshot: Snapshot,
    fitted: Fitted,
    weights: Weights,
    settings: Settings,
    *others: Learned,
) -> str:
    """Write a version, move the pointer to it, and then refresh the copies."""
    log.info("Writing the model to the graph")
    version = _write(graph, snapshot, fitted, weights, settings, *others)
    versions.go_live(graph, version)
    copies.refresh(graph, version, snapshot, fitted, trends(snapshot))
    vectors.refresh(graph, version, snapshot.papers, others)
    versions.drop_stale(graph)
    log.info("Model %s is live", version)
    return version


@contextmanager
def unpublished(graph: Graph, snapshot: Snapshot, settings: Settings) -> Iterator[str]:
    """A version with the fixed weights that never goes live, for as long as it is needed."""
    fitted = fit(snapshot, node2vec(graph, snapshot, settings), settings)
    version = _write(graph, snapshot, fitted, Weights.fixed(), settings)
    try:
        yield version
    finally:
        versions.drop(graph, version)


def _write(
    graph: Graph,
    snapshot: Snapshot,
    fitted: Fitted,
    weights: Weights,
    settings: Settings,
    *others: Learned,
) -> str:
    topics = _topics(snapshot, fitted)
    parts = {
        "works": snapshot.works,
        "titles": snapshot.titles,
        "topic_labels": [topic["label"] for topic in topics],
        "vocabulary": fitted.vocabulary,
        "vocabulary_idf": snapshot.idf[fitted.vocabulary],
        "paper_vectors": fitted.paper_vectors,
        "word_vectors": fitted.word_vectors,
        "dataset_vectors": fitted.dataset_vectors.T,
        "dataset_bias": fitted.dataset_bias,
        "dataset_topics": fitted.dataset_topics,
        "topic_words": fitted.topic_words,
        "topic_datasets": fitted.topic_datasets,
        "signals": list(SIGNALS),
        "weights": weights.values,
        **_catalogue(snapshot),
        **evidence_parts(snapshot),
    }
    properties = {
        "settings": json.dumps(asdict(settings)),
        "kappa": fitted.kappa,
        "before": snapshot.latest_year and snapshot.latest_year + 1,
        "weights_from": json.dumps(weights.years),
    }
    for other in others:
        parts.update(other.parts)
    properties["other_settings"] = json.dumps(dict(ChainMap(*(it.settings for it in others))))
    return versions.write(graph, parts, topics, properties)


def _topics(snapshot: Snapshot, fitted: Fitted) -> list[Row]:
    pure = np.eye(len(fitted.prevalence), dtype=np.float32)
    telling = fitted.vocabulary[fitted.telling_words(pure, TOPIC_WORDS)]
    # By the usages that a topic accounts for. φᵈ has the same order, but never reaches zero.
    usages = (fitted.dataset_topics * snapshot.uses.sum(axis=0)[:, None]).T
    best = top(usages, TOPIC_DATASETS)
    topics = []
    for topic, prevalence in enumerate(fitted.prevalence.tolist()):
        words = [snapshot.words[word] for word in telling[topic]]
        topics.append(
            {
                "id": topic,
                "label": ", ".join(words[:LABEL_WORDS]),
                "prevalence": prevalence,
                "words": words,
                "datasets": [
                    snapshot.datasets[d].id for d in best[topic] if usages[topic, d] > 0.25
                ],
            }
        )
    return topics


def _catalogue(snapshot: Snapshot) -> Parts:
    entries = snapshot.datasets
    return {
        "datasets": [entry.id for entry in entries],
        "dataset_names": [entry.name for entry in entries],
        "dataset_links": [entry.link for entry in entries],
        "dataset_licenses": [entry.license for entry in entries],
        "dataset_modalities": [entry.modality for entry in entries],
        "dataset_trends": trends(snapshot),
        "dataset_users": snapshot.uses.sum(axis=0).astype(np.int32),
        "dataset_years": first_years(snapshot),
    }
