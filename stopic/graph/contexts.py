"""Read the citing sentences of a snapshot's papers."""

from collections import defaultdict

import numpy as np

from stopic.execution.progress import track
from stopic.graph.connection import Graph
from stopic.models.snapshot import Snapshot
from stopic.text.runs import in_blocks

Contexts = dict[tuple[int, str], list[int]]
"""The works that a sentence cites, by its own paper and its text. All are rows of `works`."""


MOST_CONTEXTS = 500_000


def export_contexts(graph: Graph, snapshot: Snapshot, first: int = 0) -> Contexts:
    """Those of the papers from row `first` on that cite the snapshot's works, and so no later one.

    Of more than can be held, those of the latest papers, which have the most weight.
    """
    rows = {paper: row for row, paper in enumerate(snapshot.works)}
    order = np.argsort(-snapshot.years, kind="stable")
    latest_first = (snapshot.papers[row] for row in order if row >= first)
    contexts = defaultdict(list)
    for papers in track(in_blocks(latest_first, 2_000), "Exporting citing sentences, in batches"):
        for paper in graph.stream("export/contexts", papers=papers):
            for cited, sentences in zip(paper["cited"], paper["contexts"], strict=True):
                for sentence in sentences if cited in rows else ():
                    contexts[rows[paper["citing"]], sentence].append(rows[cited])
        if len(contexts) >= MOST_CONTEXTS:
            break
    return {key: sorted(cited) for key, cited in sorted(contexts.items())}
