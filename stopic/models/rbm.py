"""RBM-CS: a layer of hidden topics h between a passage's words w and the papers l that it cites.

The energy is -(hᵀMw + hᵀUl + aᵀh + eᵀl), and training climbs log p(l|w).
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Self

import numpy as np
from numpy.random import Generator
from scipy.sparse import csr_array

from stopic.execution.progress import track
from stopic.models.methods import CiteSettings
from stopic.models.snapshot import Floats, Integers

BATCH = 256
FEWEST_STEPS = 300
MOST_EXACT_PAPERS = 1_000
"""With more papers, a step sees those that its passages cite and `NEGATIVES` others."""
NEGATIVES = 128
PUBLISHED_RATE, MOMENTUM, DECAY = 0.01, 0.9, 0.001
PAPER_RATE, TOPIC_BIAS_RATE, PAPER_BIAS_RATE = 0.05, 0.01, 0.3
FIRST_TOPIC_BIAS = -2.0
"""Most topics start off, so that a passage's few stand out."""


@dataclass(frozen=True, eq=False)
class Rbm:
    word_topics: Floats
    """Mᵀ, words by topics."""
    paper_topics: Floats
    """Uᵀ, papers by topics."""
    topic_bias: Floats
    """a."""
    paper_bias: Floats
    """e."""

    @classmethod
    def untrained(cls, words: int, cited: csr_array, topics: int, random: Generator) -> Self:
        """Small weights, and biases that give each paper its share of the citations."""
        shares = (cited.sum(axis=0) + 0.5) / (cited.shape[0] + 1)
        return cls(
            0.1 * random.standard_normal((words, topics), np.float32),
            0.01 * random.standard_normal((len(shares), topics), np.float32),
            np.full(topics, FIRST_TOPIC_BIAS, np.float32),
            np.log(shares / (1 - shares)).astype(np.float32),
        )

    def topics(self, words: csr_array, cited: csr_array | Floats | None = None) -> Floats:
        """p(h|w,l) = σ(Mw + Ul + a). A new passage cites nothing yet."""
        drive = words @ self.word_topics + self.topic_bias
        return sigmoid(drive if cited is None else drive + cited @ self.paper_topics)

    def papers(self, topics: Floats) -> Floats:
        """p(l|h) = σ(Uᵀh + e)."""
        return sigmoid(self.odds(topics))

    def odds(self, topics: Floats) -> Floats:
        return topics @ self.paper_topics.T + self.paper_bias

    def gibbs(self, words: csr_array, cited: csr_array, steps: int, random: Generator) -> Floats:
        """Citations after so many steps of the chain from the real ones, the words held fixed."""
        drawn = cited.toarray()
        for _ in range(steps):
            drawn = draw(self.papers(draw(self.topics(words, drawn), random)), random)
        return np.asarray(drawn, np.float32)

    def gradient(self, words: csr_array, cited: csr_array, imagined: Floats) -> "Rbm":
        """Contrastive divergence: the statistics of the real citations less the model's own.

        Where `imagined` is drawn from p(l|w), its mean is the gradient of Σ log p(l|w).
        """
        real, dreamt = self.topics(words, cited), self.topics(words, imagined)
        return Rbm(
            words.T @ (real - dreamt),
            cited.T @ real - imagined.T @ dreamt,
            (real - dreamt).sum(axis=0),
            cited.sum(axis=0) - imagined.sum(axis=0),
        )

    def __iter__(self) -> Iterator[Floats]:
        return iter((self.word_topics, self.paper_topics, self.topic_bias, self.paper_bias))


def fit_rbm(words: csr_array, cited: csr_array, settings: CiteSettings, seed: int | None) -> Rbm:
    """Fit to passages by words and the same passages by papers."""
    # A chain from the real citations learns to copy them through h, and to ignore the words.
    # So ours starts where a question does, from the words alone.
    return _fit(words, cited, settings, seed, from_citations=settings.rbm_as_published)


