"""Rivals that factorise the usages: from nothing, or from vectors learned beforehand."""

from collections.abc import Callable, Sequence

import numpy as np
from cornac.data import Dataset
from cornac.models import BPR
from implicit.cpu.als import AlternatingLeastSquares
from scipy import sparse
from sklearn.preprocessing import normalize

from benchmarks.rivals.questions import Exam
from benchmarks.rivals.rival import Answers, by_vectors
from benchmarks.rivals.snapshot import SEED, Matrix, Snapshot


def imf(snapshot: Snapshot, exams: Sequence[Exam], *, factors: int, confidence: float) -> Answers:
    model = AlternatingLeastSquares(
        factors, regularization=1.0, alpha=confidence, iterations=10, random_state=SEED
    )
    model.fit(snapshot.usages, show_progress=False)
    return by_vectors(snapshot, exams, model.user_factors, model.item_factors)


def bpr(snapshot: Snapshot, exams: Sequence[Exam], *, epochs: int, penalty: float) -> Answers:
    return _bpr(snapshot, exams, epochs, penalty, {})


def pretrained_bpr(
    snapshot: Snapshot,
    exams: Sequence[Exam],
    *,
    graph: Callable[..., Matrix],
    text: Callable[[Snapshot], Matrix] | None = None,
    epochs: int,
    penalty: float,
    **walk: float,
) -> Answers:
    """BPR, started from the `graph` vectors with the `text` vectors beside them."""
    parts = [graph(snapshot, **walk), *([text(snapshot)] if text else [])]
    papers, nodes = len(snapshot.papers), len(snapshot.papers) + len(snapshot.used)
    # Datasets start at zero in a part that has vectors for papers only.
    start = np.hstack([np.pad(normalize(v), ((0, nodes - len(v)), (0, 0))) for v in parts])
    return _bpr(snapshot, exams, epochs, penalty, {"U": start[:papers], "V": start[papers:]})


def ratings(matrix: sparse.csr_matrix) -> Dataset:
    """A matrix of users by items, as cornac takes it."""
    users, items = ({i: i for i in range(size)} for size in matrix.shape)
    cells = matrix.tocoo()
    return Dataset(*matrix.shape, users, items, (cells.row, cells.col, cells.data), seed=SEED)


def _bpr(
    snapshot: Snapshot, exams: Sequence[Exam], epochs: int, penalty: float, start: dict[str, Matrix]
) -> Answers:
    # cornac's BPR, since implicit's draws its negatives by popularity and the original does not.
    model = BPR(
        k=start["U"].shape[1] if start else 128,
        max_iter=epochs,
        learning_rate=0.4,
        use_bias=False,
        lambda_reg=penalty,
        init_params=start,
        seed=SEED,
    ).fit(ratings(snapshot.usages))
    return by_vectors(snapshot, exams, model.u_factors, model.i_factors)
