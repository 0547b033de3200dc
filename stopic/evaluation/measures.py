"""Measure a version's rankings against known answers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from sklearn.metrics import roc_auc_score

from stopic.graph.connection import Graph
from stopic.models.matrices import top
from stopic.models.snapshot import Floats, Snapshot
from stopic.training.datasets.questions import Question, in_batches
from stopic.training.datasets.weights import Weights

RARE = 3
"""A dataset that no more papers than this had used is rarely used."""


@dataclass(frozen=True)
class Estimate:
    mean: float
    interval: float
    """Half the width of the 95% confidence interval."""

    @classmethod
    def of(cls, values: Sequence[float]) -> Self | None:
        if not values:
            return None
        return cls(float(np.mean(values)), float(1.96 * np.std(values) / np.sqrt(len(values))))


@dataclass(frozen=True)
class Measures:
    """Means over the questions. One that gets no answer scores zero, and an AUC of one half."""

    questions: int
    k: int
    precision: Estimate | None
    recall: Estimate | None
    ndcg: Estimate | None
    mrr: Estimate | None
    auc: Estimate | None
    rare_recall: Estimate | None
    coverage: float
    """The share of the catalogue that is in some question's first k."""


def scores(
    graph: Graph,
    version: str,
    questions: Sequence[Question],
    method: str,
    weights: Weights | None = None,
) -> Iterator[Floats | None]:
    """Each question's score for every dataset, or -inf; None where it cannot be answered."""
    packed = weights.packed().astype("<f4").tobytes() if weights else None
    for batch in in_batches(questions, method=method):
        for row in graph.stream("study/scores", version=version, questions=batch, weights=packed):
            yield None if row["scores"] is None else np.frombuffer(row["scores"], "<f4")


def at_k(hits: Sequence[bool], answers: int, k: int) -> tuple[float, float, float, float]:
    """Precision, recall, nDCG and reciprocal rank, as trec_eval defines them.

    That program's bindings have no wheels for ARM, so only the tests use it, to check this.
    """
    ranks, gains = np.flatnonzero(hits), 1 / np.log2(np.arange(k) + 2)
    if not len(ranks):
        return 0, 0, 0, 0
    ndcg = gains[ranks].sum() / gains[:answers].sum()
    return len(ranks) / k, len(ranks) / answers, ndcg, 1 / (ranks[0] + 1)


def measure(
    snapshot: Snapshot,
    questions: Sequence[Question],
    scored: Iterator[Floats | None],
    k: int,
    with_auc: bool = True,
) -> Measures:
    columns = {entry.id: column for column, entry in enumerate(snapshot.datasets)}
    rare = set(np.flatnonzero(snapshot.uses.sum(axis=0) <= RARE).tolist())
    ranks, aucs, rare_recalls, shown = [], [], [], set()
    for question, row in zip(questions, scored, strict=True):
        row = np.full(len(columns), -np.inf, np.float32) if row is None else row
        right = {columns[answer] for answer in question.answers}
        best = [column for column in top(row[None], k)[0].tolist() if np.isfinite(row[column])]
        ranks.append(at_k([column in right for column in best], len(right), k))
        shown.update(best)
        if right & rare:
            rare_recalls.append(len(right & rare & set(best)) / len(right & rare))
        if with_auc and len(right) < len(columns):
            truth = np.isin(np.arange(len(columns)), list(right))
            aucs.append(roc_auc_score(truth, np.nan_to_num(row, neginf=-1e30)))

    precision, recall, ndcg, mrr = (Estimate.of([it[n] for it in ranks]) for n in range(4))
    return Measures(
        questions=len(questions),
        k=k,
        precision=precision,
        recall=recall,
        ndcg=ndcg,
        mrr=mrr,
        auc=Estimate.of(aucs),
        rare_recall=Estimate.of(rare_recalls),
        coverage=len(shown) / len(columns),
    )
