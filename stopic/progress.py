"""Progress of long work, on standard error."""

import logging
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")
log = logging.getLogger(__name__)

SECONDS_BETWEEN_LINES = 5


def track(items: Iterable[T], doing: str, total: int | None = None) -> Iterator[T]:
    """Yield `items`, and log how far the work is every few seconds.

    Lines, not a bar, so that a terminal, a CI log and Prefect's UI all show the same.
    """
    reported = time.monotonic()
    for done, item in enumerate(items, 1):
        yield item
        if time.monotonic() - reported > SECONDS_BETWEEN_LINES:
            log.info("%s: %s%s", doing, f"{done:,}", f" of {total:,}" if total else "")
            reported = time.monotonic()
