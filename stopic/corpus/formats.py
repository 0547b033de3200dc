"""The rows of a CSV, TSV, JSON Lines, Parquet or xlsx file, with cells as the file stores them."""

import csv
import io
import json
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice, product
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa

from stopic.corpus.files import check_size, encoding_of, not_text, read_bytes
from stopic.corpus.grid import (
    BATCH_ROWS,
    MAX_CELL_CHARACTERS,
    Row,
    batch_of,
    batches,
    fault,
    format_suffix,
    header_keys,
    header_likeness,
    joined,
)
from stopic.corpus.schema import Schema, column_key
from stopic.errors import InputError

MAX_NESTING = 100
HEADER_WITHIN_LINES = 100
WRAPPED_HEADER_LINES = 10
# The tab is first so that, in a table of one column, a comma is just a comma.
SEPARATORS = "\t,;|"
JSON_SUFFIXES = {".jsonl", ".ndjson", ".json"}

# Numbers stay as they are spelled, so that the id 1706.03760 keeps its zero.
JSON = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=lambda _: None, strict=False)
TOO_DEEP = f"JSON is nested deeper than the limit of {MAX_NESTING} levels. Flatten it."


def read_cells(path: Path, schema: Schema) -> pd.DataFrame:
    """The file's cells under their column keys, indexed by line. An empty file has no columns."""
    data = read_bytes(path)
    suffix = format_suffix(path)
    if not data:
        return pd.DataFrame()
    if suffix == ".parquet":
        return joined(path, _parquet(path, data, schema))
    if suffix == ".xlsx":
        return _workbook(path, data, schema)
    encoding = encoding_of(data, path)

    def lines() -> Iterator[str]:
        return io.TextIOWrapper(io.BytesIO(data), encoding)

    try:
        if suffix in JSON_SUFFIXES:
            return joined(path, _json_lines(path, lines(), schema))
        return _delimited(path, lines, schema)
    except UnicodeDecodeError as error:
        raise not_text(path, error) from error


def _delimited(path: Path, lines: Callable[[], Iterator[str]], schema: Schema) -> pd.DataFrame:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CELL_CHARACTERS))
    if all(line.isspace() for line in lines()):
        return pd.DataFrame()
    line, separator, header, last = _text_header(lines(), schema)
    keys = header_keys(path, line, header, schema)

    def rows(quoting: Any) -> Iterator[Row]:
        body = islice(lines(), last, None)
        reader = csv.reader(
            body, delimiter=separator, quoting=quoting, skipinitialspace=True, strict=True
        )
        start = last + 1
        try:
            for row in reader:
                yield start, row
                start = last + reader.line_num + 1
        except csv.Error as error:
            raise fault(path, start, _quoting_problem(error)) from error

    try:
        return joined(path, batches(path, keys, rows(csv.QUOTE_MINIMAL)))
    except InputError as error:
        if separator != "\t" or not isinstance(error.__cause__, csv.Error):
            raise
        # Spreadsheets quote TSV as they do CSV, but in plain TSV a quote is a character.
        return joined(path, batches(path, keys, rows(csv.QUOTE_NONE)))


def _text_header(lines: Iterator[str], schema: Schema) -> tuple[int, str, list[str], int]:
    """The header's first line, its separator, its cells and its last line."""
    longest = MAX_CELL_CHARACTERS // WRAPPED_HEADER_LINES
    top = [line[:longest] for line in islice(lines, HEADER_WITHIN_LINES)]
    declared = re.fullmatch(r'"?sep=([^ "])"?\n', top[0], re.IGNORECASE)
    candidates = []
    for above, separator in product(range(len(top)), declared[1] if declared else SEPARATORS):
        window = top[above : above + WRAPPED_HEADER_LINES]
        reader = csv.reader(window, delimiter=separator, skipinitialspace=True)
        candidates.append((above + 1, separator, next(reader), above + reader.line_num))
    return max(candidates, key=lambda candidate: header_likeness(candidate[2], schema))


def _quoting_problem(error: csv.Error) -> str:
    if "field limit" in str(error):
        return (
            f"a cell is longer than the limit of {MAX_CELL_CHARACTERS:,} characters, "
            "or a quote is never closed. Shorten the cell, or close the quote."
        )
    return (
        "a quote opens a cell and is not closed, or is closed before the cell's end. "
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
        line, header = max(top, key=lambda row: header_likeness(row[1], schema), default=(1, ()))
        headers.append((header_likeness(header, schema), sheet, line, header))
    fitting = [sheet.title for likeness, sheet, _, _ in headers if likeness[0]]
    if len(fitting) > 1:
        raise InputError(f"{path} has this table on the sheets {fitting}. Keep it on one.")
    _, sheet, line, header = max(headers, key=lambda candidate: candidate[0])
    keys = header_keys(path, line, header, schema)

    def cells(row: Sequence[Any]) -> list[Any]:
        # A sheet stores no empty cells at a row's end, and spells a carriage return this way.
        stored = [cell.replace("_x000D_", "") if isinstance(cell, str) else cell for cell in row]
        return stored + [None] * (len(keys) - len(row))

    return joined(
        path, batches(path, keys, islice(enumerate(map(cells, sheet.values), 1), line, None))
    )


def _parquet(path: Path, data: bytes, schema: Schema) -> Iterator[pd.DataFrame]:
    import pyarrow.parquet as pq

    size, line = 0, 1
    try:
        file = pq.ParquetFile(pa.BufferReader(data))
        groups = map(file.metadata.row_group, range(file.num_row_groups))
        check_size(path, sum(group.total_byte_size for group in groups))
        keys = header_keys(path, 1, file.schema_arrow.names, schema)
        for batch in file.iter_batches(BATCH_ROWS):
            size += batch.nbytes  # a repeated value is stored once, and unpacks many times
            check_size(path, size)
            columns = {key: batch.column(n).to_pylist() for n, key in enumerate(keys)}
            yield batch_of(range(line, line + len(batch)), columns)
            line += len(batch)
    except (pa.ArrowException, OSError, ValueError, OverflowError) as error:
        raise InputError(f"{path} cannot be read as Parquet ({error}). Write it again.") from error


def _json_lines(path: Path, lines: Iterator[str], schema: Schema) -> Iterator[pd.DataFrame]:
    numbered = ((line, text) for line, text in enumerate(lines, 1) if not text.isspace())
    keys: dict[str, None] = {}
    while batch := dict(islice(numbered, BATCH_ROWS)):
        records = [_record(path, line, text) for line, text in batch.items()]
        names = dict.fromkeys(chain.from_iterable(records))
        if any(name != column_key(name) for name in names):
            records = [_rekeyed(path, *record) for record in zip(batch, records, strict=True)]
        keys |= dict.fromkeys(map(column_key, names))
        header_keys(path, min(batch), list(keys), schema)
        yield batch_of(list(batch), {key: [record.get(key) for record in records] for key in keys})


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
