"""A snapshot's texts as terms (words and pairs) and as names of datasets.

`Text.java` reads a question by the same rules.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array, hstack

from stopic.corpus.words import as_written, spellings, tokens
from stopic.models.snapshot import Entry, Snapshot

LONGEST_NAME = 7
"""In tokens."""


@dataclass(frozen=True)
class Terms:
    """The snapshot's words, then the pairs of neighbouring words that two papers have."""

    spellings: dict[str, int]
    pairs: csr_array
    """First words by second words. The nth entry is the term after the words, plus n."""
    counts: csr_array
    """Papers by terms. A title counts twice."""

    @classmethod
    def of(cls, snapshot: Snapshot) -> Self:
        texts = zip(snapshot.titles, snapshot.abstracts, strict=True)
        return cls.among(snapshot.words, (f"{title} {title} {rest}" for title, rest in texts))

    @classmethod
    def among(cls, known: Sequence[str], texts: Iterable[str]) -> Self:
        """The terms of any texts, made of the `known` words."""
        width = len(known)
        rows = {word: row for row, word in enumerate(known)}
        spelled = {form: rows[word] for form, word in spellings(known).items()}
        runs = [word_rows(text, spelled) for text in texts]
        words = np.concatenate(runs)
        papers = np.repeat(np.arange(len(runs)), list(map(len, runs)))

        within = papers[1:] == papers[:-1]
        codes, pair = np.unique((words[:-1] * width + words[1:])[within], return_inverse=True)
        by_pair = counted(papers[1:][within], pair, (len(runs), len(codes)))
        shared = np.flatnonzero(np.bincount(by_pair.indices, minlength=len(codes)) > 1)
        return cls(
            spelled,
            counted(codes[shared] // width, codes[shared] % width, (width, width)),
            hstack([counted(papers, words, (len(runs), width)), by_pair[:, shared]], format="csr"),
        )


def word_rows(text: str, spelled: dict[str, int]) -> np.ndarray:
    return np.array([spelled[token] for token in tokens(text) if token in spelled], np.int64)


class Names:
    """The names and aliases of datasets, without case, spaces or punctuation.

    Name n has two forms: 2n where it is written like a plain word ("places"), else 2n + 1.
    """

    def __init__(self, datasets: Sequence[Entry]) -> None:
        named = defaultdict(set)
        for column, entry in enumerate(datasets):
            for name in (entry.name, *entry.aliases):
                named["".join(tokens(name))].add(column)
        named.pop("", None)
        self.keys = sorted(named)
        self.datasets = listed([named[key] for key in self.keys for _ in range(2)], len(datasets))
        """Forms by datasets."""
        self._rows = {key: row for row, key in enumerate(self.keys)}
        self._beginnings = {key[: end + 1] for key in self.keys for end in range(len(key))}

    def find(self, text: str) -> Iterator[int]:
        """The form of the longest name at each place in the text."""
        written = as_written(text)
        start = 0
        while start < len(written):
            run, name, after = "", None, start + 1
            for end in range(start, min(len(written), start + LONGEST_NAME)):
                run += written[end].lower()
                if run not in self._beginnings:
                    break
                if run in self._rows:
                    name, after = run, end + 1
            if name:
                plain = name.isalpha() and name == "".join(written[start:after])
                yield 2 * self._rows[name] + (not plain)
            start = after


def counted(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> csr_array:
    return csr_array((np.ones(len(rows), np.float32), (rows, columns)), shape=shape)


def listed(rows: Sequence[Iterable[int]], width: int) -> csr_array:
    """A matrix with a one in each row's listed columns."""
    columns = [sorted(set(row)) for row in rows]
    flat = np.array([column for row in columns for column in row], np.int64)
    positions = np.repeat(np.arange(len(rows)), np.array(list(map(len, columns)), np.int64))
    return counted(positions, flat, (len(rows), width))
