"""What one stored cell means: a text, a list of texts or a year. ValueError says why not."""

import ast
import datetime
import json
import math
import re
from contextlib import suppress
from decimal import Decimal

# Numbers stay as they are spelled, so that the id 1706.03760 keeps its zero.
JSON = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=lambda _: None, strict=False)

# Past 15 digits a spreadsheet rounds a whole number.
EXACT_BELOW = 10**15
YEAR = r"(?:1[5-9]|2[01])\d\d"
NO_YEAR = {"-", "–", "—", "?", "n.d.", "na", "n/a", "nat", "none", "null", "unknown"}


def as_text(cell: object, is_id: bool = False) -> str | None:
    """The cell as text. An id is refused where storing it may have changed its spelling."""
    if isinstance(cell, str):
        # JSON can spell half of a surrogate pair, which no UTF-8 text can hold.
        return cell if cell.isascii() else re.sub("[\ud800-\udfff]", "\ufffd", cell)
    if cell is None or (isinstance(cell, float) and math.isnan(cell)):
        return None
    if isinstance(cell, float | Decimal) and math.fabs(cell) < EXACT_BELOW and cell == round(cell):
        return str(int(cell))
    if is_id and isinstance(cell, list | dict):
        raise ValueError("is a list or an object, not one id. Give each id a row of its own.")
    if is_id and isinstance(cell, float | Decimal | datetime.date | datetime.time):
        raise ValueError(
            "is stored as a number or a date, which is ambiguous: 1706.0376 may have been "
            "1706.03760. Make the column text, and fill it again from its source."
        )
    if isinstance(cell, list) and not any(isinstance(item, list | dict | tuple) for item in cell):
        return "; ".join(as_list(cell))
    if isinstance(cell, list | dict):
        return as_text(json.dumps(cell, ensure_ascii=False, default=str))
    return cell.decode(errors="replace") if isinstance(cell, bytes) else str(cell)


def as_list(cell: object, is_id: bool = False) -> list[str]:
    """The items of a list, of a list written out as JSON or by pandas, or of text.

    Text is split at `|`, or at `;` if it has none.
    """
    if isinstance(cell, str):
        cell = _written_list(cell.strip(), is_id)
    texts = []
    for item in cell if isinstance(cell, list) else [cell]:
        if isinstance(item, (list, dict)):
            raise ValueError("holds lists or objects. Make it a list of texts.")
        if text := (as_text(item, is_id) or "").replace("\xa0", " ").replace("\0", "").strip():
            texts.append(text)
    return texts


def _written_list(text: str, is_id: bool) -> list[object]:
    if text.startswith("[") and text.endswith("]"):
        with suppress(ValueError, RecursionError):
            return list(JSON.decode(text))
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            # NumPy writes ['a' 'b'], which Python would read as ['ab'].
            return list(ast.literal_eval(re.sub(r"""(?<=['"])\s+(?=['"])""", ", ", text)))
    if "|" in text or ";" not in text:
        return [*text.split("|")]
    # A DOI may hold a semicolon, but no space; and one ends an HTML entity, such as &uuml;.
    return [*text.split("; ")] if is_id else re.findall(r"(?:&#?\w+;|[^;])+", text)


def as_year(text: str) -> int | None:
    """The year in a number (2019.0, 2,019) or in a date that spells it with four digits."""
    if text.lower() in NO_YEAR:
        return None
    number = re.sub(r"^([12])[,.'’\s](\d{3})(?!\d)", r"\1\2", text)
    if whole := re.fullmatch(rf"['+]?({YEAR})(?:[.,]0+|[01]\d[0-3]\d)?", number):
        return int(whole[1])
    years = set(re.findall(rf"(?<!\d){YEAR}(?!\d)", text))
    if len(years) != 1 or re.fullmatch(r"-\d+|\d+[.,]\d+", text):
        raise ValueError("is not one year from 1500 to 2199. Write its four digits, or nothing.")
    return int(years.pop())
