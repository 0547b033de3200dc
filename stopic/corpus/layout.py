"""Which file of a folder is which table."""

import logging
import re
import shutil
import tempfile
from pathlib import Path

from stopic.corpus.schema import SCHEMAS
from stopic.errors import InputError

log = logging.getLogger(__name__)

TABLE_FILE = re.compile(r"(.+)\.(csv|tsv|tab|txt|jsonl|ndjson|json|parquet|xlsx)(?:\.gz)?")
OTHER_SHEETS = (".xls", ".ods", ".numbers")


def table_files(folder: Path) -> dict[str, Path]:
    """The file of each table that `folder` has."""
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


def replace_tables(folder: Path, new: list[Path]) -> None:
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


def _table_of(path: Path) -> str | None:
    match = TABLE_FILE.fullmatch(path.name.lower())
    return match[1] if match and match[1] in SCHEMAS else None


def _looks_like_table(name: str) -> bool:
    match = TABLE_FILE.fullmatch(name)
    tabular = match is not None and match[2] not in ("txt", "json")
    return tabular or name.endswith(OTHER_SHEETS) or name.partition(".")[0] in SCHEMAS
