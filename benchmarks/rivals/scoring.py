"""From a rival's scores to ranked datasets, and from those to a figure."""

import ir_measures
import numpy as np

from benchmarks.rivals.questions import Exam
from benchmarks.rivals.snapshot import SEED, Matrix, Snapshot

DEPTH = 10


def rank(scores: Matrix, exam: Exam, snapshot: Snapshot) -> list[list[str]]:
    """Each question's best datasets, of those that the exam allows."""
    if np.isnan(scores).any():
        raise ValueError(f"Scores on {snapshot.name} are not numbers: the fit has diverged.")
    whole = np.full((len(scores), len(snapshot.datasets)), np.finfo(np.float32).min)
    whole[:, : scores.shape[1]] = scores
    if exam.novel:
        whole[(exam.papers(snapshot) @ snapshot.usages).nonzero()] = -np.inf
    if exam.unused:
        whole[:, : len(snapshot.used)] = -np.inf

    # argmax takes the first of equals, and is far cheaper than a stable sort of every row.
    order = _tie_order(snapshot)
    whole, ids = whole.take(order, axis=1), snapshot.datasets[order].tolist()
    rows = np.arange(len(whole))
    rankings: list[list[str]] = [[] for _ in rows]
    for _ in range(DEPTH):
        best = whole.argmax(axis=1)
        for row in rows[whole[rows, best] > -np.inf]:
            rankings[row].append(ids[best[row]])
        whole[rows, best] = -np.inf
    return rankings


def measure(rankings: list[list[str]], exam: Exam) -> tuple[float, float]:
    """The mean of the exam's measure over its questions, and the standard error of that mean."""
    qrels = {q.id: dict.fromkeys(q.relevant, 1) for q in exam.questions}
    run = {
        question.id: {dataset: float(DEPTH - place) for place, dataset in enumerate(ranking)}
        for question, ranking in zip(exam.questions, rankings, strict=True)
    }
    measures = [ir_measures.parse_measure(exam.measure)]
    values = np.array([metric.value for metric in ir_measures.iter_calc(measures, qrels, run)])
    return float(values.mean()), float(values.std() / np.sqrt(len(values)))


def _tie_order(snapshot: Snapshot) -> list[int]:
    """Most used in the last year first, then by lot, so that ids never decide."""
    recent = np.zeros(len(snapshot.datasets))
    recent[: len(snapshot.used)] = (snapshot.ages <= 1) @ snapshot.usages
    lots = np.random.default_rng(SEED).random(len(recent))
    return list(np.lexsort((lots, -recent)))
