"""Work that can be spread over a cluster's workers. With no cluster, this process does it."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, Protocol, TypeVar

T = TypeVar("T")


class Team(Protocol):
    """Processes that take every step of a training together."""

    rank: int
    size: int

    def add_up(self, tensors: list[Any]) -> None:
        """Replace each tensor by its sum over the team."""

    def follow(self, tensors: dict[str, Any]) -> dict[str, Any]:
        """The first member's tensors."""


class Alone:
    rank, size = 0, 1

    def add_up(self, tensors: list[Any]) -> None:
        return

    def follow(self, tensors: dict[str, Any]) -> dict[str, Any]:
        return tensors


class Workers:
    """This process. `flows/cluster.py` has Ray's."""

    def map(self, function: Callable[[Any], T], items: Iterable[Any]) -> Iterator[T]:
        """The results, in order. Only a few items are taken ahead."""
        return map(function, items)

    def together(self, function: Callable[[Team], T]) -> T:
        """Call the function in every member of a team at once; return the first one's result."""
        return function(Alone())


_workers: ContextVar[Workers | None] = ContextVar("workers", default=None)


def workers() -> Workers:
    return _workers.get() or Workers()


@contextmanager
def spread_over(chosen: Workers) -> Iterator[None]:
    token = _workers.set(chosen)
    try:
        yield
    finally:
        _workers.reset(token)
