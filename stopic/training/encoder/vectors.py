"""Which texts stand for a paper and for a dataset, and how their vectors are put together."""

import zlib
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from scipy.sparse import coo_array, csr_array, vstack

from stopic.corpus import catalogue
from stopic.database import maven
from stopic.models.encoder.cache import encode_all
from stopic.models.encoder.network import Encoder
from stopic.models.matrices import tf_idf, top
from stopic.models.smoothed_lsi import common_words, word_vectors
from stopic.models.snapshot import Dataset, Floats, Integers, Snapshot
from stopic.plugin import table
from stopic.training.encoder.space import Space, unit

MOST_PAPERS = 50_000
"""So many have a vector, which bounds the memory and the time of a question."""
MOST_ENCODED = 12_000
"""So many of them are read by the encoder, which bounds the time of a training."""
OF_TITLE, OF_USERS = 0.5, 2.0
"""Beside a dataset's description, the weights of the title that it came with and of its papers."""
FEW_USERS = 2
"""A dataset's papers have half their weight when they are so many."""
NEAREST_DATASETS = 40
ROWS_A_BLOCK = 1_000


def encode(encoder: Encoder, texts: Sequence[str]) -> Floats:
    return encode_all(encoder, texts, cache())


def cache() -> Path:
    return maven.cache() / "vectors"


def chosen_papers(snapshot: Snapshot, first: int = 0) -> Integers:
    """The rows from `first` on. Of too many, every dataset's latest users, and then the latest."""
    latest = first + np.argsort(-np.nan_to_num(snapshot.years[first:]), kind="stable")
    users = snapshot.uses[latest].T.tocsr().sorted_indices()
    turns = np.arange(users.nnz) - np.repeat(users.indptr[:-1], np.diff(users.indptr))
    soonest = np.full(len(latest), len(latest))
    np.minimum.at(soonest, users.indices, turns)
    return np.sort(latest[np.argsort(soonest, kind="stable")[:MOST_PAPERS]])


def encoded_papers(snapshot: Snapshot, rows: Integers) -> Integers:
    """Of too many, the recorded users, the mined ones and then others, by a lot of their ids.

    So a later training, or one of an earlier year, finds most of its texts in the cache.
    """
    lots = [zlib.crc32(snapshot.papers[row].encode()) for row in rows]
    lacking = (it[rows].sum(axis=1) == 0 for it in (snapshot.uses, snapshot.recorded))
    return np.sort(rows[np.lexsort((lots, *lacking))[:MOST_ENCODED]])


def paper_texts(snapshot: Snapshot, rows: Integers) -> list[str]:
    return [f"{snapshot.titles[row]}. {snapshot.abstracts[row]}".strip() for row in rows]


def paper_vectors(encoder: Encoder, snapshot: Snapshot, rows: Integers) -> Floats:
    """A paper that is not encoded is placed by its words, by a regression on those that are."""
    read = np.isin(rows, encoded_papers(snapshot, rows))
    encoded = encode(encoder, paper_texts(snapshot, rows[read]))
    if read.all():
        return encoded
    words, mean = common_words(snapshot.contains[rows[read]]), encoded.mean(axis=0)
    texts = tf_idf(snapshot.contains[rows][:, words], snapshot.idf[words])
    vectors = unit(mean + texts @ word_vectors(texts[read], encoded - mean))
    vectors[read] = encoded
    return vectors


def dataset_vectors(
    encoder: Encoder,
    space: Space,
    snapshot: Snapshot,
    titles: Sequence[str],
    rows: Integers,
    papers: Floats,
) -> tuple[Floats, Floats]:
    """Of each one's entry alone, and with its title and its users. `papers` are those of `rows`."""
    entries = space.place(encode(encoder, list(map(described, snapshot.datasets))))
    own = _titles(snapshot, titles)
    users = snapshot.uses[rows].T
    whole = entries + OF_USERS * (users @ papers) / (users.sum(axis=1) + FEW_USERS)[:, None]
    titled = np.flatnonzero(list(map(bool, own)))
    whole[titled] += OF_TITLE * space.place(encode(encoder, [*filter(None, own)]))
    return entries, unit(whole)


def _titles(snapshot: Snapshot, titles: Sequence[str]) -> list[str]:
    """The one that each dataset came with, or an empty text."""
    return [
        titles[work] if 0 <= work < len(titles) else _source(entry)
        for entry, work in zip(snapshot.datasets, snapshot.introducers, strict=True)
    ]


def all_texts(snapshot: Snapshot) -> list[str]:
    """Those that `paper_vectors` and `dataset_vectors` will encode in a training."""
    papers = paper_texts(snapshot, encoded_papers(snapshot, chosen_papers(snapshot)))
    titles = filter(None, _titles(snapshot, snapshot.titles))
    return [*papers, *map(described, snapshot.datasets), *titles]


def nearest(papers: Floats, datasets: Floats, rows: Integers, height: int) -> csr_array:
    """Each paper's closest datasets, in its row, as `Signal.TEXT_MEANT` would value them."""
    scale = table("rules")["meaning_scale"]
    found = _closest(papers, datasets, lambda it: np.exp((it - it.max(axis=1)[:, None]) / scale))
    return csr_array((found.data, (rows[found.row], found.col)), (height, len(datasets)))


def alike(entries: Floats) -> csr_array:
    """Each dataset's closest, with the squared cosines of their entries."""
    return _closest(entries, entries, lambda cosines: cosines.clip(0) ** 2).tocsr()


def _closest(vectors: Floats, datasets: Floats, value: Callable[[Floats], Floats]) -> coo_array:
    count, blocks = min(NEAREST_DATASETS, len(datasets)), []
    for start in range(0, len(vectors) if count else 0, ROWS_A_BLOCK):
        cosines = vectors[start : start + ROWS_A_BLOCK] @ datasets.T
        best = top(cosines, count)
        values = value(np.take_along_axis(cosines, best, axis=1))
        starts = np.arange(0, best.size + 1, count)
        blocks.append(csr_array((values.ravel(), best.ravel(), starts), cosines.shape))
    return vstack([csr_array((0, len(datasets))), *blocks], format="coo")


def described(entry: Dataset) -> str:
    said = entry.entry.summary if entry.entry else " ".join(catalogue.sentences(entry.markdown))
    parts = entry.name, ", ".join(entry.tasks), said
    return ". ".join(filter(None, parts))


def _source(entry: Dataset) -> str:
    """The title that a description was taken from. It is on the subject, whoever wrote it."""
    source = entry.markdown.partition("Image Source:")[0].partition("Source:")[2]
    title = catalogue.prose(source)
    return title if " " in title else ""
