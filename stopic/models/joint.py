"""The default schedule: every term at once, in minibatches, with z summed out."""

from typing import Any

import torch
from torch import Tensor
from torch.nn import functional as F

from stopic.models.batches import Batches
from stopic.models.objective import StopicRec
from stopic.models.snapshot import Integers
from stopic.progress import track

FEWEST_STEPS_AN_EPOCH = 25
"""Adam moves only so far in a step, so a small corpus is passed over more often."""
RECONSTRUCTED = 4
"""One paper in so many stands for its batch in Eq. 5, the costliest term."""
RANKING_DECAY = 0.15
"""Weight decay of the dataset vectors, most of which see only a few usages."""


def train_jointly(model: StopicRec, batches: Batches) -> None:
    settings = model.settings
    epochs = max(settings.epochs, settings.epochs * FEWEST_STEPS_AN_EPOCH // batches.steps)
    rate = settings.rate
    encoders = [model.structure.vectors, *model.autoencoder.parameters()]
    # A table's row is in few batches and needs long steps; weights that all share need short ones.
    groups: list[dict[str, Any]] = [
        {"params": [model.v, model.psi_words, model.psi_datasets], "lr": 3 * rate},
        {"params": [model.word_vectors], "lr": 2 * rate},
        {"params": [model.kappa, model.beta_0, model.dataset_bias], "lr": rate},
        {"params": [model.dataset_vectors], "lr": rate / 2, "weight_decay": RANKING_DECAY},
        {"params": [model.beta_1, *encoders], "lr": rate / 4},
    ]
    optimiser = torch.optim.AdamW(groups, weight_decay=0, fused=True)
    cooling = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0.02, epochs * batches.steps)
    for _ in track(range(epochs), "Training, in epochs", epochs):
        for rows in batches.epoch():
            optimiser.zero_grad()
            torch.autograd.backward(joint_loss(model, batches, rows))
            optimiser.step()
            cooling.step()


def joint_loss(model: StopicRec, batches: Batches, rows: Integers) -> Tensor:
    """These papers' share of Eq. 15, of the encoders' own losses, and of the query term."""
    papers, share = batches.tensor(rows), len(rows) / batches.size
    v = F.embedding(papers, model.v)
    texts, links = batches.bags(batches.texts[rows]), batches.links(rows)
    loss = (
        model.link_loss(links)
        + model.marginal_loss(
            v, batches.bags(batches.counts[rows]), batches.bags(batches.uses[rows])
        )
        + model.paper_loss(v, model.encoded(papers, texts))
        + share * (model.topic_prior() + model.encoder_prior())
        + RECONSTRUCTED * model.text_loss(batches.bags(batches.texts[rows[::RECONSTRUCTED]]))
        + model.structure_loss(links)
        + model.placing_loss(v, texts)
    )
    if batches.uses.nnz and model.settings.query_weight:
        loss = loss + model.query_loss(batches.questions(rows))
    return loss
