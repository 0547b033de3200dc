"""HFT and CDL. Both tie the items' factors to text, so papers are the items, datasets the users."""

from collections.abc import Sequence

import numpy as np
from cornac.data import Dataset, TextModality
from cornac.data.text import BaseTokenizer
from cornac.models import CDL, HFT
from scipy import sparse

from benchmarks.rivals.factorisation import ratings
from benchmarks.rivals.questions import Exam
from benchmarks.rivals.rival import Answers, by_vectors
from benchmarks.rivals.snapshot import SEED, Snapshot

WORDS = 2000
NON_USAGES_A_USAGE = 4


def hft(snapshot: Snapshot, exams: Sequence[Exam], *, text_weight: float) -> Answers:
    # HFT fits the known ratings only, so it needs some non-usages: they rate -1, and usages 1.
    usages, random = snapshot.usages, np.random.default_rng(SEED)
    papers = np.repeat(usages.nonzero()[0], NON_USAGES_A_USAGE)
    datasets = random.integers(usages.shape[1], size=len(papers))
    drawn = sparse.csr_matrix((np.ones(len(papers)), (papers, datasets)), usages.shape).sign()
    rated = (2 * usages - drawn).sign()

    np.random.seed(SEED)  # cornac samples HFT's topics from the global generator.
    model = HFT(
        k=32,
        max_iter=2,
        grad_iter=40,
        lambda_text=text_weight,
        l2_reg=0.1,
        vocab_size=WORDS,
        verbose=False,
        seed=SEED,
    ).fit(_with_texts(rated, snapshot))
    papers_and_one = np.column_stack([model.gamma_i, np.ones(len(model.gamma_i))])
    datasets_and_bias = np.column_stack([model.gamma_u, model.beta_u])
    return by_vectors(snapshot, exams, papers_and_one, datasets_and_bias)


def cdl(snapshot: Snapshot, exams: Sequence[Exam], *, text_weight: float) -> Answers:
    model = CDL(
        k=64,
        autoencoder_structure=[100],
        lambda_u=0.01,
        lambda_v=text_weight,
        learning_rate=0.01,
        vocab_size=WORDS,
        batch_size=256,
        max_iter=20,
        verbose=False,
        seed=SEED,
    ).fit(_with_texts(snapshot.usages, snapshot))
    return by_vectors(snapshot, exams, model.V, model.U)


def _with_texts(rated: sparse.csr_matrix, snapshot: Snapshot) -> Dataset:
    tokenizer = BaseTokenizer(stop_words="english")
    texts = TextModality(list(snapshot.texts), tokenizer=tokenizer, max_vocab=WORDS)
    dataset = ratings(rated.T)
    dataset.add_modalities(item_text=texts.build())
    return dataset
