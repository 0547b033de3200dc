"""Progress of long work, on standard error."""

import logging
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import copy_context
from typing import TypeVar

T = TypeVar("T")
log = logging.getLogger(__name__)

SECONDS_BETWEEN_LINES = 5
SECONDS_BETWEEN_SIGNS = 30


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


@contextmanager
def timed(step: str) -> Iterator[None]:
    """Log how long the block takes, and meanwhile that it runs: not all work can be counted."""
    started, over = time.monotonic(), threading.Event()

    def give_signs() -> None:
        while not over.wait(SECONDS_BETWEEN_SIGNS):
            log.info("Step %s has run for %.0f s", step, time.monotonic() - started)

    # Prefect finds a log line's run by its context.
    threading.Thread(target=copy_context().run, args=[give_signs], daemon=True).start()
    try:
        yield
    finally:
        over.set()
    if (seconds := time.monotonic() - started) >= 0.5:
        log.info("Step %s took %.1f s", step, seconds)
