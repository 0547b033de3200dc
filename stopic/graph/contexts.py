"""Read the citing sentences of a snapshot's papers."""

from collections import defaultdict

from stopic.graph.connection import Graph
from stopic.models.snapshot import Snapshot
from stopic.progress import track

Contexts = dict[tuple[int, str], list[int]]
"""The papers that a sentence cites, by its own paper and its text. Papers are rows."""


def export_contexts(graph: Graph, snapshot: Snapshot) -> Contexts:
    """Only those between the snapshot's papers, so none from after its cut-off."""
    rows = {paper: row for row, paper in enumerate(snapshot.papers)}
    contexts = defaultdict(list)
    for paper in track(graph.stream("export/contexts"), "Exporting citing papers"):
        for cited, sentences in zip(paper["cited"], paper["contexts"], strict=True):
            if paper["citing"] in rows and cited in rows:
                for sentence in sentences:
                    contexts[rows[paper["citing"]], sentence].append(rows[cited])
    return dict(sorted(contexts.items()))
