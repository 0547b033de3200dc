"""What `stopic.cite` reads of a version: RBM-CS, and the tables that it is blended with.

`Citations.java` reads them.
"""

import logging
from dataclasses import asdict, dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array, eye_array, vstack

from stopic.corpus.words import MARK, tokens, word_of
from stopic.graph.connection import Graph
from stopic.graph.contexts import Contexts, export_contexts
from stopic.graph.versions import Learned, Parts
from stopic.models.methods import CiteSettings
from stopic.models.rbm import Rbm, fit_rbm
from stopic.models.smoothing import common_words
from stopic.models.snapshot import Floats, Integers, Snapshot, inverse_frequency, scale_rows, tf_idf
from stopic.ranking.evidence import LONGEST_POSTING, largest, weigh_rows
from stopic.ranking.terms import Terms, listed

log = logging.getLogger(__name__)

HALF_LIFE = 1.0
OWN_SAY = 0.5
"""The weight of a paper's own text beside a sentence of the latest year that cites it."""
PAPERS_OF_A_TERM = 300
MOST_SCANNED, SHORTLIST = 20_000, 2_000
"""With more papers than the first, a question scores only the second's worth, from the postings."""
PASSAGES_A_BLOCK = 20_000


@dataclass(frozen=True)
class CiteWeights:
    """The blend is log-linear. `docs/citing.md` says what each signal is, and how they were set."""

    rbm: float
    cited_for: float
    cited_for_marked: float
    text_marked: float
    text: float
    text_if_uncited: float
    lately: float
    ever: float


FROM_SENTENCES = CiteWeights(0.44, 0.66, 0.57, 0.31, 6.8, 15.0, 1.11, -1.51)
FROM_ABSTRACTS = CiteWeights(0.39, 1.11, 0.45, 0.57, 18.4, 0.0, 1.3, -1.91)


@dataclass(frozen=True, eq=False)
class Passages:
    """Texts, each with the papers that it cites.

    First comes every paper's own text, which stands for that paper, so that one which nobody cites
    yet can be found. Then the citing sentences; or a paper's abstract, where it has none.
    """

    words: list[str]
    terms: Terms
    cited: csr_array
    authors: Integers
    """The paper that each is from."""
    sentences: int

    @classmethod
    def of(cls, snapshot: Snapshot, contexts: Contexts) -> Self:
        papers = len(snapshot.papers)
        references = snapshot.cites[:, :papers]
        quoting = np.array([paper for paper, _ in contexts], np.int64)
        silent = np.setdiff1d(np.flatnonzero(references.sum(axis=1)), quoting)

        pairs = zip(snapshot.titles, snapshot.abstracts, strict=True)
        texts = [f"{title} {title} {abstract}" for title, abstract in pairs]
        texts += [sentence.replace(MARK, " ") for _, sentence in contexts]
        spelled = {token for text in texts for token in tokens(text)}
        words = sorted(set(filter(None, map(word_of, spelled))))
        terms = Terms.among(words, texts)
        counts = vstack([terms.counts, terms.counts[silent]], format="csr")
        cited = [
            eye_array(papers, dtype=np.float32),
            listed(list(contexts.values()), papers),
            references[silent],
        ]
        return cls(
            words,
            Terms(terms.spellings, terms.pairs, counts),
            vstack(cited, format="csr"),
            np.concatenate([np.arange(papers), quoting, silent]),
            len(contexts),
        )


def learn_citing(
    graph: Graph, snapshot: Snapshot, settings: CiteSettings, seed: int | None
) -> Learned:
    if not settings.cite:
        return Learned({}, asdict(settings))
    log.info("Learning what to cite")
    passages = Passages.of(snapshot, export_contexts(graph, snapshot))
    return Learned(cite_parts(snapshot, passages, settings, seed), asdict(settings))


def cite_parts(
    snapshot: Snapshot, passages: Passages, settings: CiteSettings, seed: int | None
) -> Parts:
    papers, counts = len(snapshot.papers), passages.terms.counts
    idf = inverse_frequency(counts)
    vocabulary = common_words(counts[:, : len(passages.words)], settings.rbm_words)
    words = tf_idf(counts[:, vocabulary], idf[vocabulary])
    rbm = fit_rbm(words, passages.cited, settings, seed)

    say = snapshot.recency(HALF_LIFE)[passages.authors]
    lately, ever = say[papers:] @ passages.cited[papers:], passages.cited[papers:].sum(axis=0)
    say[:papers] = OWN_SAY
    has = weigh_rows(counts.sign(), say)
    cited_for = scale_rows((has.T @ passages.cited).tocsr(), has.sum(axis=0) + 1)
    weights = FROM_SENTENCES if 2 * passages.sentences > len(say) - papers else FROM_ABSTRACTS
    parts = {
        # As `Text.java` reads them, so that a text's vector is Mw.
        "spellings": list(passages.terms.spellings),
        "spelling_words": np.array(list(passages.terms.spellings.values()), np.int32),
        "pairs": passages.terms.pairs,
        "term_idf": idf,
        "vocabulary": vocabulary,
        "vocabulary_idf": idf[vocabulary],
        "word_vectors": rbm.word_topics,
        "names": [],
        "words": passages.words,
        "paper_weights": rbm.paper_topics,
        "topic_bias": rbm.topic_bias,
        "paper_bias": rbm.paper_bias,
        "paper_topics": _topics_of_papers(rbm, words, passages.cited),
        "cited_for": largest(cited_for, PAPERS_OF_A_TERM),
        "texts": largest(tf_idf(counts[:papers], idf).T.tocsr(), LONGEST_POSTING),
        "citers": snapshot.cites.sum(axis=0)[:papers].astype(np.int32),
        "weights": np.array(
            [weights.rbm, weights.cited_for, weights.cited_for_marked, weights.text_marked]
        ),
        "text_weights": weights.text + weights.text_if_uncited / np.sqrt(1 + lately),
        "priors": weights.lately * np.log(lately + 0.5) + weights.ever * np.log1p(ever),
        "shortlist": np.array([papers if papers <= MOST_SCANNED else SHORTLIST]),
    }
    return {f"cite.{name}": part for name, part in parts.items()}


def _topics_of_papers(rbm: Rbm, words: csr_array, cited: csr_array) -> Floats:
    """p(h|l): the mean topics of the passages that cite a paper."""
    total = np.zeros_like(rbm.paper_topics)
    for start in range(0, cited.shape[0], PASSAGES_A_BLOCK):
        block = slice(start, start + PASSAGES_A_BLOCK)
        total += cited[block].T @ rbm.topics(words[block], cited[block])
    return np.asarray(total / cited.sum(axis=0)[:, None], np.float32)
