"""The tables that the blend's signals read, made from a snapshot. `Evidence.java` reads them.

All are sparse, and the long rows are cut, so that a question's cost does not grow with the corpus.
"""

from functools import lru_cache

import numpy as np
from scipy.sparse import csr_array, diags_array, eye_array

from stopic.graph.versions import Parts
from stopic.models.snapshot import (
    Floats,
    Snapshot,
    inverse_frequency,
    scale_rows,
    tf_idf,
    unit_rows,
)
from stopic.ranking.terms import Names, Terms, listed

HALF_LIFE = 2.0
"""Years in which a paper's say halves."""
LONGEST_POSTING = 2_000
TERMS_OF_A_PAPER = 25
TERMS_OF_A_DATASET = 500
DATASETS_OF_A_ROW = 100


@lru_cache(maxsize=1)  # A study fits many versions to one snapshot.
def evidence_parts(snapshot: Snapshot) -> Parts:
    uses, recency = snapshot.uses, snapshot.recency(HALF_LIFE)
    # Only a paper with a known dataset can tell what a paper like it uses.
    say = recency * (uses.sum(axis=1) > 0)
    recent = snapshot.recency(HALF_LIFE / 2) @ uses
    together = (uses.T @ weigh_rows(uses, recency)).tocsr()
    alone = together.diagonal()
    introduces = _introduces(snapshot)
    return {
        "recency": recency,
        "uses": uses,
        # Once a paper has citers, what they used says more than what it introduced.
        "introduces": scale_rows(introduces, 1 + say @ snapshot.cites),
        "established": np.minimum(uses.sum(axis=0) / 100, 1),
        "popularity": recent / max(recent.sum(), 1),
        "together": largest(
            scale_rows(together - diags_array(alone), alone + 1), DATASETS_OF_A_ROW
        ),
        **_citations(snapshot, say),
        **_words(snapshot, say, introduces[: len(snapshot.papers)]),
        **_names(snapshot, say > 0),
    }


def _citations(snapshot: Snapshot, say: Floats) -> Parts:
    # A paper counts among its own references, so that citing it is something in common with it.
    cites = snapshot.cites + eye_array(*snapshot.cites.shape, dtype=np.float32, format="csr")
    idf = inverse_frequency(cites)
    references = tf_idf(cites, idf)
    return {
        "work_idf": idf,
        "references": references,
        "coupling": _postings(references, say),
        "citers": largest(_chances(snapshot.cites, snapshot.uses, say, 1.5), DATASETS_OF_A_ROW),
    }


def _words(snapshot: Snapshot, say: Floats, introduces: csr_array) -> Parts:
    terms = Terms.of(snapshot)
    idf = inverse_frequency(terms.counts)
    papers = tf_idf(terms.counts, idf)
    # A term matters more, in finding like papers, the more it says about which dataset is used.
    chances = _chances(terms.counts.sign(), snapshot.uses, say, 2)
    focus = 0.15 + np.sqrt((chances * chances).sum(axis=1))
    described = snapshot.describes + introduces.T @ snapshot.contains
    centroids = unit_rows((snapshot.uses.T @ weigh_rows(papers, say)).tocsr())
    return {
        "spellings": list(terms.spellings),
        "spelling_words": np.array(list(terms.spellings.values()), np.int32),
        "pairs": terms.pairs,
        "term_idf": idf,
        "focus": focus,
        "paper_terms": largest(papers, TERMS_OF_A_PAPER),
        "postings": _postings(tf_idf(terms.counts, idf * focus), say),
        "descriptions": tf_idf(described.tocsr(), idf).T.tocsr(),
        "centroids": largest(centroids, TERMS_OF_A_DATASET).T.tocsr(),
    }


def _names(snapshot: Snapshot, has_datasets: np.ndarray) -> Parts:
    names = Names(snapshot.datasets)
    forms = names.datasets.shape[0]
    texts = zip(snapshot.titles, snapshot.abstracts, strict=True)
    naming = listed([list(names.find(f"{title} {abstract}")) for title, abstract in texts], forms)
    # How often naming meant using. Unseen, "SUN" probably does and "sun" probably does not.
    told = weigh_rows(naming, has_datasets)
    meant = (told.T @ snapshot.uses) * names.datasets
    prior = weigh_rows(names.datasets, np.tile([0.1, 0.7], forms // 2))
    sureness = scale_rows((meant + prior).tocsr(), told.sum(axis=0) + 1)
    mentions = naming @ sureness
    mentions.data = np.minimum(mentions.data, 1) * (mentions.data > 0.02)
    return {"names": names.keys, "name_datasets": sureness, "mentions": mentions}


def _introduces(snapshot: Snapshot) -> csr_array:
    """Works by the datasets that they introduced."""
    rows = [[work] if work >= 0 else [] for work in snapshot.introducers]
    return listed(rows, len(snapshot.works)).T.tocsr()


def _chances(has: csr_array, uses: csr_array, say: Floats, smoothing: float) -> csr_array:
    """For each column of `has`, the share of its papers that used each dataset."""
    weighted = weigh_rows(has, say)
    return scale_rows((weighted.T @ uses).tocsr(), weighted.sum(axis=0) + smoothing)


def _postings(vectors: csr_array, say: Floats) -> csr_array:
    """For each column, the papers with a say that have it most."""
    return largest(weigh_rows(vectors, say > 0).T.tocsr(), LONGEST_POSTING)


def weigh_rows(matrix: csr_array, factors: np.ndarray) -> csr_array:
    return (diags_array(factors.astype(np.float32)) @ matrix).tocsr()


def largest(matrix: csr_array, count: int) -> csr_array:
    """Each row's `count` largest entries."""
    kept = matrix.sorted_indices()
    for row in np.flatnonzero(np.diff(kept.indptr) > count):
        values = kept.data[kept.indptr[row] : kept.indptr[row + 1]]
        values[np.argsort(-values, kind="stable")[count:]] = 0
    kept.eliminate_zeros()
    return kept
