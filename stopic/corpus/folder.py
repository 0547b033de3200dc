"""A corpus: five tables, read from a folder and written to one."""

import json
import logging
import os
import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

import pandas as pd

from stopic.corpus.formats import fault
from stopic.corpus.schema import SCHEMAS
from stopic.corpus.tables import empty_table, read_table
from stopic.errors import InputError
from stopic.progress import track

log = logging.getLogger(__name__)

TABLE_FILE = re.compile(r"(.+)\.(csv|tsv|tab|txt|jsonl|ndjson|json|parquet|xlsx)(?:\.gz)?")
NUMBER = re.compile(r"\d+(?:\.\d+)?")
LINKS = [
    ("citations", "citing", "papers"),
    ("citations", "cited", "papers"),
    ("usages", "paper", "papers"),
    ("usages", "dataset", "datasets"),
]
OTHER_SHEETS = (".xls", ".ods", ".numbers")


@dataclass(frozen=True, eq=False)
class Corpus:
    """Papers, datasets and their links. A link may name an id that no row has."""

    papers: pd.DataFrame
    datasets: pd.DataFrame
    citations: pd.DataFrame
    usages: pd.DataFrame
    contexts: pd.DataFrame

    def before(self, year: int) -> "Corpus":
        """The corpus as it stood when `year` began, with no trace of later papers."""
        years = self.papers["year"]
        if years.isna().all():
            raise InputError(
                f"No paper has a year, so the corpus cannot be cut before {year}. "
                "Add a 'year' column to the papers."
            )
        late = years.ge(year).fillna(False)
        if late.all():
            raise InputError(
                f"No paper is from before {year}; the earliest is from {years.min()}. "
                "Choose a later year."
            )
        if undated := years.isna().sum():
            log.warning("Papers with no year are kept as earlier than %d (%d)", year, undated)

        gone = self.papers["id"][late]
        citations = self.citations[~self.citations[["citing", "cited"]].isin([*gone]).any(axis=1)]
        usages = self.usages[~self.usages["paper"].isin(gone)]
        contexts = self.contexts[~self.contexts["citing"].isin(gone)]
        unnamed = set(gone)
        cited = [[paper for paper in ids if paper not in unnamed] for ids in contexts["cited"]]

        new = self.datasets["year"].ge(year).fillna(False)
        datasets = self.datasets[~new | self.datasets["id"].isin(usages["dataset"])]
        introducers = datasets["introduced_by"]
        datasets = datasets.assign(introduced_by=introducers.mask(introducers.isin(gone)))
        return _renumbered(
            self.papers[~late], datasets, citations, usages, _citing(contexts, cited)
        )


def read_corpus(folder: str | Path) -> Corpus:
    """The corpus in `folder`. The first fault in it is raised, named by file and line."""
    folder = Path(folder)
    files = _table_files(folder)
    tables = {name: empty_table(schema) for name, schema in SCHEMAS.items()}
    for name, path in files.items():
        tables[name] = _distinct(path, name, read_table(path, SCHEMAS[name]))
    papers, datasets, citations, usages, contexts = tables.values()
    if papers.empty:
        raise InputError(f"{files['papers']} has no papers. Add a row with an id and a title.")
    for name, column, target in LINKS:
        if name in files:
            _warn_of_lost_zeros(files[name], tables[name][column], tables[target]["id"])

    if (loops := citations["citing"] == citations["cited"]).any():
        log.warning("%s: self-citations are left out (%d)", files["citations"], loops.sum())
    pairs = zip(contexts["citing"].tolist(), contexts["cited"], strict=True)
    cited = [[paper for paper in ids if paper != citing] for citing, ids in pairs]
    if lost := contexts["cited"].map(len).sum() - sum(map(len, cited)):
        log.warning("%s: self-citations are left out (%d)", files["contexts"], lost)
    return _renumbered(papers, datasets, citations[~loops], usages, _citing(contexts, cited))


def write_corpus(corpus: Corpus, folder: str | Path) -> None:
    """Make `corpus` the tables of `folder`, as JSON Lines. Its other files stay as they are.

    Not CSV, because a spreadsheet would round its ids and run a title that starts with `=`.
    """
    folder = Path(folder)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".new-", dir=folder) as staging:
            for name in SCHEMAS:
                table = getattr(corpus, name)
                if len(table) or name == "papers":
                    _write_table(table, Path(staging, f"{name}.jsonl"))
            _replace_tables(folder, sorted(Path(staging).iterdir()))
    except OSError as error:
        raise InputError(
            f"The corpus cannot be written to {folder}: {error.strerror}. Choose another folder."
        ) from error


def _table_of(path: Path) -> str | None:
    match = TABLE_FILE.fullmatch(path.name.lower())
    return match[1] if match and match[1] in SCHEMAS else None


