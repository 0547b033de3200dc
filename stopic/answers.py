"""What questions return."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeVar

from stopic.asks.resolving import Resolution, Resolved, Unresolved

T = TypeVar("T")


@dataclass(frozen=True)
class Evidence:
    """One term of a score. A hit's terms add up to its score."""

    signal: str
    weight: float
    text: str
    papers: list[str]
    """The ids of the nearest papers behind it."""


@dataclass(frozen=True)
class Hit:
    """A recommended dataset."""

    id: str
    name: str
    score: float
    because: list[str]
    """The evidence that raised the score, in words, largest first."""
    link: str | None
    trend: str | None
    evidence: list[Evidence]


@dataclass(frozen=True)
class Related:
    """A paper like those of the question."""

    id: str
    title: str
    year: int | None
    score: float
    """The cosine of its vector and the question's."""
    because: list[str]
    references: list[str]
    """Some works that both it and the question's papers cite, the rarest first."""
    citers: list[str]
    """Some papers that cite both."""
    words: list[str]


@dataclass(frozen=True)
class Citation:
    """A paper to cite, and the sentence that it belongs at."""

    id: str
    title: str
    year: int | None
    score: float
    sentence: str
    start: int
    """Where the sentence starts in the text, or in a draft's running text."""
    where: str | None
    """The file and line of the sentence's paragraph."""
    because: list[str]
    authors: list[str]
    venue: str | None
    doi: str | None
    arxiv: str | None
    url: str | None


@dataclass(frozen=True)
class Topic:
    id: int
    label: str
    weight: float
    words: list[str]
    datasets: list[str]


@dataclass(frozen=True)
class Profile:
    """A dataset, in words and topics."""

    id: str
    name: str
    description: str
    link: str | None
    trend: str | None
    papers: int
    words: list[str]
    topics: list[Topic]


class Answer(list[T]):
    """Results, best first, with how the question was understood."""

    def __init__(self, results: Iterable[T], resolution: Resolution, notes: list[str]) -> None:
        super().__init__(results)
        self.resolved: list[Resolved] = resolution.resolved
        self.unresolved: list[Unresolved] = resolution.unresolved
        self.notes = notes
        """What the asker should know, such as entries of a file that could not be read."""
