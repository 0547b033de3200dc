"""What `stopic.similar` reads of a version. `Similar.java` reads it."""

import logging
from dataclasses import asdict

import numpy as np
from sklearn.preprocessing import normalize

from stopic.graph.vectors import VECTORS
from stopic.graph.versions import Learned
from stopic.models.methods import SimilarSettings
from stopic.models.paper2vec import citation_graph, paper2vec
from stopic.models.smoothing import common_words, lsi, smoothed, word_vectors
from stopic.models.snapshot import Snapshot, tf_idf
from stopic.ranking.evidence import LONGEST_POSTING, largest

log = logging.getLogger(__name__)

WORDS_OF_A_PAPER = 40
"""Kept to match a text, and to say what two papers share."""


def learn_similar(snapshot: Snapshot, settings: SimilarSettings, seed: int | None) -> Learned:
    if not settings.similar:
        return Learned({}, asdict(settings))
    log.info("Learning which papers are alike")
    vocabulary = common_words(snapshot.contains)
    texts = tf_idf(snapshot.contains[:, vocabulary], snapshot.idf[vocabulary])
    vectors = normalize(
        paper2vec(snapshot, settings, seed)
        if settings.paper2vec
        else smoothed(lsi(texts, settings.similar_dimensions, seed), citation_graph(snapshot))
    )
    telling = largest(texts, WORDS_OF_A_PAPER)
    parts = {
        VECTORS: vectors,
        "similar.texts": telling,
        "similar.postings": largest(telling.T.tocsr(), LONGEST_POSTING),
        "similar.vocabulary": vocabulary,
        "similar.words": [snapshot.words[word] for word in vocabulary],
        "similar.word_vectors": word_vectors(texts, vectors),
        "similar.cited_by": snapshot.cites.T.tocsr().astype(np.float32),
    }
    return Learned(parts, asdict(settings))
