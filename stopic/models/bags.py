"""Rows of a sparse matrix, in the form that torch sums embeddings over."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, Self, cast

import numpy as np
import torch
from scipy.sparse import csr_array
from torch import Tensor
from torch.nn import functional as F

SCORES_A_BLOCK = 1 << 20


@dataclass(frozen=True)
class Bags:
    """Entry i has the value `weights[i]` at row `rows[i]` and column `items[i]`."""

    rows: Tensor
    items: Tensor
    weights: Tensor
    starts: Tensor

    @classmethod
    def of(cls, matrix: csr_array, device: torch.device, dtype: torch.dtype) -> Self:
        rows = np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))
        return cls(
            torch.as_tensor(rows, dtype=torch.int64, device=device),
            torch.as_tensor(matrix.indices, dtype=torch.int64, device=device),
            torch.as_tensor(matrix.data, dtype=dtype, device=device),
            torch.as_tensor(matrix.indptr[:-1], dtype=torch.int64, device=device),
        )

    def __matmul__(self, table: Tensor) -> Tensor:
        return self.sum_of(table, sparse=False)

    def sum_of(self, table: Tensor, sparse: bool) -> Tensor:
        """This matrix times a table, whose gradient may be `sparse`."""
        return F.embedding_bag(
            self.items,
            table,
            self.starts,
            mode="sum",
            sparse=sparse,
            per_sample_weights=self.weights,
        )

    def products(self, left: Tensor, right: Tensor) -> Tensor:
        """For each entry, left[row] · right[item]."""
        return cast(Tensor, _Products.apply(left, right, self))

    def cross_entropy(self, asked: Tensor, vectors: Tensor, bias: Tensor) -> Tensor:
        """Of these rows, as weighted answers, under the softmax of `asked @ vectors.T + bias`."""
        return cast(Tensor, _CrossEntropy.apply(asked, vectors, bias, self))

    def corrupted(self, share: float) -> Self:
        """Eq. 2, scaled so that the expected input stays the same."""
        return replace(self, weights=F.dropout(self.weights, share))

    def squared_distance(self, dense: Tensor) -> Tensor:
        """‖self - dense‖², without making this matrix dense."""
        overlap = (dense[self.rows, self.items] * self.weights).sum()
        return dense.square().sum() - 2 * overlap + self.weights.square().sum()


class _Products(torch.autograd.Function):
    """Autograd by itself would keep two gathered rows for each entry, and be ten times slower."""

    @staticmethod
    def forward(context: Any, left: Tensor, right: Tensor, bags: Bags) -> Tensor:
        context.save_for_backward(left, right)
        context.bags = bags
        # The gradient of Σ left ⊙ (bags @ right) by an entry's weight is just its product.
        with torch.enable_grad():
            weights = torch.ones_like(bags.weights, requires_grad=True)
            sums = replace(bags, weights=weights) @ right.detach()
        return torch.autograd.grad(sums, weights, left)[0]

    @staticmethod
    def backward(context: Any, *slopes: Tensor) -> tuple[Tensor, Tensor, None]:
        left, right = context.saved_tensors
        with torch.enable_grad():
            table = right.detach().requires_grad_()
            sums = replace(context.bags, weights=slopes[0]) @ table
        return sums.detach(), torch.autograd.grad(sums, table, left)[0], None


class _CrossEntropy(torch.autograd.Function):
    """With its gradient, a block of rows at a time. All scores at once would not fit in a cache."""

    @staticmethod
    def forward(context: Any, asked: Tensor, vectors: Tensor, bias: Tensor, bags: Bags) -> Tensor:
        context.slopes = by_asked, by_vectors, by_bias = [
            torch.zeros_like(it) for it in (asked, vectors, bias)
        ]
        totals = asked.new_zeros(len(asked)).index_add_(0, bags.rows, bags.weights)
        loss, height = asked.new_zeros(()), max(1, SCORES_A_BLOCK // len(bias))
        starts = [*bags.starts[::height].tolist(), len(bags.items)]
        for block, (start, end) in enumerate(pairwise(starts)):
            rows = slice(block * height, (block + 1) * height)
            answers = bags.rows[start:end] - rows.start, bags.items[start:end]
            chances = F.log_softmax(F.linear(asked[rows], vectors, bias), dim=1)
            loss -= chances[answers] @ bags.weights[start:end]
            errors = chances.exp_().mul_(totals[rows, None])
            errors.index_put_(answers, -bags.weights[start:end], accumulate=True)
            by_asked[rows] = errors @ vectors
            by_vectors.addmm_(errors.T, asked[rows])
            by_bias += errors.sum(0)
        return loss

    @staticmethod
    def backward(context: Any, *slopes: Tensor) -> tuple[Tensor | None, ...]:
        return *(slopes[0] * it for it in context.slopes), None
