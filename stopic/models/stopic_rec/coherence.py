"""A term of the default loss that keeps a topic to one subject.

The ranking and the links also shape the topics, and would let one hold several unrelated subjects.
As in Newman, Bonilla and Buntine (2011), a topic is rewarded for leading words that occur together.
"""

import numpy as np
import torch
from scipy.sparse import csr_array
from torch import Tensor

LEADING_WORDS = 20
COMMONEST = 4_000
"""Only so many words have their pairs counted, which bounds the table."""
MOST_PAPERS = 50_000


class Coherence:
    def __init__(self, counts: csr_array, device: torch.device, dtype: torch.dtype) -> None:
        holds = counts[:: -(-counts.shape[0] // MOST_PAPERS)].sign().astype(np.float32)
        common = np.argsort(-holds.sum(axis=0), kind="stable")[:COMMONEST]
        # The other words share a last row, of zeros.
        places = np.full(counts.shape[1], len(common))
        places[common] = np.arange(len(common))
        self._places = torch.as_tensor(places, device=device)
        table = np.pad(npmi(holds[:, common]), (0, 1))
        self._npmi = torch.as_tensor(table, dtype=dtype, device=device)

    def of(self, psi: Tensor) -> Tensor:
        """The mean over topics of the expected NPMI of two of their leading words."""
        logits, words = psi.T.topk(min(LEADING_WORDS, len(psi)), dim=1, sorted=False)
        shares, places = logits.softmax(dim=1), self._places[words]
        pairs = self._npmi[places[:, :, None], places[:, None, :]]
        return torch.einsum("ki,kij,kj->k", shares, pairs, shares).mean()


def npmi(holds: csr_array) -> np.ndarray:
    """Words by words, from -1 to 1, by the papers that hold both. A word with itself has 0."""
    papers = holds.shape[0] + 1
    joint = ((holds.T @ holds).toarray() + 0.01) / papers
    logs = np.log(joint, out=joint)
    alone = logs.diagonal().copy()
    table = (alone[:, None] + alone[None, :]) / logs - 1
    np.fill_diagonal(table, 0)
    return np.asarray(table.clip(-1, 1), np.float32)
