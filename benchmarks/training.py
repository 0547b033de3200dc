"""Time STopic-Rec beside tomotopy's LDA at the same K, and compare their topics' coherence.

python -m benchmarks.training     (on the graph of the current home)
"""

import resource
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

import click
import numpy as np
import tomotopy
from scipy.sparse import csr_array

from stopic.graph.connection import Graph
from stopic.graph.exporting import export
from stopic.graph.structure import node2vec
from stopic.models.fitting import fit
from stopic.models.methods import Methods
from stopic.models.profiles import top
from stopic.models.snapshot import Integers
from stopic.ranking.citing import learn_citing
from stopic.ranking.learning import learn_weights
from stopic.ranking.publishing import publish
from stopic.ranking.similarity import learn_similar

LDA_ITERATIONS = 1_000
TOP_WORDS = 10


@click.command()
@click.option("--topics", type=int)
def main(topics: int | None) -> None:
    """The steps of `train`, timed. The model is published, as `train` would."""
    settings, of_similar, of_cite = Methods.choose(topics=topics)
    seconds: dict[str, float] = {}

    @contextmanager
    def timed(step: str) -> Iterator[None]:
        started = time.perf_counter()
        yield
        seconds[step] = time.perf_counter() - started
        print(f"{step:<28}{seconds[step]:6.1f} s")

    with Graph.open() as graph:
        with timed("export"):
            snapshot = export(graph)
        with timed("node2vec"):
            structure = node2vec(graph, snapshot, settings)
        with timed("torch"):
            fitted = fit(snapshot, structure, settings)
        with timed("learning the blend"):
            weights = learn_weights(graph, snapshot, settings)
        with timed("similar and cite"):
            similar = learn_similar(snapshot, of_similar, settings.seed)
            citing = learn_citing(graph, snapshot, of_cite, settings.seed)
        with timed("publishing"):
            publish(graph, snapshot, fitted, weights, settings, similar, citing)
    whole = sum(seconds.values())
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
        1e9 if sys.platform == "darwin" else 1e6
    )

    counts = snapshot.contains[:, fitted.vocabulary]
    lda = tomotopy.LDAModel(k=settings.topics, seed=1)
    for row in counts:
        lda.add_doc([str(word) for word in np.repeat(row.indices, row.data.astype(int))])
    with timed("LDA"):
        lda.train(LDA_ITERATIONS)
    theirs = [[int(word) for word, _ in lda.get_topic_words(k, TOP_WORDS)] for k in range(lda.k)]

    print(f"torch / LDA                 {seconds['torch'] / seconds['LDA']:.2f}")
    print(f"train / train with no blend {whole / (whole - seconds['learning the blend']):.2f}")
    print(f"Python's peak memory        {peak:.2f} GB")
    print(f"NPMI, STopic-Rec            {npmi(counts, top(fitted.topic_words.T, TOP_WORDS)):.3f}")
    print(f"NPMI, LDA                   {npmi(counts, np.array(theirs)):.3f}")


def npmi(counts: csr_array, topics: Integers) -> float:
    """The mean over pairs of a topic's likeliest words, by the papers that hold both."""
    holds, scores = counts.sign().tocsc(), []
    for words in topics:
        both = (holds[:, words].T @ holds[:, words]).toarray() / counts.shape[0]
        i, j = np.triu_indices(len(words), 1)
        joint = both[i, j] + 1e-12
        scores.append(np.mean(np.log(joint / (both[i, i] * both[j, j])) / -np.log(joint)))
    return float(np.mean(scores))


if __name__ == "__main__":
    main()
