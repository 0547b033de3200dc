"""What a model learns from: the graph at one moment, up to a cut-off year, as matrices."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Floats = NDArray[np.float32]
Integers = NDArray[np.int64]


@dataclass(frozen=True)
class Entry:
    """A dataset, as the catalogue lists it."""

    id: str
    name: str
    aliases: tuple[str, ...] = ()
    description: str = ""
    year: int | None = None
    introduced_by: str | None = None
    license: str = ""
    modality: str = ""
    link: str = ""

    @property
    def text(self) -> str:
        return ". ".join([self.name, *self.aliases, self.description])


@dataclass(frozen=True, eq=False, repr=False)
class Snapshot:
    """Rows and columns are sorted by id, so nothing depends on the order of ingestion."""

    papers: list[str]
    stubs: list[str]
    datasets: list[Entry]
    words: list[str]
    titles: list[str]
    abstracts: list[str]
    """Each with the paper's keywords."""
    years: Floats
    """Each paper's year, or NaN."""
    contains: csr_array
    """Counts, papers by words."""
    describes: csr_array
    """Counts, datasets by the words of their names and descriptions."""
    cites: csr_array
    """Papers by works: the papers, then the stubs."""
    uses: csr_array
    """Papers by datasets."""

    @property
    def works(self) -> list[str]:
        return self.papers + self.stubs

    @property
    def latest_year(self) -> int | None:
        return None if np.isnan(self.years).all() else int(np.nanmax(self.years))

    @cached_property
    def introducers(self) -> Integers:
        """For each dataset, the work that introduced it, or -1."""
        rows: dict[str | None, int] = {work: row for row, work in enumerate(self.works)}
        return np.array([rows.get(entry.introduced_by, -1) for entry in self.datasets], np.int64)

    @cached_property
    def idf(self) -> Floats:
        return inverse_frequency(self.contains)

    def recency(self, half_life: float) -> Floats:
        """A weight for each paper: 1 in the latest year. One with no year is of median age."""
        dated = self.years[~np.isnan(self.years)]
        if not len(dated):
            return np.ones(len(self.papers), np.float32)
        ages = dated.max() - np.nan_to_num(self.years, nan=float(np.median(dated)))
        return np.asarray(0.5 ** (np.minimum(ages / half_life, 10)), np.float32)


def inverse_frequency(counts: csr_array) -> Floats:
    rows, columns = counts.shape
    holders = np.bincount(counts.indices, minlength=columns)
    return np.asarray(np.log((1 + rows) / (1 + holders)) + 1, np.float32)


def tf_idf(counts: csr_array, idf: Floats) -> csr_array:
    """Rows of unit length, weighted by (1 + ln count) × idf. `Text.java` weighs a text alike."""
    weighted = counts.astype(np.float32)
    weighted.data = (1 + np.log(weighted.data)) * idf[weighted.indices]
    return unit_rows(weighted)


def unit_rows(matrix: csr_array) -> csr_array:
    return scale_rows(matrix, np.sqrt((matrix * matrix).sum(axis=1)))


def scale_rows(matrix: csr_array, divisors: Floats) -> csr_array:
    """Divide each row by its divisor; an empty row stays empty."""
    scaled = matrix.astype(np.float32)
    scaled.data /= np.repeat(divisors, np.diff(matrix.indptr))
    return scaled
