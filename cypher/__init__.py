"""Every Cypher query, a file each, with examples and a style sheet for Neo4j Browser."""

from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent


@cache
def query(name: str) -> str:
    return (FOLDER / f"{name}.cypher").read_text("utf-8")
