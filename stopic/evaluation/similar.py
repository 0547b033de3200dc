"""Measure paper vectors: node classification, link prediction, and held-out references."""

import logging
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array, triu
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import KFold, ShuffleSplit
from sklearn.preprocessing import normalize
from sklearn.svm import SVC

from stopic.errors import InputError
from stopic.evaluation.measures import Estimate
from stopic.models.matrices import tf_idf, top
from stopic.models.methods import SimilarSettings
from stopic.models.paper2vec import citation_graph, paragraph_vectors, skip_gram, with_text_edges
from stopic.models.smoothed_lsi import common_words, lsi, smoothed
from stopic.models.snapshot import Floats, Snapshot
from stopic.text.runs import counted

log = logging.getLogger(__name__)

FOLDS = 5
MOST_ASKERS = 1_000
MOST_LABELS = 10_000
FEWEST_LABELS = 20

Trials = dict[str, dict[str, Estimate | None]]
"""Measures, by method."""


def compare_vectors(
    snapshot: Snapshot, labels: Mapping[str, str], settings: SimilarSettings, seed: int, k: int
) -> Trials:
    """Means over five splits. A measure that the corpus has no labels or links for is left out."""
    vocabulary = common_words(snapshot.contains)
    texts = tf_idf(snapshot.contains[:, vocabulary], snapshot.idf[vocabulary])
    latent = lsi(texts, settings.similar_dimensions, seed)
    paragraphs = paragraph_vectors(snapshot, settings, seed)

    def methods(seen: Snapshot) -> Iterator[tuple[str, Floats]]:
        graph = citation_graph(seen)
        joined = with_text_edges(graph, paragraphs, settings.paper2vec_neighbours)

        def walked(links: csr_array, start: Floats | None) -> Floats:
            return skip_gram(links, start, settings, seed)[: len(paragraphs)]

        yield "deepwalk", (deepwalk := walked(graph, None))
        yield "paragraph vectors", paragraphs
        yield "the two joined", np.hstack([normalize(deepwalk), normalize(paragraphs)])
        yield "paper2vec without text edges", walked(graph, paragraphs)
        yield "paper2vec from a random start", walked(joined, None)
        yield "paper2vec", walked(joined, paragraphs)
        yield "lsi", latent
        yield "smoothed lsi", smoothed(latent, graph)

    values: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    random = np.random.default_rng(seed)
    labelled = [row for row, paper in enumerate(snapshot.papers) if paper in labels]
    rows = random.permutation(labelled)[:MOST_LABELS]
    classes = np.array([labels[snapshot.papers[row]] for row in rows])
    if len(rows) >= FEWEST_LABELS and len(set(classes)) > 1:
        log.info("Classifying %s papers", f"{len(rows):,}")
        for name, vectors in methods(snapshot):
            values[name]["accuracy"] = list(_accuracies(normalize(vectors[rows]), classes, seed))

    papers = len(snapshot.papers)
    links = citation_graph(snapshot)[:papers, :papers]
    for fold, (seen, held) in enumerate(held_out(snapshot, seed), 1):
        log.info("Predicting links: fold %d of %d", fold, FOLDS)
        known = citation_graph(seen)[:papers, :papers]
        askers = random.permutation(np.flatnonzero(held.sum(axis=1)))[:MOST_ASKERS]
        ends, truth = _pairs(held, links, random)
        for name, vectors in methods(seen):
            unit = normalize(vectors)
            if not truth.all():
                cosines = np.einsum("ij,ij->i", unit[ends[0]], unit[ends[1]])
                values[name]["link_auc"].append(roc_auc_score(truth, cosines))
            recalls = [_recall(unit, asker, known, held, k) for asker in askers]
            values[name]["reference_recall"].append(float(np.mean(recalls)))
    if not values:
        raise InputError(
            "Too few papers have a label or a citation, so there is nothing to measure."
        )
    return {name: {m: Estimate.of(it) for m, it in row.items()} for name, row in values.items()}


def held_out(snapshot: Snapshot, seed: int) -> Iterator[tuple[Snapshot, csr_array]]:
    """For each fold, the snapshot without a fifth of its links, either way round, and those."""
    papers = len(snapshot.papers)
    first, second = triu(citation_graph(snapshot)[:papers, :papers], 1).nonzero()
    if len(first) < FOLDS:
        return
    for _, chosen in KFold(FOLDS, shuffle=True, random_state=seed).split(first):
        ends = np.concatenate([[first[chosen], second[chosen]], [second[chosen], first[chosen]]], 1)
        gone = (snapshot.cites * counted(ends[0], ends[1], snapshot.cites.shape)).tocsr()
        yield replace(snapshot, cites=snapshot.cites - gone), gone[:, :papers]


def _accuracies(vectors: Floats, classes: np.ndarray, seed: int) -> Iterator[float]:
    for taught, asked in ShuffleSplit(FOLDS, test_size=0.5, random_state=seed).split(vectors):
        if len(set(classes[taught])) > 1:
            yield SVC().fit(vectors[taught], classes[taught]).score(vectors[asked], classes[asked])


def _pairs(
    held: csr_array, links: csr_array, random: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """The held-out links, and about as many random pairs that have none."""
    drawn = random.integers(links.shape[0], size=(2, held.nnz))
    apart = drawn[:, (drawn[0] != drawn[1]) & (links[drawn[0], drawn[1]] == 0)]
    ends = np.concatenate([held.nonzero(), apart], axis=1)
    return ends, np.arange(ends.shape[1]) < held.nnz


def _recall(unit: Floats, asker: int, known: csr_array, held: csr_array, k: int) -> float:
    """The share of a paper's held-out references among its nearest that it has no link to."""
    cosines = unit @ unit[asker]
    cosines[[asker, *known[[asker]].indices]] = -np.inf
    return float(np.isin(held[[asker]].indices, top(cosines[None], k)).mean())
