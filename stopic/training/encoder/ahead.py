"""Encode texts while other components are fitted, on the half of the cores that they leave free."""

import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import copy_context
from threading import Event

from stopic.models.encoder.cache import filling
from stopic.models.encoder.hub import fetch
from stopic.training.base import Training
from stopic.training.encoder import NONE, EncoderSettings, vectors


@contextmanager
def encoding_ahead(training: Training) -> Iterator[None]:
    """It only fills the cache. The encoder's own step does what is left, and reports any fault."""
    name, snapshot, over = training.methods[EncoderSettings].encoder, training.snapshot, Event()

    def work() -> None:
        texts, threads = vectors.all_texts(snapshot), max(1, (os.cpu_count() or 1) // 2)
        for _ in filling(fetch(name), texts, vectors.cache(), threads):
            if over.is_set():
                break

    with ThreadPoolExecutor(1) as background:
        if name != NONE:
            background.submit(copy_context().run, work)
        try:
            yield
        finally:
            over.set()
