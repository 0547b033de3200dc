"""The rows of the table, each with the settings that it may choose among."""

from collections.abc import Iterator
from functools import partial

from benchmarks.rivals import collaborative, convolution, counting, factorisation, product, search
from benchmarks.rivals.questions import ALL_KINDS, PAPER_KINDS, TEXT_KINDS
from benchmarks.rivals.rival import Rival
from benchmarks.rivals.tadw import tadw
from benchmarks.rivals.texts import doc2vec, lsi
from benchmarks.rivals.walks import metapath2vec, node2vec

BPR_GRID: dict[str, list[float]] = {"epochs": [150, 600], "penalty": [0.0005, 0.005]}


def _walkers() -> Iterator[Rival]:
    for name, graph, walk in (
        ("DeepWalk", node2vec, {}),
        ("node2vec", node2vec, {"q": [0.5, 2.0]}),
        ("metapath2vec", metapath2vec, {}),
    ):
        for suffix, text in (("", None), ("+LSI", lsi), ("+doc2vec", doc2vec)):
            method = partial(factorisation.pretrained_bpr, graph=graph, text=text)
            yield Rival(f"{name}{suffix}+BPR", method, PAPER_KINDS, BPR_GRID | walk)


def _searches() -> Iterator[Rival]:
    for name, similarity in (("BM25", search.bm25), ("MiniLM", search.minilm)):
        yield Rival(
            f"{name} descriptions",
            partial(search.descriptions, similarity=similarity),
            TEXT_KINDS,
            {"used_first": [False, True]},
        )
        yield Rival(
            f"{name} neighbours",
            partial(search.neighbours, similarity=similarity),
            TEXT_KINDS,
            {"voters": [20, 50, 150], "power": [1, 4, 8, 16]},
        )


RIVALS = (
    Rival("popularity", counting.popularity, ALL_KINDS, {"years": [1, 2, 4]}),
    Rival("naive", counting.naive, PAPER_KINDS),
    Rival(
        "two-hop",
        counting.two_hop,
        PAPER_KINDS,
        {"follow": ["cited", "citing", "both"], "once": [True, False]},
    ),
    Rival("iMF", factorisation.imf, PAPER_KINDS, {"factors": [64, 256], "confidence": [10, 100]}),
    Rival("BPR", factorisation.bpr, PAPER_KINDS, BPR_GRID),
    *_walkers(),
    Rival("TADW+BPR", partial(factorisation.pretrained_bpr, graph=tadw), PAPER_KINDS, BPR_GRID),
    Rival("GCN", convolution.gcn, PAPER_KINDS, {"decay": [0, 1e-5]}),
    Rival("VGAE", convolution.vgae, PAPER_KINDS, {"usage_weight": [2, 10]}),
    Rival("HFT", collaborative.hft, PAPER_KINDS, {"text_weight": [0.001, 0.01]}),
    Rival("CDL", collaborative.cdl, PAPER_KINDS, {"text_weight": [0.1, 1]}),
    *_searches(),
    Rival("stopic", partial(product.stopic, method="stopic"), ALL_KINDS),
    Rival("blend", partial(product.stopic, method="blend"), ALL_KINDS),
)
