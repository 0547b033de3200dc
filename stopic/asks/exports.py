"""Tables of works, as Zotero, Scopus, OpenAlex, Google Scholar and others export them."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from stopic.asks.entries import Entry, Reading, from_fields, parse_ask
from stopic.asks.file import File
from stopic.corpus.schema import Schema, column_key
from stopic.errors import InputError

if TYPE_CHECKING:
    import pandas as pd

MOST_BROKEN = 20
NAMING = ("title", "doi", "arxiv", "url", "id")
COLUMNS = Schema(
    optional=(*NAMING, "abstract", "year", "extra"),
    alternatives={
        "title": ("article title", "document title", "paper title", "display name", "ti"),
        "doi": ("ids.doi", "di"),
        "arxiv": ("arxiv id", "eprint"),
        "url": ("link", "articleurl"),
        "id": ("paper",),
        "abstract": ("abstract note", "ab"),
        "year": ("publication year", "py", "date", "publication date"),
        "extra": ("publication", "publication title"),
    },
)
EMPTY = {"na", "n/a", "#n/a", "nan", "null", "none", "-", "[no abstract available]"}


def has_header(text: str) -> bool:
    """Whether one of the first lines is a row of headings, with a title or a DOI among them."""
    for line in text[:100_000].split("\n")[:10]:
        cells = [column_key(cell.strip('" ')) for cell in re.split(r"[,;\t|]", line)]
        if len(cells) > 1 and {"title", "doi"} & COLUMNS.find(cells).keys():
            return True
    return False


def read(file: File) -> Reading:
    from stopic.corpus.cells import as_text

    reading = Reading()
    cells = _cells(file, reading.problems)
    found = COLUMNS.find(cells.columns)
    if len(cells) and not found.keys() & set(NAMING):
        raise InputError(f"{file.name} has no column of titles, DOIs or ids. Add or rename one.")
    for line, *row in cells[list(found.values())].itertuples():
        where = f"{file.name}, line {line}"
        try:
            texts = {
                name: (as_text(cell, is_id=name in ("id", "arxiv")) or "").strip()
                for name, cell in zip(found, row, strict=True)
            }
        except ValueError as error:
            reading.problems.append(f"{where}: the id {error}")
            continue
        filled = {name: text for name, text in texts.items() if text}
        # Files that were joined end to end have a header at each seam.
        repeats_header = all(column_key(text) == found[name] for name, text in filled.items())
        if filled and not repeats_header:
            reading.add(_entry({k: v for k, v in filled.items() if v.lower() not in EMPTY}), where)
        elif not filled and any((as_text(cell) or "").strip() for cell in cells.loc[line]):
            reading.add(None, where)
    return reading


def _cells(file: File, problems: list[str]) -> "pd.DataFrame":
    """The table without its broken lines. The corpus's reader stops at each, and names it."""
    from stopic.corpus.formats import read_cells

    is_workbook = file.data.startswith(b"PK")
    lines = [] if is_workbook else file.text.split("\n")
    with TemporaryDirectory() as folder:
        path = Path(folder, "export.xlsx" if is_workbook else "export.csv")
        while True:
            path.write_bytes(file.data if is_workbook else "\n".join(lines).encode())
            try:
                return read_cells(path, COLUMNS)
            except InputError as error:
                message = str(error).replace(str(path), file.name)
                row = re.search(r", line (\d+): (the header has|a quote opens)", message)
                if not row or is_workbook or len(problems) == MOST_BROKEN:
                    raise InputError(problems[0] if problems else message) from error
                problems.append(message)
                lines[int(row[1]) - 1] = ""


def _entry(row: dict[str, str]) -> Entry | None:
    # Beside a title, an id is as likely the row's number as the corpus's id.
    entry = from_fields(
        row.get("title", ""),
        row.get("abstract", ""),
        row.get("year", ""),
        (row.get(name, "") for name in ("doi", "arxiv", "id", "url", "extra")),
    )
    return entry or (parse_ask(row["id"]) if "id" in row else None)
