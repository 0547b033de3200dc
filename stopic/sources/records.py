"""What a source yields."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any


@dataclass(kw_only=True, eq=False)
class Work:
    """What tells one paper from another. A reference is no more than this."""

    ids: list[str]
    title: str | None = None
    year: int | None = None
    authors: Sequence[str] = ()


@dataclass(kw_only=True)
class Dataset:
    """A dataset. One without an id is looked for in the corpus by its name."""

    id: str | None
    name: str
    columns: dict[str, Any] = field(default_factory=dict)
    introduced_by: "Paper | None" = None


@dataclass
class Usage:
    dataset: Dataset
    evidence: str | None = None


@dataclass
class Context:
    """A citing sentence, with `[CIT]` where it cites."""

    text: str
    cited: list[Work]


@dataclass(kw_only=True, eq=False)
class Paper(Work):
    """A work that gets a row. Without an `id`, a new row is named by the best of its `ids`."""

    id: str | None = None
    columns: dict[str, Any] = field(default_factory=dict)
    references: list[Work] = field(default_factory=list)
    contexts: list[Context] = field(default_factory=list)
    usages: list[Usage] = field(default_factory=list)


@dataclass
class Skipped:
    """A file or a record that could not be read, and why."""

    reason: str


Record = Work | Dataset | Skipped
