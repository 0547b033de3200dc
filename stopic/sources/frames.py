"""Between the corpus's data frames and plain rows."""

from itertools import accumulate
from typing import Any

import pandas as pd

from stopic.corpus.grid import MAX_CELL_CHARACTERS
from stopic.corpus.schema import Schema


def as_rows(table: pd.DataFrame) -> list[dict[str, Any]]:
    """The rows, with None for an empty cell."""
    cells = table.astype(object).where(table.notna(), None)
    names = list(table.columns)
    return [dict(zip(names, row, strict=True)) for row in cells.itertuples(index=False, name=None)]


def as_table(rows: list[dict[str, Any]], schema: Schema, columns: list[str]) -> pd.DataFrame:
    """A table with `columns` first, then any others that the rows have.

    A cell is cut to the length that a corpus allows, so that the corpus can be read again.
    """
    table = {}
    for name in dict.fromkeys([*columns, *(name for row in rows for name in row)]):
        if name in schema.lists:
            table[name] = pd.Series(
                [_fitted_list(row.get(name) or []) for row in rows], dtype=object
            )
        elif name in schema.years:
            table[name] = pd.Series([row.get(name) for row in rows], dtype="Int64")
        else:
            cells = [(row.get(name) or "")[:MAX_CELL_CHARACTERS] or None for row in rows]
            table[name] = pd.Series(cells, dtype="str")
    return pd.DataFrame(table)


def _fitted_list(texts: list[str]) -> list[str]:
    ends = accumulate(map(len, texts))
    return [text for text, end in zip(texts, ends, strict=True) if end <= MAX_CELL_CHARACTERS]
