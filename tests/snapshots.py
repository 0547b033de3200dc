"""A snapshot written out by hand, for what needs no database."""

from itertools import chain

import numpy as np

from stopic.models.snapshot import Snapshot
from stopic.text.runs import count_texts, counted


def snapshot_of(datasets, papers):
    """Each paper is a dict with `id`, and perhaps `title`, `abstract`, `year`, `uses`, `cites`."""
    ids = [paper["id"] for paper in papers]
    stubs = sorted({cited for paper in papers for cited in paper.get("cites", ())} - set(ids))
    titles, abstracts = ([it.get(part, "") for it in papers] for part in ("title", "abstract"))
    texts = map(" ".join, zip(titles, abstracts, strict=True))
    words, counts = count_texts(chain(texts, (entry.text for entry in datasets)))

    def links(kind, columns):
        pairs = [
            (row, columns.index(to)) for row, it in enumerate(papers) for to in it.get(kind, ())
        ]
        return counted(*np.array(pairs, int).reshape(-1, 2).T, (len(ids), len(columns)))

    return Snapshot(
        papers=ids,
        stubs=stubs,
        datasets=datasets,
        words=words,
        titles=titles,
        abstracts=abstracts,
        years=np.array([paper.get("year") for paper in papers], np.float32),
        contains=counts[: len(ids)],
        describes=counts[len(ids) :],
        cites=links("cites", ids + stubs),
        uses=links("uses", [entry.id for entry in datasets]),
    )