def fit_plain_rbm(visible: csr_array, settings: CiteSettings, seed: int | None) -> Rbm:
    """The generative rival, for p(w,l): nothing is held fixed, and words stand among the papers."""
    nothing = csr_array((visible.shape[0], 0), dtype=np.float32)
    return _fit(nothing, visible, settings, seed, from_citations=True)


def _fit(
    words: csr_array,
    cited: csr_array,
    settings: CiteSettings,
    seed: int | None,
    from_citations: bool,
) -> Rbm:
    random = np.random.default_rng(seed)
    passages, papers = cited.shape
    rbm = Rbm.untrained(words.shape[1], cited, settings.rbm_topics, random)
    rates = [settings.rbm_rate, PAPER_RATE, TOPIC_BIAS_RATE, PAPER_BIAS_RATE]
    climbers = [
        _momentum(table) if settings.rbm_as_published else _adagrad(table, rate)
        for table, rate in zip(rbm, rates, strict=True)
    ]
    negatives = papers if papers <= MOST_EXACT_PAPERS else NEGATIVES
    # A paper that is seldom in a step must count for the steps that it misses, as in sampled
    # softmax: its odds are divided by its chance to be there.
    uncited = (1 - cited.sum(axis=0) / passages) ** min(BATCH, passages)
    correction = -np.log(1 - uncited * (1 - negatives / papers)).astype(np.float32)

    steps = max(FEWEST_STEPS, settings.rbm_epochs * math.ceil(passages / BATCH))
    batches = islice(_batches(passages, random), steps)
    for batch in track(batches, "RBM-CS, in steps", steps):
        w, cites = words[batch], cited[batch]
        held = np.unique(w.indices)
        seen = np.union1d(cites.indices, random.choice(papers, negatives, replace=False))
        w, cites = w[:, held], cites[:, seen]
        part = Rbm(
            rbm.word_topics[held],
            rbm.paper_topics[seen],
            rbm.topic_bias,
            rbm.paper_bias[seen] + correction[seen],
        )
        imagined = (
            part.gibbs(w, cites, 1, random) if from_citations else part.papers(part.topics(w))
        )
        rows = held, seen, np.arange(settings.rbm_topics), seen
        for climb, at, slope in zip(climbers, rows, part.gradient(w, cites, imagined), strict=True):
            climb(at, slope)
    return rbm


def sigmoid(values: Floats) -> Floats:
    """By tanh, which numpy vectorises; scipy's `expit` is several times slower."""
    return np.asarray(0.5 + 0.5 * np.tanh(0.5 * values))


def draw(chances: Floats, random: Generator) -> Floats:
    return (random.random(chances.shape, np.float32) < chances).astype(np.float32)


def _batches(passages: int, random: Generator) -> Iterator[Integers]:
    while True:
        yield from np.array_split(random.permutation(passages), math.ceil(passages / BATCH))


Climber = Callable[[Integers, Floats], None]
"""Moves some rows of a table up their gradient."""


def _adagrad(table: Floats, rate: float) -> Climber:
    """With one rate for each row, so that a rare word learns as much as a common one."""
    rows = table.reshape(len(table), -1) if len(table) else table[:, :1]
    squares = np.full(len(table), 1e-4, np.float32)

    def climb(at: Integers, slope: Floats) -> None:
        slope = slope.reshape(len(at), rows.shape[1])
        squares[at] += np.einsum("ij,ij->i", slope, slope) / rows.shape[1]
        rows[at] += slope * (rate / np.sqrt(squares[at]))[:, None]

    return climb


def _momentum(table: Floats) -> Climber:
    speed = np.zeros_like(table)

    def climb(at: Integers, slope: Floats) -> None:
        speed[at] = MOMENTUM * speed[at] + PUBLISHED_RATE * (slope - DECAY * table[at])
        table[at] += speed[at]

    return climb
