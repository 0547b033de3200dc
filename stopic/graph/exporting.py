"""Read the graph into a snapshot."""

from array import array
from collections.abc import Iterable, Sequence

import numpy as np
from scipy.sparse import csr_array

from stopic.corpus import catalogue
from stopic.corpus.words import count_words
from stopic.errors import InputError
from stopic.graph.connection import Graph, Row
from stopic.models.snapshot import Entry, Snapshot
from stopic.progress import track


class _Rows:
    """A sparse matrix gathered row by row, whose columns are named."""

    def __init__(self) -> None:
        self.columns: dict[str, int] = {}
        self._ends, self._indices, self._values = array("q", [0]), array("i"), array("f")

    def add(self, names: Iterable[str], values: Iterable[int] | None = None) -> None:
        indices = [self.columns.setdefault(name, len(self.columns)) for name in names]
        self._indices.extend(indices)
        self._values.extend(values or [1] * len(indices))
        self._ends.append(len(self._indices))

    def matrix(self, columns: Sequence[str]) -> csr_array:
        """The matrix with just these columns, in this order."""
        chosen = [self.columns.get(name, len(self.columns)) for name in columns]
        shape = len(self._ends) - 1, len(self.columns) + 1
        whole = csr_array((self._values, self._indices, self._ends), shape=shape)
        return whole[:, chosen].sorted_indices()


def export(graph: Graph, before: int | None = None) -> Snapshot:
    """The graph as it is now, or as it stood when the year `before` began."""
    contains, cites, uses, describes = _Rows(), _Rows(), _Rows(), _Rows()
    papers = []
    for paper in track(graph.stream("export/papers", before=before), "Exporting papers"):
        contains.add(paper["words"], paper["counts"])
        cites.add(paper["cited"])
        uses.add(paper["used"])
        papers.append((paper["id"], paper["title"], paper["abstract"], paper["year"]))
    if not papers:
        raise InputError("The graph has no papers to train on. Run `stopic ingest CORPUS` first.")
    order = sorted(range(len(papers)), key=lambda row: papers[row][0])
    ids, titles, abstracts, years = map(list, zip(*(papers[row] for row in order), strict=True))

    listed = sorted(graph.stream("export/datasets", before=before), key=lambda row: row["id"])
    datasets = [_entry(row) for row in listed]
    for entry in datasets:
        counts = count_words([entry.text])
        describes.add(counts, counts.values())

    stubs = sorted(cites.columns.keys() - set(ids))
    words = sorted(contains.columns.keys() | describes.columns.keys())
    return Snapshot(
        papers=ids,
        stubs=stubs,
        datasets=datasets,
        words=words,
        titles=titles,
        abstracts=abstracts,
        years=np.array(years, np.float32),
        contains=contains.matrix(words)[order],
        describes=describes.matrix(words),
        cites=cites.matrix(ids + stubs)[order],
        uses=uses.matrix([entry.id for entry in datasets])[order],
    )


def _entry(row: Row) -> Entry:
    return Entry(
        id=row["id"],
        name=row["name"],
        aliases=tuple(row["aliases"]),
        description=catalogue.prose(row["description"]),
        year=row["year"],
        introduced_by=row["introducer"]["id"],
        license=row["license"],
        modality=row["modality"],
        link=catalogue.link(row["url"], row["introducer"], row["description"]),
    )
