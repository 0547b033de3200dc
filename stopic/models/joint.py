"""The default schedule: every term at once, in minibatches, with z summed out."""

import torch
from torch import Tensor
from torch.nn import functional as F

from stopic.models.batches import Batches
from stopic.models.objective import StopicRec
from stopic.models.snapshot import Integers
from stopic.progress import track

FEWEST_STEPS = 300
"""A small corpus gets more passes, since Adam moves only so far in a step."""
R = dict(v=3, psi=3, words=5, datasets=0.5, enc=0.25, decay=0.1, wdecay=0.0)


def train_jointly(model: StopicRec, batches: Batches) -> None:
    settings = model.settings
    epochs = max(settings.epochs, FEWEST_STEPS // batches.steps)
    rate = settings.rate
    groups = [
        {"params": [model.v], "lr": rate * R["v"]},
        {"params": [model.psi_words, model.psi_datasets], "lr": rate * R["psi"]},
        {"params": [model.word_vectors], "lr": rate * R["words"], "weight_decay": R["wdecay"]},
        {"params": [model.dataset_vectors], "lr": rate * R["datasets"], "weight_decay": R["decay"]},
        {"params": [model.kappa, model.beta_0, model.dataset_bias], "lr": rate},
        {
            "params": [model.beta_1, model.structure.vectors, *model.autoencoder.parameters()],
            "lr": rate * R["enc"],
        },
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
        + share * model.topic_prior()
        + model.encoder_loss(texts, links, share)
        + model.placing_loss(v, texts)
    )
    if batches.uses.nnz and model.settings.query_weight:
        loss = loss + model.query_loss(batches.questions(rows))
    return loss
