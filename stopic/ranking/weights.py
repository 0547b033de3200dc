"""The blend's weights: the fixed ones, and how to fit them to questions with known answers.

`Blend.java` says how they make a score.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Self

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, logsumexp

from stopic.models.snapshot import Floats

KINDS = ("papers", "text", "both")
CORNERS, CURVES = 16, 3

SIGNALS: dict[str, tuple[float, float, float]] = {
    "used": (0.5, 1.0, 1.0),
    "used_central": (0.0, 0.5, 1.0),
    "coupled": (0.5, 0.5, 1.0),
    "coupled_ridge": (0.0, 0.5, 0.5),
    "citers": (0.0, 0.5, 0.5),
    "citers_best": (0.0, 0.0, 0.5),
    "references": (0.0, 0.0, 0.0),
    "introduced": (0.5, 0.5, 0.5),
    "mentioned": (0.0, 0.5, 1.0),
    "papers_similar": (0.5, 0.5, 0.5),
    "papers_described": (1.0, 1.0, 0.5),
    "papers_topics": (1.0, 0.5, 0.5),
    "text_similar": (0.5, 1.0, 1.5),
    "text_centroid": (1.0, 1.0, 0.5),
    "text_described": (1.0, 1.5, 1.0),
    "name_words": (0.0, 0.5, 1.0),
    "named": (0.0, 1.0, 3.0),
    "text_topics": (1.0, 0.5, 0.5),
    "together": (0.0, 0.0, 0.0),
    "popular": (0.0, 0.0, 0.0),
}
"""Each signal's fixed weights, for the curves that are halfway up at 0.004, 0.06 and 1."""

TO_FIXED = 0.3
"""The penalty on a weight's distance from its fixed value."""
TO_MEAN = 0.3
"""The penalty on a corner's distance from the mean of the corners."""


@dataclass(frozen=True, eq=False)
class Weights:
    values: Floats
    """Kinds × corners × terms, with a term for each signal and curve."""
    years: dict[str, int] = field(default_factory=dict)
    """For each kind that was learned, the first year of the papers that it was learned on."""

    @classmethod
    def fixed(cls, without: Collection[str] = ()) -> Self:
        terms = np.array(list(SIGNALS.values()), np.float32).ravel() * _kept(without)
        return cls(np.tile(terms, (len(KINDS), CORNERS, 1)))


@dataclass(frozen=True, eq=False)
class Example:
    """A question's candidates, as `Studies.java` gives them."""

    corners: Floats
    terms: Floats
    stands_for: Floats


def fit_kind(examples: Sequence[Example], without: Collection[str] = ()) -> Floats:
    """Corners × terms, under which each answer is likeliest against the wrong datasets.

    Answers do not compete with each other, since a paper uses several datasets.
    """
    longest = max(len(example.stands_for) for example in examples)
    terms = np.zeros((len(examples), longest, len(SIGNALS) * CURVES), np.float32)
    stands_for = np.full(terms.shape[:2], np.nan, np.float32)
    for row, example in enumerate(examples):
        terms[row, : len(example.terms)] = example.terms
        stands_for[row, : len(example.terms)] = example.stands_for
    corners = np.stack([example.corners for example in examples])
    answers = (stands_for == 0) / (stands_for == 0).sum(axis=1, keepdims=True)
    offsets = np.log(np.where(stands_for > 0, stands_for, 1e-30))
    fixed, kept = Weights.fixed(without).values[0], _kept(without)

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        weights = flat.reshape(fixed.shape)
        scores = (terms @ (corners @ weights).astype(np.float32)[:, :, None])[:, :, 0]
        wrong = logsumexp(scores + offsets, axis=1, keepdims=True)
        missed = answers * expit(wrong - scores)
        slopes = missed.sum(axis=1, keepdims=True) * np.exp(scores + offsets - wrong) - missed
        apart, spread = weights.mean(axis=0) - fixed[0], weights - weights.mean(axis=0)
        value = (answers * np.logaddexp(0, wrong - scores)).sum()
        value += TO_FIXED * (apart**2).sum() + TO_MEAN * (spread**2).sum()
        gradient = corners.T @ (slopes.astype(np.float32)[:, None] @ terms)[:, 0]
        gradient = gradient + 2 * TO_FIXED * apart / CORNERS + 2 * TO_MEAN * spread
        return value, (gradient * kept).ravel()

    found = minimize(loss, fixed.ravel(), jac=True, method="L-BFGS-B", options={"maxiter": 80})
    return np.asarray(found.x.reshape(fixed.shape), np.float32)


def _kept(without: Collection[str]) -> np.ndarray:
    return np.repeat([signal not in without for signal in SIGNALS], CURVES)
