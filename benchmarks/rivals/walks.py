"""Skip-gram on random walks. Each method gives a vector for every paper, then every dataset."""

import numpy as np
from gensim.models import Word2Vec
from scipy import sparse

from benchmarks.rivals.snapshot import SEED, Matrix, Snapshot

DIMENSIONS = 128
WALKS_A_NODE = 10
LENGTH = 40
WINDOW = 5


def node2vec(snapshot: Snapshot, p: float = 1.0, q: float = 1.0) -> Matrix:
    """Walks over citations and usages alike. With p and q of 1, this is DeepWalk."""
    graph = joint_graph(snapshot)
    return snapshot.stored(
        f"node2vec-{p}-{q}", lambda: _skip_gram(walk(graph, WALKS_A_NODE, p, q), graph.shape[0])
    )


def metapath2vec(snapshot: Snapshot) -> Matrix:
    """Half of the walks follow P-P. The rest follow P-D-P or D-P-D, by where they start."""

    def fit() -> Matrix:
        usages = sparse.bmat([[None, snapshot.usages], [snapshot.usages.T, None]], "csr")
        walks = [*walk(snapshot.links, WALKS_A_NODE // 2), *walk(usages, WALKS_A_NODE // 2)]
        return _skip_gram(walks, usages.shape[0])

    return snapshot.stored("metapath2vec", fit)


def joint_graph(snapshot: Snapshot) -> sparse.csr_matrix:
    """Papers, then the datasets in use, joined both ways by citations and usages."""
    return sparse.bmat([[snapshot.links, snapshot.usages], [snapshot.usages.T, None]], "csr")


def walk(graph: sparse.csr_matrix, times: int, p: float = 1.0, q: float = 1.0) -> list[list[int]]:
    """Walks from every linked node. node2vec's bias is met by rejecting some uniform steps."""
    random = np.random.default_rng(SEED)
    degrees = graph.getnnz(axis=1)
    starts = np.tile(np.flatnonzero(degrees), times)
    walks = np.tile(starts[:, None], LENGTH)
    for step in range(1, LENGTH):
        waiting = np.arange(len(walks))
        while len(waiting):
            here = walks[waiting, step - 1]
            there = graph.indices[graph.indptr[here] + random.integers(degrees[here])]
            walks[waiting, step] = there
            if step == 1 or p == q == 1:
                break
            last = walks[waiting, step - 2]
            near = np.asarray(graph[last, there]).ravel() > 0
            weights = np.select([there == last, near], [1 / p, 1], 1 / q)
            waiting = waiting[random.random(len(waiting)) * max(1 / p, 1, 1 / q) > weights]
    nodes: list[list[int]] = walks.tolist()
    return nodes


def _skip_gram(walks: list[list[int]], nodes: int) -> Matrix:
    order = np.random.default_rng(SEED).permutation(len(walks))
    model = Word2Vec(
        [walks[i] for i in order],
        sg=1,
        vector_size=DIMENSIONS,
        window=WINDOW,
        min_count=1,
        epochs=1,
        workers=1,
        seed=SEED,
    )
    vectors = np.zeros((nodes, DIMENSIONS), np.float32)
    vectors[model.wv.index_to_key] = model.wv.vectors
    return vectors
