"""The rows of a CSV, TSV, JSON Lines, Parquet or xlsx file, with cells as the file stores them."""

import csv
import io
import json
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa

from stopic.corpus.files import check_size, encoding_of, not_text, read_bytes
from stopic.corpus.schema import Schema, column_key
from stopic.errors import InputError
from stopic.progress import track

MAX_CELL_CHARACTERS = 1_000_000
MAX_COLUMNS = 1_000
MAX_NESTING = 100
HEADER_WITHIN_LINES = 100
BATCH_ROWS = 10_000
# The tab is first so that, in a table of one column, a comma is just a comma.
SEPARATORS = "\t,;|"
JSON_SUFFIXES = {".jsonl", ".ndjson", ".json"}

# Numbers stay as they are spelled, so that the id 1706.03760 keeps its zero.
JSON = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=lambda _: None, strict=False)
TOO_DEEP = f"JSON is nested deeper than the limit of {MAX_NESTING} levels. Flatten it."

Row = tuple[int, Sequence[Any]]


def fault(path: Path, line: object, problem: str) -> InputError:
    """An error that names its place. Spreadsheets and Parquet files have rows, not lines."""
    unit = "row" if _suffix(path) in (".xlsx", ".parquet") else "line"
    return InputError(f"{path}, {unit} {line}: {problem}")


def read_cells(path: Path, schema: Schema) -> pd.DataFrame:
    """The file's cells under their column keys, indexed by line. An empty file has no columns."""
    data = read_bytes(path)
    suffix = _suffix(path)
    if not data:
        return pd.DataFrame()
    if suffix == ".parquet":
        return _parquet(path, data, schema)
    if suffix == ".xlsx":
        return _workbook(path, data, schema)
    encoding = encoding_of(data, path)

    def lines() -> Iterator[str]:
        return io.TextIOWrapper(io.BytesIO(data), encoding)

    try:
        if suffix in JSON_SUFFIXES:
            return _json_lines(path, lines(), schema)
        return _delimited(path, lines, schema)
    except UnicodeDecodeError as error:
        raise not_text(path, error) from error


def _suffix(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


def _delimited(path: Path, lines: Callable[[], Iterator[str]], schema: Schema) -> pd.DataFrame:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CELL_CHARACTERS))
    if all(line.isspace() for line in lines()):
        return pd.DataFrame()
    top = [line[:MAX_CELL_CHARACTERS] for line in islice(lines(), HEADER_WITHIN_LINES)]
    declared = top[0].strip('"\n').lower()
    separators = declared[4] if len(declared) == 5 and declared[:4] == "sep=" else SEPARATORS
    line, separator, header = max(
        (
            (line, separator, next(csv.reader([text], delimiter=separator, skipinitialspace=True)))
            for line, text in enumerate(top, 1)
            for separator in separators
        ),
        key=lambda candidate: _likeness(candidate[2], schema),
    )
    keys = _keys(path, line, header, schema)

    def rows(quoting: Any) -> Iterator[Row]:
        body = islice(lines(), line, None)
        reader = csv.reader(
            body, delimiter=separator, quoting=quoting, skipinitialspace=True, strict=True
        )
        start = line + 1
        try:
            for row in reader:
                yield start, row
                start = line + reader.line_num + 1
        except csv.Error as error:
            raise fault(path, start, _quoting_problem(error)) from error

    try:
        return _grid(path, keys, rows(csv.QUOTE_MINIMAL))
    except InputError as error:
        if separator != "\t" or not isinstance(error.__cause__, csv.Error):
            raise
        # Spreadsheets quote TSV as they do CSV, but in plain TSV a quote is a character.
        return _grid(path, keys, rows(csv.QUOTE_NONE))


def _quoting_problem(error: csv.Error) -> str:
    if "field limit" in str(error):
        return (
            f"a cell is longer than the limit of {MAX_CELL_CHARACTERS:,} characters, "
            "or a quote is never closed. Shorten the cell, or close the quote."
        )
    return (
        "a quote opens a cell and is not closed at the cell's end. "
        'Close it, and write a quote inside a quoted cell as "".'
    )


