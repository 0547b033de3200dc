"""What `using`, a review's "missing" and a suite are worth, on a split in time."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from stopic.evaluation.measures import Estimate, measure, scores
from stopic.graph.connection import Graph
from stopic.models.matrices import top
from stopic.models.snapshot import Floats, Snapshot
from stopic.training.datasets.questions import Asker, Question, in_batches
from stopic.training.datasets.weights import Weights

NEXT_K = 3
SUITE = 5


@dataclass(frozen=True)
class Choices:
    """A version, asked by later papers with their references and abstracts."""

    graph: Graph
    version: str
    earlier: Snapshot
    weights: Weights | None = None

    def questions(self, asking: list[Asker]) -> list[Question]:
        """Each paper's answers are its datasets that were in use by then."""
        users = self.earlier.uses.sum(axis=0)
        in_use = {entry.id for entry, n in zip(self.earlier.datasets, users, strict=True) if n}
        asked = (
            Question(sorted(in_use.intersection(it.datasets)), it.references, {"text": it.text})
            for it in asking
        )
        return [question for question in asked if question.answers]

    def blended(self, questions: Sequence[Question]) -> Iterator[Floats]:
        """The blend's scores, with the datasets of `using` only left out."""
        plain = [
            replace(it, options={"text": it.options["text"], "exclude": it.options.get("using")})
            for it in questions
        ]
        for row in scores(self.graph, self.version, plain, "blend", self.weights):
            yield np.full(len(self.earlier.datasets), -np.inf, np.float32) if row is None else row

    def lifted(
        self, questions: Sequence[Question], blended: Iterator[Floats]
    ) -> Iterator[tuple[Floats, Floats]]:
        """The scores once `using` is evidence, and the features of its term."""
        for batch in in_batches(questions):
            for question, row in zip(batch, islice(blended, len(batch)), strict=True):
                question["scores"] = row.tobytes()
            for found in self.graph.read("study/using", version=self.version, questions=batch):
                features = [np.frombuffer(it, "<f4") for it in found["features"]]
                yield np.frombuffer(found["scores"], "<f4"), np.stack(features)

    def strong(self, questions: Sequence[Question]) -> list[list[str]]:
        """What each review finds strongly missing."""
        return [
            row["strong"]
            for batch in in_batches(questions)
            for row in self.graph.read("study/missing", version=self.version, questions=batch)
        ]

    def ndcg(self, questions: Sequence[Question], rows: list[Floats], k: int) -> Estimate | None:
        return measure(self.earlier, questions, iter(rows), k, with_auc=False).ndcg

    def next_dataset(self, questions: list[Question]) -> dict[str, Estimate | None]:
        hidden = one_hidden(questions)
        if not hidden:
            return {}
        blended = list(self.blended(hidden))
        lifted = [row for row, _ in self.lifted(hidden, iter(blended))]
        return {
            "ndcg_with_exclude": self.ndcg(hidden, blended, NEXT_K),
            "ndcg_with_using": self.ndcg(hidden, lifted, NEXT_K),
        }

    def missing(self, questions: list[Question]) -> dict[str, Estimate | None]:
        whole = [replace(it, options=it.options | {"using": it.answers}) for it in questions]
        hidden = one_hidden(questions)
        found = zip(hidden, self.strong(hidden), strict=True)
        return {
            "strong_with_nothing_hidden": Estimate.of([bool(it) for it in self.strong(whole)]),
            "hidden_one_is_strong": Estimate.of([it.answers[0] in named for it, named in found]),
        }

    def suites(self, questions: list[Question]) -> dict[str, Estimate | None]:
        """A paper's tasks are those of its datasets, as their cards give them."""
        blended = list(self.blended(questions))
        suites = [
            self.graph.read("study/suite", version=self.version, scores=row.tobytes(), size=SUITE)
            for row in blended
        ]
        picks = {
            "top": [top(row[None], SUITE)[0].tolist() for row in blended],
            "suite": [found["rows"] for [found] in suites],
        }
        tasks = [set(row["tasks"]) for row in self.graph.read("study/tasks", version=self.version)]
        of_id = {entry.id: own for entry, own in zip(self.earlier.datasets, tasks, strict=True)}
        wanted = [{task for id_ in it.answers for task in of_id[id_]} for it in questions]
        report = {}
        for name, lists in picks.items():
            ranked = [_as_scores(rows, len(tasks)) for rows in lists]
            offered = ({task for row in rows for task in tasks[row]} for rows in lists)
            shares = [
                len(it & has) / len(it) for it, has in zip(wanted, offered, strict=True) if it
            ]
            report[f"{name}_ndcg"] = self.ndcg(questions, ranked, SUITE)
            report[f"{name}_task_coverage"] = Estimate.of(shares)
        return report


def study(
    graph: Graph, version: str, earlier: Snapshot, asking: list[Asker], weights: Weights | None
) -> dict[str, Estimate | None]:
    choices = Choices(graph, version, earlier, weights)
    questions = choices.questions(asking)
    if not questions:
        return {}
    return choices.next_dataset(questions) | choices.missing(questions) | choices.suites(questions)


def one_hidden(questions: list[Question]) -> list[Question]:
    """Those with two answers or more: one is drawn as the answer, and the rest are `using`."""
    hidden = []
    for question in (it for it in questions if len(it.answers) > 1):
        answer = random.Random(question.options["text"]).choice(question.answers)
        using = [it for it in question.answers if it != answer]
        hidden.append(Question([answer], question.papers, question.options | {"using": using}))
    return hidden


def _as_scores(rows: list[int], size: int) -> Floats:
    scored = np.full(size, -np.inf, np.float32)
    scored[rows] = -np.arange(len(rows))
    return scored
