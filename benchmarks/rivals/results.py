"""Each row's results and chosen settings on a corpus, kept so that rows can be run apart."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Result:
    value: float
    error: float
    questions: int
    settings: dict[str, Any]


def save(cache: Path, corpus: str, rival: str, results: dict[str, Result]) -> None:
    path = _path(cache, corpus, rival)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(results, default=asdict, indent=1), "utf-8")


def load(cache: Path, corpus: str, rival: str) -> dict[str, Result]:
    """The result for each kind of question. Empty, if the rival has not been run."""
    path = _path(cache, corpus, rival)
    saved = json.loads(path.read_text("utf-8")) if path.exists() else {}
    return {kind: Result(**result) for kind, result in saved.items()}


def _path(cache: Path, corpus: str, rival: str) -> Path:
    return cache / "results" / corpus / f"{rival}.json"