def _table_files(folder: Path) -> dict[str, Path]:
    try:
        # Hidden files, and Excel's locks on open workbooks, are not the curator's.
        paths = sorted(path for path in folder.iterdir() if not path.name.startswith((".", "~$")))
    except OSError as error:
        raise InputError(
            f"{folder} is not a corpus: {error.strerror}. Name a folder that holds a papers table."
        ) from error
    files: dict[str, Path] = {}
    for path in paths:
        if name := _table_of(path):
            if name in files:
                raise InputError(f"{files[name]} and {path} are both the {name} table. Keep one.")
            files[name] = path
        elif _looks_like_table(path.name.lower()):
            log.warning(
                "%s is not read: a table is named %s, and is CSV, TSV, JSON Lines, Parquet or xlsx",
                path,
                ", ".join(SCHEMAS),
            )
    if "papers" not in files:
        raise InputError(
            f"{folder} has no papers table. Add papers.csv (or .tsv, .jsonl, .parquet, .xlsx) "
            "with the columns 'id' and 'title'."
        )
    return {name: files[name] for name in SCHEMAS if name in files}


def _looks_like_table(name: str) -> bool:
    match = TABLE_FILE.fullmatch(name)
    tabular = match is not None and match[2] not in ("txt", "json")
    return tabular or name.endswith(OTHER_SHEETS) or name.partition(".")[0] in SCHEMAS


def _distinct(path: Path, name: str, table: pd.DataFrame) -> pd.DataFrame:
    """The table without repeats. Rows that share an id must be the same in all else."""
    schema = SCHEMAS[name]
    key = ["id"] if "id" in schema.required else list(schema.required)
    suspects = table[table.duplicated([c for c in key if c not in schema.lists], keep=False)]
    suspects = suspects.assign(**{column: suspects[column].map(tuple) for column in schema.lists})
    copies = suspects.duplicated()
    variants = suspects[~copies]
    clashes = variants.index[variants.duplicated(key)]
    if len(clashes) and key == ["id"]:
        rivals = variants[variants["id"] == variants.at[clashes[0], "id"]].head(2)
        differing = ", ".join(map(repr, rivals.columns[rivals.nunique(dropna=False) > 1]))
        raise fault(
            path,
            clashes[0],
            f"the id {rivals['id'].iloc[0]!r} is also on line {rivals.index[0]}, with another "
            f"{differing}. Merge the two rows, or give one a new id.",
        )
    if len(clashes):
        log.warning(
            "%s: a link given again with other details is kept once (%d)", path, len(clashes)
        )
        fullest_first = variants.isna().sum(axis="columns").sort_values(kind="stable").index
        clashes = fullest_first[variants.loc[fullest_first].duplicated(key)]
    return table.drop(suspects.index[copies].union(clashes))


def _warn_of_lost_zeros(path: Path, links: pd.Series, ids: pd.Series) -> None:
    """A table that went through a spreadsheet names 1706.0376 for 1706.03760, and so a stub."""

    def by_value(texts: Iterable[str]) -> Iterator[tuple[Decimal, str]]:
        return ((Decimal(text), text) for text in texts if NUMBER.fullmatch(text))

    unknown = set(links.unique().tolist()).difference(ids.tolist())
    known = dict(by_value(ids.tolist())) if unknown else {}
    if near := sorted((text, known[n]) for n, text in by_value(unknown) if n in known):
        log.warning(
            "%s: unknown ids in %r differ from known ones only in zeros (%d), as %r from %r. "
            "If a spreadsheet changed them, save the column again as text",
            *(path, links.name, len(near), *near[0]),
        )


def _citing(contexts: pd.DataFrame, cited: list[list[str]]) -> pd.DataFrame:
    """The contexts with `cited` in place of their own lists, less those that now cite nothing."""
    lists = pd.Series(cited, index=contexts.index, dtype=object)
    return contexts.assign(cited=lists)[lists.map(len) > 0]


def _renumbered(*tables: pd.DataFrame) -> Corpus:
    return Corpus(*(table.reset_index(drop=True) for table in tables))


def _write_table(table: pd.DataFrame, path: Path) -> None:
    rows = table.astype(object).where(table.notna(), None).itertuples(index=False, name=None)
    names = table.columns.tolist()
    with path.open("w", encoding="utf-8", errors="replace", newline="\n") as file:
        for row in track(rows, f"Writing {path.name}", len(table)):
            record = dict(zip(names, row, strict=True))
            print(json.dumps(record, ensure_ascii=False, default=str), file=file)
        file.flush()
        os.fsync(file.fileno())


def _replace_tables(folder: Path, new: list[Path]) -> None:
    """Move the old tables aside and the new ones in; on any failure, move them all back."""
    old = [path for path in folder.iterdir() if _table_of(path)]
    aside = Path(tempfile.mkdtemp(prefix=".old-", dir=folder))
    moves = [(path, aside / path.name) for path in old] + [(p, folder / p.name) for p in new]
    done = []
    try:
        for source, target in moves:
            source.rename(target)
            done.append((source, target))
    except BaseException:
        for source, target in reversed(done):
            target.rename(source)
        aside.rmdir()
        raise
    shutil.rmtree(aside)
