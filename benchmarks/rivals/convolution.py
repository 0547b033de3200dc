"""Rivals that convolve the papers' words over the graph: a GCN, and a variational autoencoder.

In plain torch, because torch_geometric 2.8 cannot be imported with torch 2.16.
"""

from collections.abc import Sequence

import numpy as np
import torch
from scipy import sparse
from sklearn.preprocessing import normalize
from torch import Tensor, nn
from torch.distributions import Normal, kl_divergence
from torch.nn import functional as F

from benchmarks.rivals.questions import Exam
from benchmarks.rivals.rival import Answers, by_vectors
from benchmarks.rivals.snapshot import SEED, Snapshot
from benchmarks.rivals.texts import lsi
from benchmarks.rivals.walks import joint_graph

WORDS = 256
WIDTH = 128
LATENT = 64
STEPS = 150
BATCH = 2048


def gcn(snapshot: Snapshot, exams: Sequence[Exam], *, decay: float) -> Answers:
    """Two convolutions over citations (Kipf and Welling, 2017). Datasets are a paper's classes."""
    torch.manual_seed(SEED)
    graph, usages = _propagation(snapshot.links), _pairs(snapshot.usages)
    spread = graph @ _words(snapshot)
    first, classes = nn.Linear(WORDS, WIDTH), nn.Linear(WIDTH, len(snapshot.used), bias=False)
    optimiser = torch.optim.Adam(
        [*first.parameters(), *classes.parameters()], lr=0.03, weight_decay=decay
    )

    def encode() -> Tensor:
        return graph @ F.relu(first(spread))

    for _ in range(STEPS):
        papers, used = _batch(usages)
        _descend(optimiser, F.cross_entropy(classes(encode()[papers]), used))
    return by_vectors(snapshot, exams, encode().numpy(force=True), classes.weight.numpy(force=True))


class _Encoder(nn.Module):
    """A Gaussian for each node, from its own features and a convolution of its neighbours'."""

    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__()
        self.words, self.graph = _words(snapshot), _propagation(joint_graph(snapshot))
        self.papers = nn.Linear(WORDS, WIDTH)
        self.datasets = nn.Parameter(torch.randn(len(snapshot.used), WIDTH))
        self.gaussian = nn.Linear(2 * WIDTH, 2 * LATENT)

    def forward(self) -> Normal:
        own = torch.cat([self.papers(self.words), self.datasets])
        mean, log_scale = self.gaussian(torch.cat([own, F.relu(self.graph @ own)], 1)).chunk(2, 1)
        # Noise as wide as the prior would drown the first steps.
        return Normal(mean, torch.exp(log_scale - 2))


def vgae(snapshot: Snapshot, exams: Sequence[Exam], *, usage_weight: float) -> Answers:
    """One latent space, from which citations, usages and words are all decoded."""
    torch.manual_seed(SEED)
    citations, usages = _pairs(snapshot.cites), _pairs(snapshot.usages)
    encoder, to_words = _Encoder(snapshot), nn.Linear(LATENT, WORDS)
    optimiser = torch.optim.Adam([*encoder.parameters(), *to_words.parameters()], lr=0.01)
    sizes = [len(snapshot.papers), len(snapshot.used)]
    for _ in range(STEPS):
        posterior = encoder()
        papers, datasets = posterior.rsample().split(sizes)
        (citing, cited), (users, used) = _batch(citations), _batch(usages)
        drawn = torch.randint(len(papers), (BATCH,))
        loss = (
            F.softplus(-torch.linalg.vecdot(papers[citing], papers[cited])).mean()
            + F.softplus(torch.linalg.vecdot(papers[citing], papers[drawn])).mean()
            + usage_weight * F.cross_entropy(papers[users] @ datasets.T, used)
            + F.mse_loss(to_words(papers[drawn]), encoder.words[drawn]) * WORDS
            + kl_divergence(posterior, Normal(0.0, 1.0)).sum(1).mean() / sum(sizes)
        )
        _descend(optimiser, loss)
    papers, datasets = encoder().mean.detach().split(sizes)
    return by_vectors(snapshot, exams, papers.numpy(), datasets.numpy())


def _words(snapshot: Snapshot) -> Tensor:
    return torch.from_numpy(normalize(lsi(snapshot, WORDS)))


def _propagation(graph: sparse.csr_matrix) -> Tensor:
    """The adjacency with self-loops, scaled on both sides by the root of the degree."""
    looped = graph + sparse.identity(graph.shape[0])
    scale = sparse.diags(looped.getnnz(axis=1) ** -0.5)
    scaled = (scale @ looped @ scale).tocsr()
    return torch.sparse_coo_tensor(
        _pairs(scaled), scaled.data, scaled.shape, dtype=torch.float32, check_invariants=True
    ).to_sparse_csr()


def _pairs(matrix: sparse.csr_matrix) -> Tensor:
    return torch.from_numpy(np.stack(matrix.nonzero())).long()


def _batch(pairs: Tensor) -> Tensor:
    return pairs[:, torch.randint(pairs.shape[1], (BATCH,))]


def _descend(optimiser: torch.optim.Optimizer, loss: Tensor) -> None:
    optimiser.zero_grad()
    torch.autograd.backward(loss)
    optimiser.step()
