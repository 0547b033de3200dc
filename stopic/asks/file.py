"""A file of a question, from the disk or from a caller's bytes."""

import os
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from stopic.asks.entries import COLOUR
from stopic.corpus.files import check_size, decode, read_bytes

# Room for the whole ACL Anthology as a draft's .bib.
MOST_BYTES = 100 * 2**20


@dataclass(frozen=True)
class File:
    name: str
    data: bytes
    # Without one, no file that this one names is opened.
    path: Path | None = None

    def __post_init__(self) -> None:
        check_size(Path(self.name), len(self.data), MOST_BYTES)

    @classmethod
    def open(cls, path: Path) -> "File":
        return cls(str(path), read_bytes(path, MOST_BYTES), path)

    @property
    def suffix(self) -> str:
        return Path(self.name.lower().removesuffix(".gz")).suffix

    @cached_property
    def text(self) -> str:
        text = decode(self.data, self.name) if self.data else ""
        # Files that were joined end to end have a byte order mark at each seam.
        text = COLOUR.sub("", text).replace("\ufeff", "").replace("\xa0", " ")
        return re.sub(r"\r\r?\n|\r", "\n", text)

    def beside(self, name: str, suffix: str) -> "File | None":
        """The file that this one calls `name`, with or without its suffix, if it is there."""
        if self.path is None:
            return None
        path = self.path.parent / (name if name.lower().endswith(suffix) else name + suffix)
        # Unlike pathlib's, this test takes a name too long for a file as no file.
        return File.open(path) if os.path.isfile(path) else None  # noqa: PTH113
