"""Weighing and cutting sparse matrices, a block of rows at a time where a copy would be large."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array, vstack

ENTRIES_A_BLOCK = 2_000_000


def by_blocks(
    matrix: csr_array, function: Callable[[csr_array], csr_array], entries: int = ENTRIES_A_BLOCK
) -> csr_array:
    """`function(matrix)`, for a function that treats each row by itself."""
    cuts = np.searchsorted(matrix.indptr, range(entries, matrix.nnz, entries))
    bounds = pairwise([0, *cuts, matrix.shape[0]])
    return vstack([function(matrix[start:end]) for start, end in bounds], format="csr")


def holders(counts: csr_array) -> NDArray[np.int64]:
    """How many rows have each column."""
    held = np.zeros(counts.shape[1], np.int64)
    np.add.at(held, counts.indices, 1)
    return held


def inverse_frequency(counts: csr_array) -> NDArray[np.float32]:
    return np.asarray(np.log((1 + counts.shape[0]) / (1 + holders(counts))) + 1, np.float32)


def tf_idf(counts: csr_array, idf: np.ndarray) -> csr_array:
    """Rows of unit length, weighted by (1 + ln count) × idf. `Text.java` weighs a text alike."""

    def weighted(block: csr_array) -> csr_array:
        block = block.astype(np.float32)
        block.data = (1 + np.log(block.data)) * idf[block.indices]
        return unit_rows(block)

    return by_blocks(counts, weighted) if counts.nnz > ENTRIES_A_BLOCK else weighted(counts)


def unit_rows(matrix: csr_array) -> csr_array:
    return scale_rows(matrix, np.sqrt(matrix.power(2).sum(axis=1)))


def scale_rows(matrix: csr_array, divisors: np.ndarray) -> csr_array:
    """Divide each row by its divisor; an empty row stays empty."""
    scaled = matrix.astype(np.float32)
    scaled.data /= np.repeat(divisors, np.diff(matrix.indptr))
    return scaled


def weigh_rows(matrix: csr_array, factors: np.ndarray) -> csr_array:
    return (diags_array(factors.astype(np.float32)) @ matrix).tocsr()


def largest(matrix: csr_array, count: int) -> csr_array:
    """Each row's `count` largest entries. Ties go to the earlier column."""

    def cut(block: csr_array) -> csr_array:
        block = block.sorted_indices()
        for row in np.flatnonzero(np.diff(block.indptr) > count):
            values = block.data[block.indptr[row] : block.indptr[row + 1]]
            least = np.partition(values, -count)[-count]
            values[np.flatnonzero(values == least)[count - np.count_nonzero(values > least) :]] = 0
            values[values < least] = 0
        block.eliminate_zeros()
        return block.copy()  # Lets go of the room that the zeros had.

    return by_blocks(matrix, cut)


def top(scores: NDArray[np.float32], count: int) -> NDArray[np.int64]:
    """The columns of each row's highest scores, best first. Ties go to the earlier."""
    if count >= scores.shape[1]:
        return np.argsort(-scores, axis=1, kind="stable")
    least = np.partition(scores, -count, axis=1)[:, [-count]]
    rows, columns = np.divmod(np.flatnonzero(scores >= least), scores.shape[1])
    ranked = columns[np.lexsort((-scores[rows, columns], rows))]
    firsts = rows.searchsorted(np.arange(len(scores)))
    return np.asarray(ranked[firsts[:, None] + np.arange(count)], np.int64)


def midway(
    by_words: NDArray[np.float32], by_references: NDArray[np.float32]
) -> NDArray[np.float32]:
    """Where new papers lie: at the mean of their two places, or at the one that is not zero.

    `Vectors.mean` places the new papers of a question alike.
    """
    known = by_words.any(axis=1).astype(np.float32) + by_references.any(axis=1)
    return np.asarray((by_words + by_references) / known.clip(min=1)[:, None], np.float32)


def below(rows: int, matrix: csr_array) -> csr_array:
    """The matrix under so many empty rows."""
    return vstack([csr_array((rows, matrix.shape[1]), dtype=matrix.dtype), matrix], format="csr")


def widened(matrix: csr_array, rows: int, columns: int) -> csr_array:
    """The matrix in the top left corner of a larger one."""
    larger = matrix.copy()
    larger.resize(rows, columns)
    return larger
