"""Many texts as runs of numbered words, with no Python object for each."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from typing import Self, TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array, vstack

from stopic.execution.progress import track
from stopic.execution.workers import workers
from stopic.text.words import tokens, word_of

T = TypeVar("T")
TEXTS_A_BLOCK = 10_000


@dataclass(frozen=True, eq=False)
class Runs:
    """A block of texts. Text `rows[i]` has the word `words[columns[i]]`, in reading order."""

    size: int
    words: list[str]
    rows: np.ndarray
    columns: np.ndarray

    @classmethod
    def of(cls, texts: Sequence[str]) -> Self:
        """Python reads each distinct piece between two spaces once; Arrow does the rest."""
        split = pc.ascii_split_whitespace(pa.array(texts, pa.large_string()))
        pieces = split.flatten().dictionary_encode()
        read = pa.array(map(_words_of, pieces.dictionary.to_pylist()), pa.list_(pa.string()))
        words = read.flatten().dictionary_encode()
        runs = pa.ListArray.from_arrays(read.offsets, words.indices).take(pieces.indices)
        rows = np.array(split.value_parent_indices().take(runs.value_parent_indices()), np.int32)
        return cls(len(texts), words.dictionary.to_pylist(), rows, np.array(runs.flatten()))

    def among(self, words: list[str], numbers: Mapping[str, int]) -> Self:
        """With the numbers of other `words`, and without the words that are not among them."""
        renumbered = np.array([numbers.get(word, -1) for word in self.words], np.int32)
        columns = renumbered[self.columns]
        return type(self)(self.size, words, self.rows[columns >= 0], columns[columns >= 0])

    def counts(self) -> csr_array:
        return counted(self.rows, self.columns, (self.size, len(self.words)))


@lru_cache(maxsize=1 << 18)
def _words_of(piece: str) -> tuple[str, ...]:
    return tuple(filter(None, map(word_of, tokens(piece))))


def read_runs(texts: Iterable[str]) -> tuple[list[str], list[Runs]]:
    """The texts' words, sorted, and the texts in blocks."""
    read = workers().map(Runs.of, in_blocks(texts, TEXTS_A_BLOCK))
    blocks = list(track(read, f"Reading words, in blocks of {TEXTS_A_BLOCK:,} texts"))
    words = sorted({word for block in blocks for word in block.words})
    return words, renumbered(blocks, words)


def renumbered(blocks: list[Runs], words: list[str]) -> list[Runs]:
    """The blocks, changed in place to have just these words."""
    numbers = {word: number for number, word in enumerate(words)}
    for position, block in enumerate(blocks):
        blocks[position] = block.among(words, numbers)
    return blocks


def count_texts(texts: Iterable[str]) -> tuple[list[str], csr_array]:
    """The texts' words, sorted, and how often each text has each."""
    words, blocks = read_runs(texts)
    return words, stacked([block.counts() for block in blocks], len(words))


def counted(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> csr_array:
    places = rows.astype(np.int32), columns.astype(np.int32)
    return csr_array((np.ones(len(rows), np.float32), places), shape=shape)


def stacked(blocks: Sequence[csr_array], width: int) -> csr_array:
    return vstack([csr_array((0, width), dtype=np.float32), *blocks], format="csr")


def in_blocks(items: Iterable[T], size: int) -> Iterator[list[T]]:
    left = iter(items)
    while block := list(islice(left, size)):
        yield block
