"""Sentence embeddings. They depend on the text alone, so one cache serves every year."""

import sqlite3
from contextlib import closing
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from benchmarks.rivals.snapshot import Matrix
from stopic.execution.progress import track

if TYPE_CHECKING:
    from sentence_transformers import SentenceTransformer

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
TEXTS_A_COMMIT = 256


def embed(texts: list[str], cache: Path) -> Matrix:
    """A unit vector for each text."""
    with closing(sqlite3.connect(cache / "sentences.sqlite")) as store:
        store.execute("CREATE TABLE IF NOT EXISTS vectors (text TEXT PRIMARY KEY, vector BLOB)")
        vectors = dict(store.execute("SELECT text, vector FROM vectors"))
        missing = sorted(set(texts) - vectors.keys(), key=lambda text: (len(text), text))
        starts = range(0, len(missing), TEXTS_A_COMMIT)
        for start in track(starts, "Embedding batches of texts", len(starts)):
            batch = missing[start : start + TEXTS_A_COMMIT]
            encoded = np.asarray(_model().encode(batch, batch_size=8, show_progress_bar=False))
            encoded /= np.linalg.norm(encoded, axis=1, keepdims=True)
            made = {text: vector.tobytes() for text, vector in zip(batch, encoded, strict=True)}
            with store:
                store.executemany("INSERT INTO vectors VALUES (?, ?)", made.items())
            vectors.update(made)
    return np.array([np.frombuffer(vectors[text], np.float32) for text in texts])


@cache
def _model() -> "SentenceTransformer":
    from sentence_transformers import SentenceTransformer

    # bfloat16 halves the time on a processor that has it.
    return SentenceTransformer(MODEL, device="cpu", model_kwargs={"dtype": "bfloat16"})
