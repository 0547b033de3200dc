"""Rivals that count usages."""

from collections.abc import Sequence

import numpy as np

from benchmarks.rivals.questions import Exam
from benchmarks.rivals.rival import Answers
from benchmarks.rivals.snapshot import Snapshot


def popularity(snapshot: Snapshot, exams: Sequence[Exam], *, years: int) -> Answers:
    counts = (snapshot.ages <= years) @ snapshot.usages
    for exam in exams:
        yield np.tile(counts, (len(exam.questions), 1))


def naive(snapshot: Snapshot, exams: Sequence[Exam]) -> Answers:
    for exam in exams:
        yield (exam.papers(snapshot) @ snapshot.usages).toarray()


def two_hop(snapshot: Snapshot, exams: Sequence[Exam], *, follow: str, once: bool) -> Answers:
    """Count over the papers and their neighbours: each `once`, or once for every path to it."""
    step = {"cited": snapshot.cites, "citing": snapshot.cites.T, "both": snapshot.links}[follow]
    for exam in exams:
        papers = exam.papers(snapshot)
        reached = papers + papers @ step
        yield ((reached.sign() if once else reached) @ snapshot.usages).toarray()
