"""The queries of `cypher/`, by name."""

from functools import cache
from pathlib import Path

import stopic.cypher

FOLDER = Path(stopic.cypher.__file__).parent


@cache
def query(name: str) -> str:
    return (FOLDER / f"{name}.cypher").read_text("utf-8")
