"""Paper2vec: skip-gram on walks over citations and text edges, started from paragraph vectors."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array
from sklearn.cluster import MiniBatchKMeans
from sklearn.preprocessing import normalize

from stopic.models.matrices import holders
from stopic.models.methods import SimilarSettings
from stopic.models.snapshot import Floats, Integers, Snapshot
from stopic.text.words import tokens, word_of

log = logging.getLogger(__name__)

WALK_WINDOW = 5
RATE = 0.025
RATE_FROM_TEXT = 0.005
"""Lower, so that the walks do not wash out the text vectors."""
COSINES_A_BLOCK = 1 << 22
PAPERS_A_CELL = 25_000
"""More papers are clustered first, and find their nearest within their cluster."""


def paper2vec(snapshot: Snapshot, settings: SimilarSettings, seed: int | None) -> Floats:
    text = paragraph_vectors(snapshot, settings, seed)
    graph = with_text_edges(citation_graph(snapshot), text, settings.paper2vec_neighbours)
    return skip_gram(graph, text, settings, seed)[: len(text)]


def paragraph_vectors(snapshot: Snapshot, settings: SimilarSettings, seed: int | None) -> Floats:
    """A vector for each paper's title and abstract; zeros where no word is shared with another."""
    from gensim.models.doc2vec import Doc2Vec, TaggedDocument

    log.info("Learning paragraph vectors")
    shared = {snapshot.words[word] for word in np.flatnonzero(holders(snapshot.contains) > 1)}
    texts = zip(snapshot.titles, snapshot.abstracts, strict=True)
    documents = [
        TaggedDocument([w for w in map(word_of, tokens(" ".join(text))) if w in shared], [row])
        for row, text in enumerate(texts)
    ]
    worded = np.array([bool(document.words) for document in documents])
    if not worded.any():
        return np.zeros((len(documents), settings.similar_dimensions), np.float32)
    model = Doc2Vec(
        documents,
        dm=0,
        dbow_words=int(settings.paper2vec_window > 0),
        window=max(1, settings.paper2vec_window),
        vector_size=settings.similar_dimensions,
        epochs=settings.paper2vec_epochs,
        min_count=1,
        **_repeatable(seed),
    )
    return np.asarray(model.dv.vectors * worded[:, None], np.float32)


def citation_graph(snapshot: Snapshot) -> csr_array:
    """The papers, then the stubs that join two of them, linked both ways."""
    links = snapshot.joining
    links.resize(links.shape[1], links.shape[1])
    return _undirected(links)


def with_text_edges(graph: csr_array, text: Floats, neighbours: int) -> csr_array:
    """Link each paper that has words to its nearest by cosine."""
    worded = np.flatnonzero(text.any(axis=1))
    if min(neighbours, len(worded) - 1) < 1:
        return graph
    unit = normalize(text[worded])
    clusters = MiniBatchKMeans(-(-len(worded) // PAPERS_A_CELL), random_state=0).fit_predict(unit)
    cells = (np.flatnonzero(clusters == cluster) for cluster in np.unique(clusters))
    ends = np.hstack([worded[cell[_nearest(unit[cell], neighbours)]] for cell in cells])
    return _undirected(graph + csr_array((np.ones(ends.shape[1]), ends), shape=graph.shape))


def _nearest(unit: Floats, neighbours: int) -> Integers:
    """Two rows: each paper so many times, and its nearest. A block of papers at a time."""
    count, step = min(neighbours, len(unit) - 1), max(1, COSINES_A_BLOCK // len(unit))
    nearest = []
    for start in range(0, len(unit), step):
        distances = -unit[start : start + step] @ unit.T
        np.fill_diagonal(distances[:, start:], np.inf)
        nearest.append(np.argpartition(distances, count - 1)[:, :count].ravel())
    return np.stack([np.arange(len(unit)).repeat(count), np.concatenate(nearest)])


def skip_gram(
    graph: csr_array, start: Floats | None, settings: SimilarSettings, seed: int | None
) -> Floats:
    """A vector for each node, begun at `start`, or else at random: then this is DeepWalk."""
    from gensim.models import Word2Vec

    vectors = np.zeros((graph.shape[0], settings.similar_dimensions), np.float32)
    if start is not None:
        vectors[: len(start)] = start
    if not graph.nnz:
        return vectors
    log.info("Walking over %s links", f"{graph.nnz // 2:,}")
    walks = _Walks(graph, settings, int(np.random.default_rng(seed).integers(2**31)))
    model = Word2Vec(
        sg=1,
        vector_size=settings.similar_dimensions,
        window=WALK_WINDOW,
        alpha=RATE if start is None else RATE_FROM_TEXT,
        min_count=1,
        **_repeatable(seed),
    )
    model.build_vocab(walks)
    nodes = np.array(model.wv.index_to_key)
    begun = vectors[nodes].any(axis=1)
    model.wv.vectors[begun] = vectors[nodes[begun]]
    model.train(walks, total_examples=model.corpus_count, epochs=1)
    vectors[nodes] = model.wv.vectors
    return vectors


def walk(graph: csr_array, starts: Integers, length: int, random: np.random.Generator) -> Integers:
    """A uniform random walk from each start, which must have a link."""
    degrees = np.diff(graph.indptr)
    walks = np.tile(starts[:, None], length)
    for step in range(1, length):
        here = walks[:, step - 1]
        walks[:, step] = graph.indices[graph.indptr[here] + random.integers(degrees[here])]
    return walks


@dataclass(frozen=True)
class _Walks:
    """The same walks at every pass, made a round at a time so that they never fill the memory."""

    graph: csr_array
    settings: SimilarSettings
    seed: int

    def __iter__(self) -> Iterator[list[int]]:
        random = np.random.default_rng(self.seed)
        linked = np.flatnonzero(np.diff(self.graph.indptr))
        for _ in range(self.settings.paper2vec_walks):
            starts = random.permutation(linked)
            for row in walk(self.graph, starts, self.settings.paper2vec_walk_length, random):
                yield row.tolist()


def _undirected(links: csr_array) -> csr_array:
    return (links + links.T).sign().astype(np.float32).tocsr()


def _repeatable(seed: int | None) -> dict[str, int]:
    """gensim repeats a result on one thread only."""
    return {} if seed is None else {"seed": seed, "workers": 1}
