"""The datasets of a corpus, and which of them a source means."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Any

from stopic.sources.catalog import SETTING, key
from stopic.sources.records import Dataset
from stopic.sources.registry import fill

Row = dict[str, Any]


class Shelf:
    def __init__(self, rows: Iterable[Row] = ()) -> None:
        self.rows = {row["id"]: row for row in rows}
        # Two ids in one source are two datasets, but another source has ids of its own.
        self._earlier = {row["name"]: row for row in reversed(self.rows.values())}
        self._by_name: dict[str, Row] = {}
        self._by_alias: dict[str, Row] = {}
        for row in self.rows.values():
            self._index(row)

    def add(self, dataset: Dataset) -> Row:
        """The dataset's row, made or completed."""
        plain = unicodedata.normalize("NFKC", dataset.name).casefold()
        id_ = dataset.id or "-".join(re.findall(r"[^\W_]+|\++", plain))
        if dataset.id:
            row = self.rows.get(id_) or self._earlier.get(dataset.name)
        else:
            row = self._named(dataset.name) or self.rows.get(id_)
        row = row or self.rows.setdefault(id_, {"id": id_, "name": dataset.name})
        if dataset.columns.get("aliases"):
            aliases = [*(row.get("aliases") or ()), *dataset.columns["aliases"]]
            row["aliases"] = list(dict.fromkeys(aliases))
        fill(row, dataset.columns)
        self._index(row)
        return row

    def _named(self, name: str) -> Row | None:
        """The dataset that a leaderboard such as "CoNLL 2003 (English)" is about."""
        for spelling in key(name), key(SETTING.sub("", name)):
            if row := self._by_name.get(spelling) or self._by_alias.get(spelling):
                return row
        return None

    def _index(self, row: Row) -> None:
        self._by_name.setdefault(key(row["name"]), row)
        for alias in row.get("aliases") or ():
            self._by_alias.setdefault(key(alias), row)
