"""What a rival may know: a corpus before a year, as arrays."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from stopic.corpus.folder import Corpus

SEED = 0

Matrix: TypeAlias = NDArray[np.floating[Any]]


class Snapshot:
    """Papers are rows and datasets are columns. The datasets in use come first.

    `usages` has a column for each of those only, since most rivals can score no others.
    """

    def __init__(self, corpus: Corpus, folder: Path, year: int, cache: Path) -> None:
        past = corpus.before(year)
        self.folder, self.year, self.cache = folder, year, cache
        self.name = f"{folder.name}-{year}"

        in_use = past.datasets["id"].isin(past.usages["dataset"])
        catalogue = pd.concat([past.datasets[in_use], past.datasets[~in_use]])
        self.papers = pd.Index(past.papers["id"])
        self.datasets = pd.Index(catalogue["id"])
        self.used = self.datasets[: in_use.sum()]

        self.ages = (year - past.papers["year"]).to_numpy(float, na_value=np.inf)
        self.texts = texts_of(past.papers)
        self.descriptions = [
            ". ".join([name, *aliases, description])
            for name, aliases, description in zip(
                catalogue["name"],
                catalogue["aliases"],
                catalogue["description"].fillna(""),
                strict=True,
            )
        ]

        usages, citations = past.usages, past.citations
        self.usages = incidence(self.papers, usages["paper"], self.used, usages["dataset"])
        self.cites = incidence(self.papers, citations["citing"], self.papers, citations["cited"])
        self.links = self.cites.maximum(self.cites.T).tocsr()
        self.users = np.flatnonzero(self.usages.getnnz(axis=1))

    def stored(self, name: str, make: Callable[[], Matrix]) -> Matrix:
        """Keep costly vectors on disk, for the rivals that share them."""
        path = self.cache / "vectors" / self.name / f"{name}.npy"
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            np.save(path, make())
        vectors: Matrix = np.load(path)
        return vectors


def texts_of(papers: pd.DataFrame) -> list[str]:
    return list(papers["title"].fillna("") + ". " + papers["abstract"].fillna(""))


def incidence(
    rows: pd.Index, sources: Iterable[str], columns: pd.Index, targets: Iterable[str]
) -> sparse.csr_matrix:
    """A one for each pair of a source and a target of which both are known."""
    i, j = rows.get_indexer(pd.Index(sources)), columns.get_indexer(pd.Index(targets))
    known = (i >= 0) & (j >= 0)
    ones = np.ones(known.sum(), np.float32)
    return sparse.csr_matrix((ones, (i[known], j[known])), (len(rows), len(columns))).sign()
