"""Choose a rival's settings on the earlier year, and measure it with them on the later."""

import logging
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from sklearn.model_selection import ParameterGrid

from benchmarks.rivals.questions import Column, make_exam
from benchmarks.rivals.results import Result
from benchmarks.rivals.rival import Rival
from benchmarks.rivals.scoring import measure, rank
from benchmarks.rivals.snapshot import Snapshot
from stopic.corpus.folder import read_corpus

log = logging.getLogger(__name__)


class Benchmark:
    """One corpus: its snapshots and exams, made once for all rivals."""

    def __init__(self, shared: Path, columns: Sequence[Column], cache: Path) -> None:
        folder = shared / "corpora" / columns[0].corpus
        corpus = read_corpus(folder)
        sittings = [(c.kind, year) for c in columns for year in (c.tuning_year, c.year)]
        years = {year for _, year in sittings}
        self.columns = columns
        self.snapshots = {year: Snapshot(corpus, folder, year, cache) for year in years}
        self.exams = {
            (kind, year): make_exam(
                kind, corpus, self.snapshots[year], shared / "queries" / folder.name
            )
            for kind, year in sittings
        }

    def run(self, rival: Rival) -> dict[str, Result]:
        """The rival's result for each kind of question, with the settings best for that kind."""
        grid = list(ParameterGrid(dict(rival.grid)))
        columns = [column for column in self.columns if column.kind in rival.kinds]
        results: dict[str, Result] = {}
        for tuning_year, year in sorted({(c.tuning_year, c.year) for c in columns}):
            kinds = [column.kind for column in columns if column.year == year]
            chosen = self._tune(rival, grid, kinds, tuning_year)
            for settings in grid:
                if theirs := [kind for kind in kinds if chosen[kind] == settings]:
                    results.update(self._sit(rival, settings, theirs, year))
        return results

    def _tune(
        self, rival: Rival, grid: list[dict[str, Any]], kinds: list[str], year: int
    ) -> dict[str, dict[str, Any]]:
        if len(grid) == 1:
            return dict.fromkeys(kinds, grid[0])
        trials = [dict(self._sit(rival, settings, kinds, year)) for settings in grid]
        return {
            kind: max((trial[kind] for trial in trials), key=lambda result: result.value).settings
            for kind in kinds
        }

    def _sit(
        self, rival: Rival, settings: dict[str, Any], kinds: list[str], year: int
    ) -> Iterator[tuple[str, Result]]:
        snapshot, exams = self.snapshots[year], [self.exams[kind, year] for kind in kinds]
        answers = rival.method(snapshot, exams, **settings)
        for kind, exam, scores in zip(kinds, exams, answers, strict=True):
            value, error = measure(rank(scores, exam, snapshot), exam)
            log.info("%s, %s, %s: %.3f with %s", rival.name, snapshot.name, kind, value, settings)
            yield kind, Result(value, error, len(exam.questions), settings)
