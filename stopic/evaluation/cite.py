"""Measure what to cite: one year's citing sentences ask a model of the years before."""

import random
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np
from scipy.sparse import csr_array, hstack

from stopic.errors import InputError, QuestionError
from stopic.evaluation.measures import Estimate
from stopic.evaluation.similar import Trials
from stopic.execution.progress import track
from stopic.graph.connection import Graph, Row
from stopic.graph.contexts import export_contexts
from stopic.graph.export import export
from stopic.models.matrices import inverse_frequency, tf_idf, top
from stopic.models.methods import CiteSettings
from stopic.models.rbm import Rbm, fit_plain_rbm
from stopic.models.smoothed_lsi import common_words
from stopic.models.snapshot import Floats, Snapshot
from stopic.store import chunks, versions
from stopic.text.words import MARK
from stopic.training.base import Training, unpublished
from stopic.training.cite.component import fit_cite
from stopic.training.cite.passages import Passages
from stopic.training.settings import Methods

MOST_QUESTIONS = 2_000
SENTENCES_A_PASSAGE = 5
DIRICHLET = 1_000
"""The language model's prior, in words."""


@dataclass(frozen=True)
class Asking:
    paper: int
    sentence: str
    cited: set[str]


def compare_citing(graph: Graph, year: int, methods: Methods, seed: int, k: int) -> Trials:
    """This makes a version live, so it is for a graph of its own that ends with `year`."""
    whole = export(graph)
    earlier = whole.before(year)
    known, works = set(earlier.papers), whole.works
    asking = [
        Asking(paper, sentence, cited)
        for (paper, sentence), rows in export_contexts(graph, whole).items()
        if whole.years[paper] == year and (cited := known & {works[row] for row in rows})
    ]
    if not asking:
        raise InputError(f"No sentence of {year} cites an earlier paper. Name another --year.")
    random.Random(seed).shuffle(asking)
    questions = asking[:MOST_QUESTIONS]

    passages = Passages.of(earlier, export_contexts(graph, earlier))
    # A version needs a dataset model, though these questions never read it.
    least = methods.replacing(topics=2, epochs=1, structure=False)
    with unpublished(Training(graph, earlier, least)) as training:
        version = training.version
        chunks.write(
            graph, version, "cite", fit_cite(earlier, passages, methods[CiteSettings], seed)
        )
        versions.go_live(graph, version, "evaluate")
        served: Trials = {}
        for method in ("rbm", "blend"):
            asked = track(questions, f"Asking {method}", len(questions))
            ranked = [[row["id"] for row in _ask(graph, it.sentence, method, k)] for it in asked]
            matched = Estimate.of(list(_matches(graph, asking, method, k)))
            served[method] = _measured(questions, ranked) | {"sentence_accuracy": matched}

    trials: Trials = {}
    counts = passages.terms.count(it.sentence.replace(MARK, " ") for it in questions)
    counts = counts[:, : len(passages.terms.words)]
    for name, scorer in _rivals(earlier, passages, methods, seed):
        ranked = [
            [earlier.papers[row] for row in top(scorer(counts[[number]]).reshape(1, -1), k)[0]]
            for number in track(range(len(questions)), f"Asking {name}", len(questions))
        ]
        trials[name] = _measured(questions, ranked)
    return trials | served


def _rivals(
    snapshot: Snapshot, passages: Passages, methods: Methods, seed: int
) -> Iterator[tuple[str, Callable[[csr_array], Floats]]]:
    """Each scores every paper for one row of word counts."""
    counts = passages.counts[:, : len(passages.terms.words)]
    own = counts[: len(snapshot.papers)]
    idf = inverse_frequency(own)
    postings = tf_idf(own, idf).T.tocsr()
    yield "tf-idf", lambda asked: (tf_idf(asked, idf) @ postings).toarray()

    # Query likelihood with Dirichlet smoothing, less the part that all papers share.
    background = (own.sum(axis=0) + 1) / (own.sum() + own.shape[1])
    gains = own.astype(np.float32)
    gains.data = np.log1p(gains.data / (DIRICHLET * background[gains.indices]))
    gains, lengths = gains.T.tocsr(), np.log1p(own.sum(axis=1) / DIRICHLET)
    yield "language model", lambda asked: (asked @ gains).toarray() - asked.sum() * lengths

    vocabulary = common_words(counts, methods[CiteSettings].rbm_words)
    visible = hstack([counts[:, vocabulary].sign(), passages.cited], format="csr")
    plain = fit_plain_rbm(visible, methods[CiteSettings], seed)
    of_words, of_papers = np.split(plain.paper_topics, [len(vocabulary)])
    rbm = Rbm(of_words, of_papers, plain.topic_bias, plain.paper_bias[len(vocabulary) :])
    yield "plain rbm", lambda asked: rbm.odds(rbm.topics(asked[:, vocabulary].sign()))


def _ask(graph: Graph, text: str, method: str, k: int) -> list[Row]:
    try:
        return graph.read("answer/cite", text=text, options={"method": method, "k": k})
    except QuestionError:
        return []


def _measured(questions: Sequence[Asking], ranked: list[list[str]]) -> dict[str, Estimate | None]:
    recalls, reciprocals = [], []
    for question, papers in zip(questions, ranked, strict=True):
        ranks = [rank for rank, paper in enumerate(papers, 1) if paper in question.cited]
        recalls.append(len(ranks) / len(question.cited))
        reciprocals.append(1 / ranks[0] if ranks else 0.0)
    return {"recall": Estimate.of(recalls), "mrr": Estimate.of(reciprocals)}


def _matches(graph: Graph, asking: Sequence[Asking], method: str, k: int) -> Iterator[float]:
    """In passages of one paper's sentences: is a rightly found paper put at one that cites it?"""
    by_paper = defaultdict(list)
    for it in asking:
        by_paper[it.paper].append(it)
    passages = [
        it[:SENTENCES_A_PASSAGE] for it in by_paper.values() if len(it) >= SENTENCES_A_PASSAGE
    ]
    for passage in track(passages[: MOST_QUESTIONS // SENTENCES_A_PASSAGE], "Matching sentences"):
        ends = list(accumulate(len(it.sentence) + 1 for it in passage))
        for row in _ask(graph, " ".join(it.sentence for it in passage), method, k):
            if any(row["id"] in it.cited for it in passage):
                yield row["id"] in passage[bisect_right(ends, row["start"])].cited
