"""Typed artifacts: the named arrays that a component stores in a version."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, TypeAlias

import numpy as np
from scipy.sparse import csr_array

Array: TypeAlias = np.ndarray | csr_array | list[str] | bytes


class Appended(NamedTuple):
    """Rows that an update puts after its base's, whose chunks it shares."""

    rows: Array


class Added(NamedTuple):
    """Entries that an update puts after those of its base's table, in each row."""

    table: csr_array


Change: TypeAlias = Array | Appended | Added | int | float | None
Changes = dict[str, Change]
"""What an update changes, by the name of an artifact's field."""

ON_NODE = {"on_node": True}
"""Marks a field that is a property of the version's node, where people and Cypher can read it."""


@dataclass(frozen=True, eq=False, repr=False)
class Artifact:
    """Its fields are `Floats`, `Integers`, `csr_array`, `list[str]` or `bytes`, or are `ON_NODE`.

    One that was loaded reads each field when it is first used, as an update needs few of them.
    """

    PREFIX: ClassVar[str] = ""
    """Starts the stored name of each array."""

    @classmethod
    def node_fields(cls) -> set[str]:
        return {it.name for it in fields(cls) if it.metadata == ON_NODE}

    def items(self) -> Iterator[tuple[str, Any]]:
        return ((it.name, getattr(self, it.name)) for it in fields(self))

    if not TYPE_CHECKING:  # Or any misspelt field would pass for one.

        def __getattr__(self, name: str) -> Any:
            read: Callable[[str], Any] | None = self.__dict__.get("_read")
            if not read or name not in self.__dataclass_fields__:
                raise AttributeError(name)
            return self.__dict__.setdefault(name, read(name))
