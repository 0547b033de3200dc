"""Compare the coherence of the live model's topics with that of tomotopy's LDA at the same K.

python -m benchmarks.coherence [CORPUS]     (on the model of the current home)

The model is rewarded for coherence on its own papers. With a CORPUS, both are also scored on
those of its papers that neither has seen.
"""

import sys

import numpy as np
from scipy.sparse import csr_array

from stopic.corpus.folder import read_corpus
from stopic.database.home import Home
from stopic.graph.connection import Graph
from stopic.graph.export import export
from stopic.models.matrices import top, widened
from stopic.models.snapshot import Integers
from stopic.text.runs import count_texts
from stopic.training.stored import StoredModel
from stopic.training.topics.summaries import WORDS

LDA_ITERATIONS = 1_000


def main() -> None:
    import tomotopy  # `benchmarks.topics` takes `npmi` from here, and does without it.

    with Graph.open(Home.find()) as graph:
        snapshot = export(graph)
        fitted = StoredModel(graph, graph.read("answer/live")[0]["version"]).fitted
    counts = snapshot.contains[:, fitted.vocabulary]
    lda = tomotopy.LDAModel(k=len(fitted.prevalence), seed=1)
    for row in counts:
        lda.add_doc([str(word) for word in np.repeat(row.indices, row.data.astype(int))])
    lda.train(LDA_ITERATIONS)
    theirs = [[int(word) for word, _ in lda.get_topic_words(k, WORDS)] for k in range(lda.k)]

    tests = {"training papers": counts}
    for folder in sys.argv[1:]:
        papers = read_corpus(folder).papers
        unseen = papers[~papers["id"].isin(snapshot.papers)]
        words, later = count_texts(unseen["title"] + " " + unseen["abstract"].fillna(""))
        columns = {word: column for column, word in enumerate(words)}
        known = [columns.get(snapshot.words[it], len(words)) for it in fitted.vocabulary]
        tests["unseen papers"] = widened(later, later.shape[0], len(words) + 1)[:, known]
    for name, topics in ("STopic-Rec", top(fitted.topic_words.T, WORDS)), ("LDA", theirs):
        scores = ", ".join(f"{npmi(it, np.array(topics)):.3f} on {on}" for on, it in tests.items())
        print(f"{name}: NPMI {scores}; {len(np.unique(topics))} distinct leading words")


def npmi(counts: csr_array, topics: Integers) -> float:
    """The mean over pairs of a topic's likeliest words, by the papers that hold both."""
    holds, scores = counts.sign().tocsc(), []
    for words in topics:
        both = (holds[:, words].T @ holds[:, words]).toarray() / counts.shape[0]
        i, j = np.triu_indices(len(words), 1)
        joint = both[i, j] + 1e-12
        pairs = np.log(joint / (both[i, i] * both[j, j] + 1e-24)) / -np.log(joint)
        # A word that none of these papers has says nothing either way.
        scores.append(np.mean(pairs * (both[i, i] * both[j, j] > 0)))
    return float(np.mean(scores))


if __name__ == "__main__":
    main()
