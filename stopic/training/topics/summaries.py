"""What is shown of each topic: its label, its words and its datasets."""

import numpy as np

from stopic import handbook
from stopic.graph.connection import Row
from stopic.models.matrices import top
from stopic.models.snapshot import Floats, Integers, Snapshot
from stopic.models.stopic_rec.profiles import Fitted
from stopic.training.topics.labels import Leading, labels
from stopic.training.topics.phrases import tasks_in

WORDS, DATASETS, PAPERS = 12, 8, 40
FEWEST_USERS = 2
ON_SUBJECT = 10
"""A usage counts so many times if the handbook has its dataset for the task in the label."""


def summaries(snapshot: Snapshot, fitted: Fitted) -> list[Row]:
    """The properties of the topics' nodes."""
    usages = _usages(snapshot, fitted)
    topics = [
        Leading(papers, shares[papers] + 1e-9, words, _most_used(used))
        for shares, words, used in zip(
            fitted.paper_topics.T,
            fitted.vocabulary[top(fitted.topic_words.T, WORDS)],
            usages,
            strict=True,
        )
        for papers in [_drawn(shares)]
    ]
    return [
        {
            "id": topic,
            "label": label.text,
            "mixed": label.mixed,
            "prevalence": float(fitted.prevalence[topic]),
            "words": [snapshot.words[word] for word in own.words],
            "datasets": [
                snapshot.datasets[d].id
                for d in _most_used(usages[topic] * _weights(snapshot, label.text))
            ],
        }
        for topic, (own, label) in enumerate(zip(topics, labels(snapshot, topics), strict=True))
    ]


def _usages(snapshot: Snapshot, fitted: Fitted) -> Floats:
    """Topics by datasets: the users whose strongest topic it is. One alone may be a stray."""
    theta = fitted.paper_topics
    users = (snapshot.uses.T @ (theta == theta.max(axis=1, keepdims=True))).T
    return np.asarray(users * (users >= np.minimum(FEWEST_USERS, snapshot.uses.sum(axis=0))))


def _weights(snapshot: Snapshot, label: str) -> Floats:
    """Papers on LLM safety use MMLU most, but it says little of them."""
    tasks, methods = set(tasks_in(label)), handbook.methods()
    tested = {it for task in tasks & methods.keys() for it in methods[task].tested_on}
    entries = (it.entry for it in snapshot.datasets)
    serves = [it and (it.id in tested or not tasks.isdisjoint(it.tasks)) for it in entries]
    return np.array([ON_SUBJECT if it else 1 for it in serves], np.float32)


def _most_used(usages: Floats) -> Integers:
    best = np.argsort(-usages, kind="stable")[:DATASETS]
    return best[usages[best] > 0]


def _drawn(shares: Floats) -> Integers:
    """Evenly through the papers that make up the better half of a topic, so that all parts show."""
    order = np.argsort(-shares, kind="stable")
    sums = np.cumsum(shares[order])
    half = max(PAPERS, int(np.searchsorted(sums, sums[-1] / 2)))
    return order[:half][:: max(1, half // PAPERS)][:PAPERS]
