"""The sources that a corpus was made from, with their licences, as its `.sources.json` has them."""

import json
from pathlib import Path

from stopic.errors import InputError

FILE = ".sources.json"
FIELDS = ("name", "title", "url", "license", "credit")


def read_credits(folder: Path) -> list[dict[str, str]]:
    file = folder / FILE
    if not file.exists():
        return []
    try:
        return [
            {name: str(entry[name]) for name in FIELDS if name == "name" or entry.get(name)}
            for entry in json.loads(file.read_bytes())
        ]
    except (OSError, ValueError, TypeError, KeyError, RecursionError) as error:
        raise InputError(
            f"{file} is not a JSON list of objects with {', '.join(FIELDS)}. Fix it, or delete it."
        ) from error
