"""The settings of the methods beside STopic-Rec: the blend, related papers, and what to cite."""

from dataclasses import dataclass
from typing import Any

from stopic.models.settings import Checked, fewer, option


@dataclass(frozen=True)
class BlendSettings(Checked):
    learn_blend: bool = option(True, "Learn the blend's weights; else use the fixed ones.")

    @classmethod
    def defaults(cls, papers: int, chosen: dict[str, Any]) -> dict[str, Any]:
        return {"learn_blend": not chosen.get("as_published")}


@dataclass(frozen=True)
class SimilarSettings(Checked):
    similar: bool = option(True, "Learn the vectors that `stopic similar` compares.")
    paper2vec: bool = option(False, "Take Paper2vec's vectors for them, not smoothed LSI.")
    similar_dimensions: int = option(128, "Dimensions of those vectors.", 2, 1024)
    paper2vec_epochs: int = option(20, "Passes of the paragraph vectors over the texts.", 1)
    paper2vec_window: int = option(0, "Window of word vectors learned beside them; 0 for none.")
    paper2vec_neighbours: int = option(2, "Text edges from each paper.", 0, 100)
    paper2vec_walks: int = option(10, "Paper2vec's walks from each paper.", 1)
    paper2vec_walk_length: int = option(40, "Papers in one of them.", 2, 10_000)


@dataclass(frozen=True)
class CiteSettings(Checked):
    cite: bool = option(True, "Learn what `stopic cite` needs.")
    rbm_as_published: bool = option(False, "Train RBM-CS by its paper's chain and optimiser.")
    rbm_topics: int = option(200, "Hidden topics of RBM-CS.", 2, 1024)
    rbm_epochs: int = option(3, "Its passes over the passages; fewer in a large corpus.", 1)
    rbm_rate: float = option(1.5, "The AdaGrad rate of its words.")
    rbm_words: int = option(20_000, "The most words that it reads.", 1)

    @classmethod
    def defaults(cls, papers: int, chosen: dict[str, Any]) -> dict[str, Any]:
        return {"rbm_epochs": fewer(cls.rbm_epochs, papers)}
