"""A label for each topic: a task or a phrase that agrees with its papers, words and datasets."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from heapq import nlargest
from typing import TypeVar

import numpy as np
from scipy.sparse import csc_array

from stopic import handbook
from stopic.models.snapshot import Floats, Integers, Snapshot
from stopic.text.names import KINDS, name_key
from stopic.training.topics.phrases import Phrase, lemmas_of, runs_in, standing_alone, tasks_in

T = TypeVar("T")

CANDIDATES = 25
LEADING_DATASETS = 3
TITLE_WEIGHT, TASK_WEIGHT = 2, 2
"""Beside an abstract, and beside a mere phrase."""
FEWEST_TIMES = 3
"""That a phrase is written."""
LEAST_PAPERS, LEAST_WORDS, LEAST_DATASETS = 0.2, 0.2, 0.4
"""A candidate agrees with a topic if it reaches all three."""
UNRELATED = 0.05
"""A task with less NPMI than this is another subject than that of the topic's words."""


@dataclass(frozen=True)
class Leading:
    """What a person sees of a topic, as the snapshot's rows and columns, best first."""

    papers: Integers
    shares: Floats
    """The topic's share of each of those papers."""
    words: Integers
    datasets: Integers


@dataclass(frozen=True)
class Label:
    text: str
    mixed: bool


@dataclass(frozen=True)
class Candidate:
    text: str
    is_task: bool
    written: float
    """How much the topic's leading papers write it, with those weights."""
    papers: float
    """The share of those papers that have its words."""
    words: float
    """Its mean NPMI with the topic's words."""
    datasets: float
    """How much its own papers use a leading dataset of the topic, beside their most used one."""

    @property
    def agrees(self) -> bool:
        return (
            self.papers >= LEAST_PAPERS
            and self.words >= LEAST_WORDS
            and self.datasets >= LEAST_DATASETS
        )

    @property
    def strays(self) -> bool:
        return self.is_task and self.papers >= LEAST_PAPERS and self.words < UNRELATED

    @property
    def by_words(self) -> float:
        return self.written * self.words**2

    @property
    def by_datasets(self) -> float:
        return self.written * self.datasets**2 * self.is_task

    @property
    def by_all(self) -> float:
        return self.by_words * self.datasets


def labels(snapshot: Snapshot, topics: Sequence[Leading]) -> list[Label]:
    """No two are the same: of the topics on one subject, the lesser add a phrase of their own."""
    found = list(map(Candidates(snapshot).of, topics))
    strengths = [-max((it.by_all for it in own if it.agrees), default=0) for own in found]
    chosen: dict[int, Label] = {}
    for topic in np.argsort(strengths, kind="stable").tolist():
        taken = {name_key(it.text) for it in chosen.values()}
        words = ", ".join(snapshot.words[it] for it in topics[topic].words[:2])
        unnamed = (Label(f"{it} (mixed)", True) for it in (words, f"topic {topic}"))
        ways = [*_ways(found[topic]), *unnamed]
        chosen[topic] = next(it for it in ways if name_key(it.text) not in taken)
    return [chosen[topic] for topic in range(len(topics))]


def _ways(candidates: list[Candidate]) -> list[Label]:
    """To label one topic, best first.

    It is a mixture if no candidate agrees, or if many of its papers are on another task. Its label
    then has the subject of its words, and that other task or the one that its datasets serve.
    """
    by_words = sorted(candidates, key=lambda it: -it.by_words)
    agreeing = sorted((it for it in candidates if it.agrees), key=lambda it: -it.by_all)
    strays = [it for it in candidates if it.strays]
    if agreeing and not strays:
        best, related = agreeing[0], [it for it in by_words if it.words >= LEAST_WORDS]
        qualified = [f"{best.text}, {it.text}" for it in [*agreeing, *related] if _adds(it, best)]
        return [Label(it, False) for it in (best.text, *qualified, *(it.text for it in agreeing))]
    others = [*strays, *sorted(by_words, key=lambda it: -it.by_datasets)]
    return [
        Label(f"{first.text}, {second.text} (mixed)", True)
        for first in (agreeing or by_words)[:1]
        for second in others
        if _adds(second, first)
    ]


