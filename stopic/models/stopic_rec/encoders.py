"""The two encoders: t from a paper's words, and s from its place among the citations."""

from collections.abc import Callable, Iterable

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from stopic.models.bags import Bags

SLOPE = 0.2  # Of the leaky ReLU. With the usual 0.01, many units die on input this sparse.


class Autoencoder(nn.Module):
    """Two stacked denoising autoencoders (Eq. 2-5): words → hidden → t."""

    def __init__(self, words: int, hidden: int, dimensions: int, corruption: float) -> None:
        super().__init__()
        self.corruption = corruption
        self.first = nn.Parameter(torch.randn(words, hidden) * 0.1)
        self.first_bias = nn.Parameter(torch.zeros(hidden))
        self.second = nn.Linear(hidden, dimensions)
        self.undo_second = nn.Linear(dimensions, hidden)
        self.undo_first = nn.Linear(hidden, words)
        nn.init.zeros_(self.undo_first.weight)
        nn.init.zeros_(self.undo_first.bias)

    def encode(self, x: Bags) -> Tensor:
        return _active(self.second(self._hidden(x)))

    def loss(self, x: Bags) -> Tensor:
        """Eq. 5, through the whole stack."""
        t = self.encode(x.corrupted(self.corruption))
        return x.squared_distance(self._words(_active(self.undo_second(t))))

    def stages(self) -> list[tuple[Callable[[Bags], Tensor], Iterable[nn.Parameter]]]:
        """Pre-training: each layer's own denoising loss, with the weights that it trains."""
        first = [self.first, self.first_bias, *self.undo_first.parameters()]
        second = [*self.second.parameters(), *self.undo_second.parameters()]
        return [(self._first_loss, first), (self._second_loss, second)]

    def _first_loss(self, x: Bags) -> Tensor:
        return x.squared_distance(self._words(self._hidden(x.corrupted(self.corruption))))

    def _second_loss(self, x: Bags) -> Tensor:
        hidden = self._hidden(x).detach()
        t = _active(self.second(F.dropout(hidden, self.corruption)))
        return (_active(self.undo_second(t)) - hidden).square().sum()

    def _hidden(self, x: Bags) -> Tensor:
        return _active(x @ self.first + self.first_bias)

    def _words(self, hidden: Tensor) -> Tensor:
        # A row of unit length has small entries; the factor lets one learning rate suit all layers.
        return _active(self.undo_first(hidden / hidden.shape[1] ** 0.5 * 0.1))


class Structure(nn.Module):
    """A table that starts from node2vec's vectors, so that gradients can reach them."""

    def __init__(self, vectors: Tensor, sparse: bool) -> None:
        super().__init__()
        self.vectors = nn.Parameter(vectors.clone())
        self.sparse = sparse

    def of(self, papers: Tensor) -> Tensor:
        return F.embedding(papers, self.vectors, sparse=self.sparse)

    def loss(self, papers: Tensor, neighbours: Tensor, negatives: Tensor) -> Tensor:
        """Eq. 7 as a sum, with one negative sample for each neighbour."""
        s, near, far = self.of(torch.stack([papers, neighbours, negatives]))
        return -(F.logsigmoid((s * near).sum(1)) + F.logsigmoid(-(s * far).sum(1))).sum()


def _active(x: Tensor) -> Tensor:
    return F.leaky_relu(x, SLOPE)
