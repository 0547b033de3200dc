"""The results as Markdown, in their place in the docs."""

from collections.abc import Sequence
from pathlib import Path

from benchmarks.rivals import results
from benchmarks.rivals.questions import COLUMNS, CORPORA
from benchmarks.rivals.rival import Rival

START, END = "<!-- results: start -->", "<!-- results: end -->"


def render(rivals: Sequence[Rival], cache: Path) -> str:
    return "\n\n".join(_corpus_table(corpus, rivals, cache) for corpus in CORPORA)


def insert(tables: str, page: Path) -> None:
    before, rest = page.read_text("utf-8").split(START)
    _, after = rest.split(END)
    page.write_text(f"{before}{START}\n\n{tables}\n\n{END}{after}", "utf-8")


def _corpus_table(corpus: str, rivals: Sequence[Rival], cache: Path) -> str:
    rows = {rival.name: results.load(cache, corpus, rival.name) for rival in rivals}
    columns = [[f"`{corpus}`", "---", *rows, "*Year*", "*Questions*", "*Largest standard error*"]]
    for column in (column for column in COLUMNS if column.corpus == corpus):
        found = {name: row[column.kind] for name, row in rows.items() if column.kind in row}
        figures = {name: _figure(result.value) for name, result in found.items()}
        best = max(figures.values(), key=float, default=None)
        cells = [column.kind, "--:"]
        for rival in rivals:
            cell = figures.get(rival.name, "not run" if column.kind in rival.kinds else "")
            cells.append(f"**{cell}**" if cell == best else cell)
        questions = max((result.questions for result in found.values()), default=0)
        error = max((result.error for result in found.values()), default=0)
        notes = [f"{questions:,}", _figure(error)] if found else ["", ""]
        columns.append([*cells, str(column.year), *notes])
    return "\n".join(f"| {' | '.join(row)} |" for row in zip(*columns, strict=True))


def _figure(value: float) -> str:
    return f"{value:.3f}".removeprefix("0")