def _adds(candidate: Candidate, to: Candidate) -> bool:
    own = set(lemmas_of(candidate.text))
    return 2 * len(own - set(lemmas_of(to.text))) > len(own)


class Candidates:
    """A candidate's own papers are those of the corpus that have all of its words."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._holds = csc_array(snapshot.contains, dtype=bool)
        self._columns = {word: column for column, word in enumerate(snapshot.words)}
        self._papers_of = cache(self._find_papers)

    def of(self, topic: Leading) -> list[Candidate]:
        snapshot, leading = self._snapshot, topic.datasets[:LEADING_DATASETS]
        entries = [it for d in leading if (it := snapshot.datasets[d].entry)]
        standard = {task for it in entries for task in it.standard_for}
        ids = {it.id for it in entries}
        standard |= {it.name for it in handbook.methods().values() if ids & {*it.tested_on}}
        words = self._holds[:, topic.words].astype(np.float32).tocsr()
        anywhere, candidates = words.sum(axis=0), []
        for text, written in _heaviest(self._written(topic), CANDIDATES):
            own = self._papers_of(text)
            uses = snapshot.uses[own].sum(axis=0)
            used = uses[leading].max() / max(uses.max(), 1) if len(leading) else 1
            npmi = _npmi(words[own].sum(axis=0), len(own), anywhere, len(snapshot.papers))
            share = np.average(np.isin(topic.papers, own), weights=topic.shares)
            is_task, used = text in handbook.tasks(), max(used, text in standard)
            candidates.append(Candidate(text, is_task, written, share, npmi, used))
        return candidates

    def _written(self, topic: Leading) -> dict[str, float]:
        """The tasks and phrases of the leading papers, less those that name a dataset."""
        tasks, runs = defaultdict[str, float](float), defaultdict[Phrase, float](float)
        spellings = defaultdict[Phrase, Counter[str]](Counter)
        for paper, share in zip(topic.papers, topic.shares / topic.shares.sum(), strict=True):
            title = self._snapshot.titles[paper]
            title = title.lower() if title.isupper() else title
            for text, weight in (title, TITLE_WEIGHT), (self._snapshot.abstracts[paper], 1):
                for task in tasks_in(text):
                    tasks[task] += TASK_WEIGHT * weight * share
                for phrase, spelled in dict(runs_in(text)).items():
                    runs[phrase] += weight * share
                    spellings[phrase][spelled] += 1
        names = KINDS | {name_key(self._snapshot.datasets[d].name) for d in topic.datasets}
        written = {}
        for phrase, alone in _heaviest(standing_alone(runs), 10 * CANDIDATES):
            ((text, _),) = spellings[phrase].most_common(1)
            is_phrase = len(phrase) > 1 and spellings[phrase].total() >= FEWEST_TIMES
            if is_phrase and names.isdisjoint(map(name_key, text.split())):
                written[text] = alone
        return written | tasks

    def _find_papers(self, text: str) -> Integers:
        """A task's are also those of its synonyms."""
        task, found = handbook.areas().get(text), np.zeros(self._holds.shape[0], bool)
        for phrase in text, *(task.synonyms if task else ()):
            lemmas = set(lemmas_of(phrase))
            if lemmas and lemmas <= self._columns.keys():
                holders = self._holds[:, [self._columns[it] for it in lemmas]].indices
                found |= np.bincount(holders, minlength=len(found)) == len(lemmas)
        return np.flatnonzero(found)


def _heaviest(weights: Mapping[T, float], count: int) -> list[tuple[T, float]]:
    return [it for it in nlargest(count, weights.items(), key=lambda it: it[1]) if it[1] > 0]


def _npmi(both: Floats, own: int, others: Floats, papers: int) -> float:
    """The mean over words, of which `others` papers have each, and `both` also have the phrase."""
    joint = (both + 0.01) / (papers + 1)
    apart = (own + 0.01) * (others + 0.01) / (papers + 1) ** 2
    return float(np.mean((np.log(apart) / np.log(joint) - 1).clip(0, 1)))
