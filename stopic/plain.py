"""Answers in plain Cypher, for a server without the plugin: Eq. 20, for papers."""

from typing import Any

from stopic.errors import DatabaseError, NotTrainedError, QuestionError
from stopic.graph.connection import Graph, Row

INSTALL = "`stopic plugin` gives the jar to install there."
NOTE = (
    "This server has no stopic plugin, so plain Cypher answered, by method 'stopic' and from "
    f"the placed papers alone. {INSTALL}"
)
MOST_RESULTS = 1000


def require_model(graph: Graph) -> None:
    if not graph.read("answer/live"):
        raise NotTrainedError(
            "There is no model yet. Run `stopic build CORPUS`, or `stopic train` after ingesting."
        )


def ask(graph: Graph, procedure: str, papers: list[str], options: dict[str, Any]) -> list[Row]:
    """The rows that `answer/PROCEDURE.cypher` would give."""
    require_model(graph)
    served = {"k", "exclude", "novel", "method", *(["entries"] if papers else [])}
    beyond = sorted(options.keys() - served)
    if options.get("method", "stopic") != "stopic":
        beyond.append(f"method {options['method']!r}")
    if beyond:
        raise QuestionError(f"This server has no stopic plugin, which {beyond[0]} needs. {INSTALL}")
    k = options.get("k", 10 if papers else MOST_RESULTS)
    if not 1 <= k <= MOST_RESULTS:
        raise QuestionError(f"The option k must be from 1 to {MOST_RESULTS}, not {k}.")

    rows = graph.read(f"answer/{procedure}_plain", **options | {"papers": papers, "k": k})
    if not rows:
        raise QuestionError(f"The model has nothing to recommend for the papers {papers}.")
    if False in {row.pop("whole") for row in rows}:
        raise DatabaseError(
            "A new model is being copied to the graph. Ask again in a moment, "
            "or run `stopic train` if that was interrupted."
        )
    return [_explained(row) for row in rows] if procedure == "recommend" else rows


def _explained(row: Row) -> Row:
    text = f"near your papers in topics: {', '.join(row.pop('words'))}"
    term = {"signal": "topics", "weight": row["score"], "text": text, "papers": []}
    return row | {"because": [text], "evidence": [term]}