def _workbook(path: Path, data: bytes, schema: Schema) -> pd.DataFrame:
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            check_size(path, sum(member.file_size for member in archive.infolist()))
        # openpyxl warns of styles and extensions that it drops; only values are read here.
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            return _sheet_with_header(path, book.worksheets, schema)
    except InputError:
        raise
    except Exception as error:  # openpyxl passes on whatever zipfile or its XML parser raises
        raise InputError(
            f"{path} cannot be read as a workbook ({error}). Save it again as .xlsx or CSV."
        ) from error


def _sheet_with_header(path: Path, sheets: list[Any], schema: Schema) -> pd.DataFrame:
    headers = []
    for sheet in sheets:
        sheet.reset_dimensions()  # some writers state a wrong size, which would cut rows off
        top = enumerate(islice(sheet.values, HEADER_WITHIN_LINES), 1)
        line, header = max(top, key=lambda row: _likeness(row[1], schema), default=(1, ()))
        headers.append((_likeness(header, schema), sheet, line, header))
    fitting = [sheet.title for likeness, sheet, _, _ in headers if likeness[0]]
    if len(fitting) > 1:
        raise InputError(f"{path} has this table on the sheets {fitting}. Keep it on one.")
    _, sheet, line, header = max(headers, key=lambda candidate: candidate[0])
    keys = _keys(path, line, header, schema)

    def cells(row: Sequence[Any]) -> list[Any]:
        # A sheet stores no empty cells at a row's end, and spells a carriage return this way.
        stored = [cell.replace("_x000D_", "") if isinstance(cell, str) else cell for cell in row]
        return stored + [None] * (len(keys) - len(row))

    return _grid(path, keys, islice(enumerate(map(cells, sheet.values), 1), line, None))


def _parquet(path: Path, data: bytes, schema: Schema) -> pd.DataFrame:
    import pyarrow.parquet as pq

    frames, size, line = [], 0, 1
    try:
        file = pq.ParquetFile(pa.BufferReader(data))
        groups = map(file.metadata.row_group, range(file.num_row_groups))
        check_size(path, sum(group.total_byte_size for group in groups))
        keys = _keys(path, 1, file.schema_arrow.names, schema)
        for batch in track(file.iter_batches(BATCH_ROWS), f"Reading {path.name}, batches"):
            size += batch.nbytes  # a repeated value is stored once, and unpacks many times
            check_size(path, size)
            columns = zip(keys, (column.to_pylist() for column in batch.columns), strict=False)
            frames.append(_frame(range(line, line + len(batch)), columns))
            line += len(batch)
    except (pa.ArrowException, OSError, ValueError, OverflowError) as error:
        raise InputError(f"{path} cannot be read as Parquet ({error}). Write it again.") from error
    return pd.concat(frames) if frames else pd.DataFrame()


def _json_lines(path: Path, lines: Iterator[str], schema: Schema) -> pd.DataFrame:
    numbered = ((line, text) for line, text in enumerate(lines, 1) if not text.isspace())
    frames = []
    keys: dict[str, None] = {}
    for batch in _batches(path, numbered):
        records = [_record(path, line, text) for line, text in batch]
        if any(name != column_key(name) for name in set(chain.from_iterable(records))):
            records = [_rekeyed(path, n, r) for (n, _), r in zip(batch, records, strict=True)]
        keys |= dict.fromkeys(chain.from_iterable(records))
        _check_width(path, batch[-1][0], len(keys))
        columns = ((key, [record.get(key) for record in records]) for key in keys)
        frames.append(_frame([line for line, _ in batch], columns))
    if not frames:
        return pd.DataFrame()
    _keys(path, frames[0].index[0], list(keys), schema)
    return pd.concat(frames)


def _record(path: Path, line: int, text: str) -> dict[str, Any]:
    advice = "Write one JSON object a line, as `jq -c '.[]'` does for an array."
    try:
        record = JSON.decode(text.lstrip("\ufeff"))
    except json.JSONDecodeError as error:
        raise fault(path, line, f"this is not JSON ({error.msg}). {advice}") from error
    except RecursionError as error:
        raise fault(path, line, TOO_DEEP) from error
    if not isinstance(record, dict):
        raise fault(path, line, f"this is not a JSON object. {advice}")
    if text.count("[") + text.count("{") > MAX_NESTING and _nests_too_deep(record):
        raise fault(path, line, TOO_DEEP)
    return record


