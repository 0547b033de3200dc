"""RIS, as reference managers and search services export it."""

import re

import rispy

from stopic.asks.entries import Reading, from_fields

# Editors and mail programs change a tag's hyphen and the spaces around it.
TAG = re.compile(r"(?m)^[ \t]*([A-Z][A-Z0-9])[ \t]{1,2}[-–—](?:[ \t]+|$)")
TITLES = ["TI", "T1", "CT", "BT"]
ABSTRACTS = ["AB", "N2"]
DATES = ["PY", "Y1", "DA"]
IDENTIFYING = ["DO", "DI", "UR", "L1", "L2", "L3", "M3", "AN", "JO", "JF", "T2", "VL"]


def read(name: str, text: str) -> Reading:
    text = TAG.sub(r"\1  - ", text)
    reading, line = Reading(), 1
    # A record at a time, for its line, and so that one that lacks TY or ER spoils no other.
    for record in re.split(r"(?m)^(?=TY  - )|(?<=^ER  - )", text):
        first = TAG.search(record)
        if first:
            where = f"{name}, line {line + record.count(chr(10), 0, first.start())}"
            fields = _fields(record[first.start() :])
            entry = from_fields(
                _first(fields, TITLES),
                _first(fields, ABSTRACTS),
                _first(fields, DATES),
                [value for tag in IDENTIFYING for value in fields.get(tag, [])],
            )
            reading.add(entry, where)
        line += record.count("\n")
    return reading


def _fields(record: str) -> dict[str, list[str]]:
    tags = ["TY", *TITLES, *ABSTRACTS, *DATES, *IDENTIFYING]
    parsed: dict[str, list[str]] = rispy.loads(
        f"TY  - GEN\n{record}\nER  - ",
        mapping={tag: tag for tag in tags} | {"TY": "type"},
        list_tags=tags[1:],
        delimiter_tags_mapping={"": ""},
        skip_unknown_tags=True,
    )[0]
    return parsed


def _first(fields: dict[str, list[str]], tags: list[str]) -> str:
    return next(filter(str.strip, (" ".join(fields.get(tag, [])) for tag in tags)), "")
