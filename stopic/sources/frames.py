"""Between the corpus's data frames and plain rows."""

from typing import Any

import pandas as pd

from stopic.corpus.schema import Schema


def as_rows(table: pd.DataFrame) -> list[dict[str, Any]]:
    """The rows, with None for an empty cell."""
    cells = table.astype(object).where(table.notna(), None)
    names = list(table.columns)
    return [dict(zip(names, row, strict=True)) for row in cells.itertuples(index=False, name=None)]


def as_table(rows: list[dict[str, Any]], schema: Schema, columns: list[str]) -> pd.DataFrame:
    """A table with `columns` first, then any others that the rows have."""
    table = {}
    for name in dict.fromkeys([*columns, *(name for row in rows for name in row)]):
        if name in schema.lists:
            table[name] = pd.Series([row.get(name) or [] for row in rows], dtype=object)
        else:
            cells = [row.get(name) or None for row in rows]
            table[name] = pd.Series(cells, dtype="Int64" if name in schema.years else "str")
    return pd.DataFrame(table)
