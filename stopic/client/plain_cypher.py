"""Answers in plain Cypher, for a server without the plugin: Eq. 20, for papers."""

from typing import Any

from stopic.client.options import MOST_RESULTS
from stopic.errors import DatabaseError, NotTrainedError, QuestionError
from stopic.graph.connection import Graph, MissingProcedureError, Row
from stopic.graph.plugins import plugin_advice, server_version

WITHOUT_PLUGIN = ("recommend", "topics")
SURE_NAME = 3
"""The most `doubt` (see `answer/datasets_plain.cypher`) at which a name is taken for a dataset."""


def require_model(graph: Graph) -> None:
    if not graph.read("answer/live"):
        raise NotTrainedError(
            "There is no model yet. Run `stopic build CORPUS`, or `stopic train` after ingesting."
        )


def note(graph: Graph) -> str:
    how = "so plain Cypher answered, by method 'stopic' and from the corpus's papers alone"
    return _no_plugin(graph, how)


def needs_plugin(graph: Graph, procedure: str) -> MissingProcedureError:
    return MissingProcedureError(_no_plugin(graph, f"which `{procedure}` needs"))


def dataset(graph: Graph, asked: str) -> str:
    """The id of the dataset that is called just this. The plugin forgives more spellings."""
    require_model(graph)
    found = graph.read("answer/datasets_plain", asked=asked, name=asked.strip().lower())
    best = [row["id"] for row in found if row["doubt"] == found[0]["doubt"] <= SURE_NAME]
    if len(best) == 1:
        return str(best[0])
    near = ", ".join(row["id"] for row in found)
    advice = f"Did you mean one of: {near}?" if near else "Give its id, name or alias."
    raise QuestionError(f"No single dataset is called {asked!r}. {advice}")


def ask(graph: Graph, procedure: str, papers: list[str], options: dict[str, Any]) -> list[Row]:
    """The rows that `answer/PROCEDURE.cypher` would give."""
    if procedure not in WITHOUT_PLUGIN:
        raise needs_plugin(graph, procedure)
    require_model(graph)
    served = {"k", "exclude", "novel", "method", *(["entries"] if papers else [])}
    beyond = sorted(options.keys() - served)
    if options.get("method", "stopic") != "stopic":
        beyond.append(f"method {options['method']!r}")
    if beyond:
        raise QuestionError(_no_plugin(graph, f"which {beyond[0]} needs"))
    k = options.get("k", 10 if papers else MOST_RESULTS)
    if not 1 <= k <= MOST_RESULTS:
        raise QuestionError(f"The option k must be from 1 to {MOST_RESULTS}, not {k}.")

    asked = {"exclude": [], "novel": False} | options | {"papers": papers, "k": k}
    rows = graph.read(f"answer/{procedure}_plain", **asked)
    if not rows:
        raise QuestionError(f"The model has nothing to recommend for the papers {papers}.")
    if False in {row.pop("whole") for row in rows}:
        raise DatabaseError(
            "A new model is being copied to the graph. Ask again in a moment, "
            "or run `stopic train` if that was interrupted."
        )
    return [_explained(row) for row in rows] if procedure == "recommend" else rows


def _no_plugin(graph: Graph, consequence: str) -> str:
    advice = plugin_advice(server_version(graph), graph.address.is_external)
    return f"This server has no stopic plugin, {consequence}. {advice}"


def _explained(row: Row) -> Row:
    text = f"near your papers in topics: {', '.join(row.pop('words'))}"
    term = {"signal": "topics", "weight": row["score"], "text": text, "papers": []}
    return row | {"because": [text], "evidence": [term]}
