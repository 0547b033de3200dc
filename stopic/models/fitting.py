"""Fit STopic-Rec to a snapshot: pre-train the encoders, then follow one of the two schedules."""

import logging

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from stopic.errors import InputError
from stopic.models.alternating import train_alternately
from stopic.models.batches import Batches
from stopic.models.joint import train_jointly
from stopic.models.objective import StopicRec
from stopic.models.profiles import Fitted, dataset_profiles
from stopic.models.runtime import best_device, torch_for_training
from stopic.models.settings import Settings
from stopic.models.snapshot import Floats, Snapshot
from stopic.progress import track

log = logging.getLogger(__name__)

PRETRAINING_STEPS = 100
PRETRAINING_RATE = 0.02


def fit(snapshot: Snapshot, structure: Floats, settings: Settings) -> Fitted:
    """`structure` has node2vec's vector for each paper."""
    if not snapshot.contains.nnz:
        raise InputError("No paper has a word to learn from. Check the titles and abstracts.")
    if not snapshot.uses.nnz:
        log.warning("No paper uses a dataset, so topics are learned from words and citations alone")
    if not snapshot.cites.nnz:
        log.warning(
            "There are no citations, so papers are placed by their words and datasets alone"
        )
    device = best_device()
    log.info(
        "Fitting %d topics on the %s", settings.topics, "GPU" if device.type == "cuda" else "CPU"
    )
    with torch_for_training(settings.seed):
        batches = Batches(snapshot, settings, device)
        model = pretrained(batches, structure)
        (train_alternately if settings.as_published else train_jointly)(model, batches)
    return _fitted(model, batches, snapshot)


def pretrained(batches: Batches, structure: Floats) -> StopicRec:
    """A model whose autoencoder is trained layer by layer, with v at [t; s]."""
    words, datasets = len(batches.vocabulary), batches.uses.shape[1]
    model = StopicRec(batches.settings, words, datasets, torch.as_tensor(structure))
    model.to(batches.device, batches.dtype)
    for loss, weights in model.autoencoder.stages() if batches.settings.text else []:
        optimiser = torch.optim.Adam(weights, PRETRAINING_RATE, fused=True)
        epochs = max(2, PRETRAINING_STEPS // batches.steps)
        for _ in track(range(epochs), "Pre-training a layer, in epochs", epochs):
            for rows in batches.epoch():
                optimiser.zero_grad()
                torch.autograd.backward(loss(batches.bags(batches.texts[rows])))
                optimiser.step()
    _start_from_encoders(model, batches)
    return model


@torch.no_grad()
def _start_from_encoders(model: StopicRec, batches: Batches) -> None:
    papers = batches.tensor(np.arange(batches.size))
    encoded = model.encoded(papers, batches.bags(batches.texts))
    width = encoded.shape[1]
    if width:
        model.centre[:width] = encoded.mean(0)
        model.spread[:width] = encoded.std(0, correction=0).clamp(min=1e-3)
        model.v[:, :width] = (encoded - model.centre[:width]) / model.spread[:width]
    # Each topic starts with the words and datasets of the papers that lean to it most.
    theta = F.softmax(3 * model.v, dim=1)
    for psi, counts in (model.psi_words, batches.counts), (model.psi_datasets, batches.uses):
        logits = (batches.bags(counts.T.tocsr()) @ theta + 0.02).log()
        psi.copy_(logits - logits.mean(0))
    model.dataset_bias.copy_(torch.as_tensor(np.log(batches.answers.sum(axis=0) + 0.01)))


@torch.no_grad()
def _fitted(model: StopicRec, batches: Batches, snapshot: Snapshot) -> Fitted:
    ranks = model.settings.query_weight > 0 and not model.settings.as_published
    theta = _array(model.log_theta(model.v).exp())
    topic_words = _array(F.softmax(model.psi_words, dim=0))
    topic_datasets = _array(F.softmax(model.psi_datasets, dim=0))
    return Fitted(
        vocabulary=batches.vocabulary,
        kappa=model.kappa.item(),
        paper_vectors=_array(model.v),
        word_vectors=_array(model.word_vectors),
        dataset_vectors=_array(model.dataset_vectors if ranks else model.psi_datasets),
        dataset_bias=_array(model.dataset_bias * ranks),
        paper_topics=theta,
        dataset_topics=dataset_profiles(
            snapshot, batches.vocabulary, theta, topic_words, topic_datasets
        ),
        topic_words=topic_words,
        topic_datasets=topic_datasets,
    )


def _array(tensor: Tensor) -> Floats:
    return np.asarray(tensor.detach().cpu().numpy(), np.float32)
