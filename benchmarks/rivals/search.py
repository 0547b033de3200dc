"""Rivals that search by text: in the datasets' descriptions, or among papers that then vote."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TypeAlias

import bm25s
import numpy as np
import Stemmer
from scipy import sparse
from sklearn.preprocessing import normalize

from benchmarks.rivals.questions import Exam
from benchmarks.rivals.rival import Answers
from benchmarks.rivals.sentences import embed
from benchmarks.rivals.snapshot import Matrix, Snapshot

Similarity: TypeAlias = Callable[[Snapshot, list[str], list[str]], Matrix]


def bm25(snapshot: Snapshot, questions: list[str], documents: list[str]) -> Matrix:
    stemmer = Stemmer.Stemmer("english")
    asked, indexed = (
        bm25s.tokenize(texts, stemmer=stemmer, return_ids=False, show_progress=False)
        for texts in (questions, documents)
    )
    index = bm25s.BM25()
    index.index(indexed, show_progress=False)
    return np.array([index.get_scores_from_ids(index.get_tokens_ids(words)) for words in asked])


def minilm(snapshot: Snapshot, questions: list[str], documents: list[str]) -> Matrix:
    return embed(questions, snapshot.cache) @ embed(documents, snapshot.cache).T


def descriptions(
    snapshot: Snapshot, exams: Sequence[Exam], *, similarity: Similarity, used_first: bool
) -> Answers:
    """Search the catalogue. With `used_first`, datasets that nobody has used come last."""
    for exam in exams:
        scores = similarity(snapshot, exam.texts, snapshot.descriptions)
        yield scores[:, : len(snapshot.used)] if used_first else scores


def neighbours(
    snapshot: Snapshot, exams: Sequence[Exam], *, similarity: Similarity, voters: int, power: int
) -> Answers:
    """The most similar papers vote for their datasets, each by its similarity to a `power`."""
    for exam in exams:
        similarities = _to_users(similarity, snapshot, exam)
        least = np.partition(similarities, -voters, axis=1)[:, [-voters]]
        nearest = sparse.csr_matrix(similarities * (similarities >= least))
        # Scaled to the nearest, since a high power of a BM25 score overflows.
        votes = normalize(nearest, "max").power(power)
        yield (votes @ snapshot.usages[snapshot.users]).toarray()


# Every point of a grid asks for the same similarities.
@lru_cache(maxsize=4)
def _to_users(similarity: Similarity, snapshot: Snapshot, exam: Exam) -> Matrix:
    return similarity(snapshot, exam.texts, [snapshot.texts[user] for user in snapshot.users])
