"""Versions of the model in the graph: named arrays under a Model node, and one live pointer."""

import secrets
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from stopic.errors import DatabaseError
from stopic.graph.connection import FORMAT, Graph, Row

Parts = Mapping[str, Any]
"""Arrays, sparse matrices and lists of strings, by name."""

BYTES_A_CHUNK = 4 << 20


class Learned(NamedTuple):
    """What a method beside STopic-Rec adds to a version."""

    parts: Parts
    settings: Row


def write(graph: Graph, parts: Parts, topics: Sequence[Row], properties: Row) -> str:
    """Store a new version, which no question sees yet, and return its name."""
    version = f"{datetime.now(UTC):%Y%m%d-%H%M%S}-{secrets.token_hex(3)}"
    graph.write("publish/model", version=version, format=FORMAT, properties=properties)
    graph.write("publish/topics", version=version, topics=topics)
    for name, data in _encoded(parts):
        for position, start in enumerate(range(0, len(data) or 1, BYTES_A_CHUNK)):
            chunk = data[start : start + BYTES_A_CHUNK]
            graph.write("publish/part", version=version, name=name, position=position, data=chunk)
    return version


def go_live(graph: Graph, version: str) -> None:
    if not graph.write("publish/go_live", version=version):
        raise DatabaseError(f"Another training removed model {version}. Train one at a time.")


def drop(graph: Graph, version: str) -> None:
    graph.write("publish/drop", version=version)


def drop_stale(graph: Graph) -> None:
    """Keep the live version, and the one before it, which a question may still be reading."""
    for row in graph.read("publish/versions"):
        if not row["kept"]:
            drop(graph, row["version"])


def _encoded(parts: Parts) -> Iterator[tuple[str, bytes]]:
    """As `Parts.java` reads them: 32-bit little-endian numbers, or strings that end in NUL."""
    for name, part in parts.items():
        if isinstance(part, csr_array):
            table = part.astype(np.float32).sorted_indices()
            table.eliminate_zeros()
            arrays = {"starts": table.indptr, "columns": table.indices, "values": table.data}
            yield from _encoded({f"{name}.{key}": array for key, array in arrays.items()})
        elif isinstance(part, np.ndarray):
            yield name, part.astype("<f4" if part.dtype.kind == "f" else "<i4").tobytes()
        else:
            yield name, "".join(text.replace("\0", " ") + "\0" for text in part).encode()
