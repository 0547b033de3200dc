"""A plain list: an id, a link, a title or a formatted reference on each line."""

import re

from stopic.asks.entries import Entry, Reading, parse_ask
from stopic.corpus import identifiers

MARKER = re.compile(r"\s*(?:[-*•·–]\s+(?:\[[ xX]\]\s+)?|\[\d{1,5}\]\s*|\(?\d{1,4}[.)]\s+)")
HEADING = re.compile(
    r"#.*|(?:references|bibliography|reading list|papers?|titles?|ids?|dois?|arxiv|urls?):?|\W*",
    re.IGNORECASE,
)


def read(name: str, text: str) -> Reading:
    reading = Reading()
    for number, line in _items(text):
        for entry in _entries(line):
            reading.add(entry, f"{name}, line {number}")
    return reading


def _items(text: str) -> list[tuple[int, str]]:
    """Each item and its line. An item with a marker goes on in the indented lines below it."""
    items: list[tuple[int, list[str]]] = []
    open_item = False
    for number, line in enumerate(text.split("\n"), 1):
        marker = MARKER.match(line)
        if HEADING.fullmatch(line.strip()):
            open_item = False
        elif open_item and not marker and line[0].isspace():
            items[-1][1].append(line)
        else:
            items.append((number, [line[marker.end() if marker else 0 :]]))
            open_item = bool(marker)
    return [(number, " ".join(lines)) for number, lines in items if "".join(lines).strip()]


def _entries(line: str) -> list[Entry]:
    """One entry, unless the line is nothing but identifiers."""
    words = re.split(r"[,;]?\s+|[,;](?=10\.\d|\d{4}\.\d|http)", line.strip().rstrip(",;"))
    words = [word.strip("\"'") for word in words]
    if all(identifiers.doi(word) or identifiers.arxiv(word) for word in words):
        return [parse_ask(word) for word in words]
    return [parse_ask(line)]
