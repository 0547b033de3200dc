"""The columns of the table, and the questions behind each."""

import json
from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd
from scipy import sparse

from benchmarks.rivals.snapshot import Snapshot, incidence, texts_of
from stopic.corpus.folder import Corpus


@dataclass(frozen=True)
class Column:
    corpus: str
    kind: str
    tuning_year: int
    year: int


PAPER_KINDS = frozenset({"references", "few", "novel"})
TEXT_KINDS = frozenset({"text", "title", "new", "new, among unused"})
ALL_KINDS = PAPER_KINDS | TEXT_KINDS | {"both"}

COLUMNS = (
    *(
        Column("ml", kind, 2020, 2021)
        for kind in ("references", "few", "text", "title", "both", "novel", "new")
    ),
    Column("ml", "new, among unused", 2020, 2021),
    Column("acl", "references", 2017, 2018),
    Column("acl", "few", 2017, 2018),
    Column("acl", "text", 2020, 2021),
    Column("acl", "title", 2020, 2021),
    Column("acl", "novel", 2017, 2018),
)
CORPORA = tuple(dict.fromkeys(column.corpus for column in COLUMNS))


@dataclass(frozen=True)
class Question:
    id: str
    relevant: frozenset[str]
    papers: tuple[str, ...] = ()
    text: str = ""


@dataclass(frozen=True)
class Exam:
    """Questions of one kind, their measure, and which datasets may answer them."""

    questions: tuple[Question, ...]
    measure: str = "nDCG@5"
    novel: bool = False
    unused: bool = False

    @property
    def texts(self) -> list[str]:
        return [question.text for question in self.questions]

    def papers(self, snapshot: Snapshot) -> sparse.csr_matrix:
        """Questions by papers: a one where a question names a paper."""
        return incidence(
            pd.Index([question.id for question in self.questions]),
            [question.id for question in self.questions for _ in question.papers],
            snapshot.papers,
            [paper for question in self.questions for paper in question.papers],
        )


def make_exam(kind: str, corpus: Corpus, snapshot: Snapshot, queries: Path) -> Exam:
    """What the papers of the snapshot's year ask. `corpus` is whole, and holds the answers."""

    def read(kind: str) -> tuple[Question, ...]:
        return _read(queries / f"{snapshot.year}-{kind}.jsonl")

    match kind:
        case "title":
            titles = corpus.papers.set_index("id")["title"]
            return Exam(tuple(replace(q, text=titles[q.id]) for q in read("text")))
        case "both":
            texts = {q.id: q.text for q in read("text")}
            return Exam(tuple(replace(q, text=texts.get(q.id, "")) for q in read("references")))
        case "novel":
            return Exam(_novel(read("references"), snapshot), novel=True)
        case "new":
            return Exam(_first_uses(corpus, snapshot), "R@10")
        case "new, among unused":
            return Exam(_first_uses(corpus, snapshot), "R@10", unused=True)
        case _:
            return Exam(read(kind))


def _read(path: Path) -> tuple[Question, ...]:
    with path.open(encoding="utf-8") as lines:
        return tuple(
            Question(
                q["id"], frozenset(q["relevant"]), tuple(q.get("papers", ())), q.get("text", "")
            )
            for q in map(json.loads, lines)
        )


def _novel(questions: tuple[Question, ...], snapshot: Snapshot) -> tuple[Question, ...]:
    """The questions that have an answer which none of their papers used, with those answers."""
    seen = Exam(questions).papers(snapshot) @ snapshot.usages
    narrowed = (
        replace(question, relevant=question.relevant - set(snapshot.used[row.indices]))
        for question, row in zip(questions, seen, strict=True)
    )
    return tuple(question for question in narrowed if question.relevant)


def _first_uses(corpus: Corpus, snapshot: Snapshot) -> tuple[Question, ...]:
    """The year's papers that used a catalogued dataset which no earlier year's paper used."""
    unused = snapshot.datasets.difference(snapshot.used)
    usages = corpus.usages[corpus.usages["dataset"].isin(unused)]
    answers = usages.groupby("paper")["dataset"].agg(list)
    papers = corpus.papers
    asking = papers[papers["year"].isin([snapshot.year]) & papers["id"].isin(answers.index)]
    return tuple(
        Question(paper, frozenset(answers[paper]), text=text)
        for paper, text in zip(asking["id"], texts_of(asking), strict=True)
    )
