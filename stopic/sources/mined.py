"""The datasets that the abstracts of a corpus use and introduce, as one more source."""

from collections.abc import Iterable, Iterator

from joblib import Parallel, cpu_count, delayed

from stopic.corpus.frames import Row
from stopic.corpus.records import Paper
from stopic.execution.progress import track
from stopic.sources.fulltext.miner import catalog_of
from stopic.text.runs import in_blocks

BATCH, MOST_BATCHES = 4_000, 32
"""Enough abstracts to repay a process's reading of the catalogue, which grows with the corpus."""


def records(papers: Iterable[Row], datasets: list[Row]) -> Iterator[Paper]:
    """The oldest first, since a name is its first paper's. A listed dataset's paper adds none."""
    rows = sorted((it for it in papers if it.get("abstract")), key=lambda it: it.get("year") or 0)
    size = max(BATCH, -(-len(rows) // MOST_BATCHES))
    batches = list(in_blocks(rows, size))
    count = max(1, min(len(batches), cpu_count()))
    processes = Parallel(count, return_as="generator", max_nbytes=None, idle_worker_timeout=5)
    mined = processes(delayed(_mine)(batch, datasets) for batch in batches)
    for found in track(mined, f"Mining abstracts, {size:,} at a time", len(batches)):
        yield from found


def _mine(rows: list[Row], datasets: list[Row]) -> list[Paper]:
    miner, known = catalog_of(datasets), {row["introduced_by"] for row in datasets}
    found = []
    for row in rows:
        paper = miner.abstract(row["title"], row["abstract"])
        paper.ids, paper.year = [row["id"]], row.get("year")
        if row["id"] in known:
            paper.introduces, paper.usages = [], [it for it in paper.usages if it.dataset.id]
        if paper.usages:
            found.append(paper)
    return found
