"""The sources of the Neo4j plugin, and the tables that it shares with Python."""

import json
from functools import cache
from pathlib import Path
from typing import Any

_RESOURCES = Path(__file__).parent / "src" / "main" / "resources" / "stopic"


@cache
def table(name: str) -> dict[str, Any]:
    """`options` declares the procedures' options, and `rules` the numbers that read a text."""
    return dict(json.loads((_RESOURCES / f"{name}.json").read_text("utf-8")))


def options_of(procedure: str) -> dict[str, dict[str, Any]]:
    """Each option's `type` and `about`, and any `default`, `choices`, `least` and `most`."""
    declared = table("options")
    own = declared["procedures"][procedure]
    return {name: declared["options"][name] | changes for name, changes in own.items()}