def _rekeyed(path: Path, line: int, record: dict[str, Any]) -> dict[str, Any]:
    cells = {column_key(name): value for name, value in record.items()}
    if len(cells) < len(record):
        raise fault(path, line, "two keys differ only in case or spacing. Rename one.")
    return cells


def _nests_too_deep(value: object, depth: int = 1) -> bool:
    if not isinstance(value, dict | list):
        return False
    items = value.values() if isinstance(value, dict) else value
    return depth > MAX_NESTING or any(_nests_too_deep(item, depth + 1) for item in items)


def _likeness(row: Sequence[Any], schema: Schema) -> tuple[bool, int, int]:
    """How much a row looks like the header. Of equals the first is taken, so no row is lost.

    Best is a row with every required column, then one with many known columns, and last, for the
    error to show, one that is more than a title.
    """
    keys = [column_key(cell) for cell in row[:MAX_COLUMNS] if isinstance(cell, str) and cell]
    found = schema.find(keys)
    if schema.required and set(schema.required) <= set(found):
        return True, 0, 0
    return False, len(found), 0 if found else min(len(keys), 2)


def _keys(path: Path, line: int, header: Sequence[Any], schema: Schema) -> list[str]:
    """The header's column keys, up to its last named column."""
    keys = [column_key("" if cell is None else str(cell)) for cell in header]
    while keys and not keys[-1]:
        keys.pop()
    _check_width(path, line, len(keys))
    found = schema.find(keys)
    missing = [column for column in schema.required if column not in found]
    if missing or not found:
        wanted = " and no ".join(map(repr, missing)) or " or ".join(map(repr, schema.columns))
        seen = ", ".join(repr(key[:40]) for key in keys[:20]) or "none"
        raise fault(
            path, line, f"there is no column {wanted}; the columns are {seen}. Add or rename it."
        )
    for position, key in enumerate(keys):
        if key and key in keys[:position]:
            if key in found.values():
                raise fault(path, line, f"two columns are named {key!r}. Rename or remove one.")
            keys[position] = f"{key}_{position + 1}"
    return keys


def _check_width(path: Path, line: int, width: int) -> None:
    if width > MAX_COLUMNS:
        raise fault(path, line, f"the table is past the limit of {MAX_COLUMNS:,} columns.")


def _grid(path: Path, keys: list[str], rows: Iterator[Row]) -> pd.DataFrame:
    """The rows under a header, each checked to be as wide as it."""

    def fits(line: int, row: Sequence[Any]) -> bool:
        filled = [n for n, cell in enumerate(row, 1) if cell is not None and str(cell).strip()]
        if filled and not filled[-1] <= len(keys) <= len(row):
            raise fault(
                path,
                line,
                f"the header has {len(keys)} columns, and this row has {len(row)}. "
                "Give it a cell for each, and quote a cell that holds a separator or a line break.",
            )
        return bool(filled)

    width = len(keys)
    frames = []
    for batch in _batches(path, (row for row in rows if len(row[1]) == width or fits(*row))):
        lines, cells = zip(*batch, strict=True)
        frames.append(_frame(lines, zip(keys, zip(*cells, strict=False), strict=False)))
    return pd.concat(frames) if frames else pd.DataFrame()


def _batches(path: Path, rows: Iterator[Any]) -> Iterator[list[Any]]:
    rows = track(rows, f"Reading {path.name}, rows")
    return iter(lambda: list(islice(rows, BATCH_ROWS)), [])


def _frame(lines: Sequence[int], columns: Iterable[tuple[str, Sequence[Any]]]) -> pd.DataFrame:
    """One batch. Text moves into Arrow at once, at a fraction of the memory of Python strings."""

    def column(cells: Sequence[Any]) -> pd.Series:
        try:
            return pd.Series(pa.array(cells, pa.large_string()), dtype="str")
        except (pa.ArrowException, UnicodeError):
            return pd.Series(cells, dtype=object)

    frame = pd.DataFrame({key: column(cells) for key, cells in columns}, index=range(len(lines)))
    return frame.set_axis(pd.Index(lines, dtype="int64"))
