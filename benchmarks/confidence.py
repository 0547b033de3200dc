"""Ask the live model the questions of some files: nDCG@5, and how well confidence is calibrated.

python -m benchmarks.confidence QUERIES.jsonl...
"""

import json
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any

import click
import numpy as np

from stopic.graph.connection import Graph

ASK = (
    "UNWIND $questions AS it CALL (it) {"
    " CALL stopic.recommend(coalesce(it.papers, []), {text: it.text})"
    " YIELD dataset, confidence, fit"
    " RETURN collect(dataset.id) AS ids, collect(confidence) AS confidences, max(fit) AS fit"
    "} RETURN ids, confidences, fit"
)
BINS = 10

Line = dict[str, Any]


def read_lines(file: Path) -> list[Line]:
    return [json.loads(line) for line in file.read_text("utf-8").split("\n") if line]


def answers(graph: Graph, questions: Sequence[Line]) -> list[Line]:
    found = graph.driver.execute_query(ASK, questions=questions, database_=graph.database)
    return [record.data() for record in found.records]


def ndcg(ranked: Sequence[str], relevant: Collection[str], k: int = 5) -> float:
    gains = 1 / np.log2(np.arange(k) + 2)
    found = sum(gain for gain, it in zip(gains, ranked, strict=False) if it in relevant)
    return float(found / gains[: len(relevant)].sum())


def calibration_error(questions: Sequence[Line], given: Sequence[Line], k: int) -> float:
    """The mean gap between confidence and precision, over ten bins of the first k results."""
    gaps, count = np.zeros(BINS), 0
    for question, answer in zip(questions, given, strict=True):
        for it, confidence in zip(answer["ids"][:k], answer["confidences"], strict=False):
            right = it in question["relevant"]
            gaps[min(int(BINS * confidence), BINS - 1)] += confidence - right
            count += 1
    return float(np.abs(gaps).sum() / count)


@click.command()
@click.argument("files", nargs=-1, type=click.Path(exists=True, path_type=Path))
def main(files: tuple[Path, ...]) -> None:
    with Graph.open() as graph:
        for file in files:
            questions = read_lines(file)
            given = answers(graph, questions)
            scores = [ndcg(b["ids"], a["relevant"]) for a, b in zip(questions, given, strict=True)]
            errors = (f"{calibration_error(questions, given, k):.3f} at {k}" for k in (1, 10))
            print(f"{file.name}: nDCG@5 {np.mean(scores):.3f}, calibration error", *errors)


if __name__ == "__main__":
    main()
