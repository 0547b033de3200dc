"""What STopic-Rec learned, and how to read it: topics in words, and profiles of datasets."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from stopic.models.matrices import top
from stopic.models.snapshot import Floats, Integers, Snapshot

COUNTS_A_BLOCK = 50_000


@dataclass(frozen=True, eq=False, repr=False)
class Fitted:
    """Every matrix has a column for each of the K topics."""

    vocabulary: Integers
    """The snapshot's words that have a row here."""
    kappa: float
    paper_vectors: Floats
    word_vectors: Floats
    dataset_vectors: Floats
    dataset_bias: Floats
    paper_topics: Floats
    """θ. Each row sums to one."""
    dataset_topics: Floats
    """Profiles. Each row sums to one."""
    topic_words: Floats
    """φʷ. Each column sums to one."""
    topic_datasets: Floats
    """φᵈ. Each column sums to one."""

    @cached_property
    def prevalence(self) -> Floats:
        return np.asarray(self.paper_topics.mean(axis=0), np.float32)

    @property
    def word_topics(self) -> Floats:
        """Each word's profile."""
        return _shares(self.topic_words * self.prevalence + 1e-20)

    def telling_words(self, profiles: Floats, count: int) -> Integers:
        """For each profile, the words that add most to its divergence from the whole corpus."""
        chance = profiles @ self.topic_words.T + 1e-12
        usual = self.topic_words @ self.prevalence + 1e-12
        return top(chance * np.log(chance / usual), count)


def dataset_profiles(
    snapshot: Snapshot,
    vocabulary: Integers,
    theta: Floats,
    topic_words: Floats,
    topic_datasets: Floats,
) -> Floats:
    """The share of a dataset's usages that each topic accounts for.

    Its description and its introducing paper count as one usage more, which gives a profile to a
    dataset that nobody has used.
    """
    prevalence = theta.mean(axis=0)
    described = snapshot.describes[:, vocabulary]
    prior = np.tile(prevalence, (len(snapshot.datasets), 1))
    for _ in range(5):
        prior = _shares(_accounted(described, prior, topic_words) + 0.1 * prevalence)
    introduced = (snapshot.introducers >= 0) & (snapshot.introducers < len(theta))
    prior[introduced] = (prior[introduced] + theta[snapshot.introducers[introduced]]) / 2
    return _shares(_accounted(snapshot.uses.T.tocsr(), topic_datasets, theta) + prior)


def _accounted(counts: csr_array, rows: Floats, columns: Floats) -> Floats:
    """Split each count among the topics, by rows[i] ⊙ columns[j], and sum over each row."""
    i, j = counts.nonzero()
    shares = counts.astype(np.float32)
    for start in range(0, len(i), COUNTS_A_BLOCK):
        block = slice(start, start + COUNTS_A_BLOCK)
        shares.data[block] /= np.einsum("nk,nk->n", rows[i[block]], columns[j[block]]) + 1e-20
    return np.asarray(rows * (shares @ columns), np.float32)


def _shares(weights: Floats) -> Floats:
    return np.asarray(weights / weights.sum(axis=1, keepdims=True), np.float32)
