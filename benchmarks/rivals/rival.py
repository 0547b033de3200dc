"""The one interface that every row of the table meets."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Concatenate, TypeAlias

from benchmarks.rivals.questions import Exam
from benchmarks.rivals.snapshot import Matrix, Snapshot

Answers: TypeAlias = Iterator[Matrix]
Method: TypeAlias = Callable[Concatenate[Snapshot, Sequence[Exam], ...], Answers]


@dataclass(frozen=True)
class Rival:
    """A method, the kinds of question that it can answer, and the settings to choose among.

    `method(snapshot, exams, **settings)` fits once, then yields a matrix of scores for each exam:
    a row for each question, and a column for each of `snapshot.used` or of `snapshot.datasets`.
    A score of minus infinity keeps a dataset out of the results.
    """

    name: str
    method: Method
    kinds: frozenset[str]
    grid: Mapping[str, Sequence[Any]] = field(default_factory=dict)


def by_vectors(
    snapshot: Snapshot, exams: Sequence[Exam], papers: Matrix, datasets: Matrix
) -> Answers:
    """Eq. 20 of STopic-Rec, by which its paper asks every rival. A sum ranks as the mean does."""
    for exam in exams:
        yield (exam.papers(snapshot) @ papers) @ datasets.T
