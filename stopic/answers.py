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
