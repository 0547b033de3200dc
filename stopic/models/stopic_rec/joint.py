"""The default schedule: every term at once, in minibatches, with z summed out."""

from collections.abc import Callable, Iterable
from typing import Any

import torch
from torch import Tensor

from stopic.execution.progress import track
from stopic.execution.workers import Alone, Team
from stopic.models.snapshot import Integers
from stopic.models.stopic_rec.batches import Batches
from stopic.models.stopic_rec.objective import StopicRec

RECONSTRUCTED = 4
"""One paper in so many stands for its batch in Eq. 5, the costliest term."""
MOST_RECONSTRUCTED = 256
RANKING_DECAY = 0.15
"""Weight decay of the dataset vectors, most of which see only a few usages."""
LAST_RATE = 0.02
"""The share of the learning rate that is left at the end."""

Epochs = Callable[[int, torch.optim.Optimizer], Iterable[int]]
"""Of so many epochs, those that are still to do."""


def train_jointly(
    model: StopicRec,
    batches: Batches,
    epochs_left: Epochs = lambda count, _: range(count),
    team: Team | None = None,
) -> None:
    """The members of a team take a share of each batch, and add up their gradients."""
    settings, team = model.settings, team or Alone()
    epochs, rate = settings.epochs, settings.rate
    # A table's row is in few batches and needs long steps; weights that all share need short ones.
    groups: list[dict[str, Any]] = [
        {"params": [model.v, model.psi_words, model.psi_datasets], "first": 3 * rate},
        {"params": [model.word_vectors], "first": 2 * rate},
        {"params": [model.kappa, model.beta_0, model.dataset_bias], "first": rate},
        {"params": [model.dataset_vectors], "first": rate / 2, "weight_decay": RANKING_DECAY},
        {"params": [model.beta_1, *model.encoder_weights()], "first": rate / 4},
    ]
    optimiser = torch.optim.AdamW(groups, weight_decay=0, fused=True)
    for epoch in epochs_left(epochs, optimiser):
        passing = track(batches.epoch(epoch, team.rank), f"Epoch {epoch + 1}", batches.steps)
        for step, rows in enumerate(passing, epoch * batches.steps):
            for group in optimiser.param_groups:
                group["lr"] = group["first"] * (1 - (1 - LAST_RATE) * step / epochs / batches.steps)
            share = rows[team.rank :: team.size]
            model.restart_gradients(len(share) / batches.size)
            if len(share):
                torch.autograd.backward(joint_loss(model, batches, share))
            team.add_up([it.grad for it in model.parameters()])
            optimiser.step()
    optimiser.zero_grad()


def joint_loss(model: StopicRec, batches: Batches, rows: Integers) -> Tensor:
    """These papers' share of the encoders' own losses, of the query term, and of Eq. 15.

    The penalty on the encoders' weights is left to `restart_gradients`.
    """
    papers, share = batches.tensor(rows), len(rows) / batches.size
    v = model.of(papers)
    texts, links = batches.bags(batches.texts[rows]), batches.links(rows)
    stride = max(RECONSTRUCTED, len(rows) // MOST_RECONSTRUCTED)
    loss = (
        model.link_loss(links)
        + model.marginal_loss(
            v, batches.bags(batches.telling[rows]), batches.bags(batches.uses[rows])
        )
        + model.paper_loss(v, model.encoded(papers, texts))
        + share * model.topic_prior()
        + stride * model.text_loss(batches.bags(batches.texts[rows[::stride]]))
        + model.structure_loss(links)
        + model.placing_loss(v, texts)
    )
    if weight := model.settings.coherence * model.settings.topic_weight:
        loss = loss - weight * batches.counts[rows].sum() * batches.coherence.of(model.psi_words)
    if batches.uses.nnz and model.settings.query_weight:
        loss = loss + model.query_loss(batches.questions(rows))
    return loss
