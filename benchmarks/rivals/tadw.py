"""Text-associated DeepWalk (Yang et al., 2015): (A + A²) / 2 is factorised as Wᵀ H T."""

import numpy as np
from sklearn.preprocessing import normalize

from benchmarks.rivals.snapshot import SEED, Matrix, Snapshot
from benchmarks.rivals.texts import lsi

RANK = 128
TEXT_DIMENSIONS = 200
ROUNDS = 10


def tadw(snapshot: Snapshot, ridge: float = 0.2) -> Matrix:
    """[W; HT] for each paper, by alternating least squares. A row here is a column there."""

    def fit() -> Matrix:
        step = normalize(snapshot.links, "l1")
        text = normalize(lsi(snapshot, TEXT_DIMENSIONS).astype(float), axis=0)
        # The walks' matrix is only ever needed times T, so it is never made.
        target = step @ (text + step @ text) / 2
        gram = text.T @ text
        text_values, text_axes = np.linalg.eigh(gram)
        h = np.random.default_rng(SEED).normal(size=(TEXT_DIMENSIONS, RANK))
        for _ in range(ROUNDS):
            w = target @ h @ np.linalg.inv(h.T @ gram @ h + ridge / 2 * np.eye(RANK))
            values, axes = np.linalg.eigh(w.T @ w)
            rotated = text_axes.T @ (target.T @ w) @ axes
            h = text_axes @ (rotated / (np.outer(text_values, values) + ridge / 2)) @ axes.T
        return np.hstack([normalize(w), normalize(text @ h)]).astype(np.float32)

    return snapshot.stored(f"tadw-{ridge}", fit)
