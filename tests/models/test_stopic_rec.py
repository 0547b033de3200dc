"""The model on arrays alone: no database."""

import numpy as np
import planted
import pytest
import snapshots
import torch
from scipy.sparse import csr_array
from sklearn.metrics import adjusted_rand_score

from stopic.errors import InputError
from stopic.models.settings import Settings
from stopic.models.snapshot import Dataset, Snapshot
from stopic.models.stopic_rec import as_published, joint
from stopic.models.stopic_rec.batches import Batches
from stopic.models.stopic_rec.coherence import npmi
from stopic.models.stopic_rec.initial_topics import clusters
from stopic.models.stopic_rec.trainer import fit, pretrained
from stopic.training.settings import Methods

CPU = torch.device("cpu")


def snapshot_of(tables):
    papers = [paper["id"] for paper in tables["papers"]]
    datasets = [dataset["id"] for dataset in tables["datasets"]]
    words = sorted({word for paper in tables["papers"] for word in paper["abstract"].split()})

    def matrix(pairs, rows, columns):
        dense = np.zeros((len(rows), len(columns)), np.float32)
        for row, column in pairs:
            dense[rows.index(row), columns.index(column)] += 1
        return csr_array(dense)

    contained = [(it["id"], word) for it in tables["papers"] for word in it["abstract"].split()]
    described = [(it["id"], it["description"][11:-1]) for it in tables["datasets"]]
    return Snapshot(
        papers=papers,
        stubs=[],
        datasets=[Dataset(dataset, dataset) for dataset in datasets],
        words=words,
        titles=papers,
        abstracts=papers,
        years=np.array([paper["year"] for paper in tables["papers"]], np.float32),
        contains=matrix(contained, papers, words),
        describes=matrix(described, datasets, words),
        cites=matrix([tuple(link.values()) for link in tables["citations"]], papers, papers),
        uses=matrix([tuple(link.values()) for link in tables["usages"]], papers, datasets),
    )


def noise(snapshot, settings):
    """In place of node2vec: vectors that know nothing, so that what is found was learned."""
    shape = len(snapshot.papers), settings.structure_dimensions
    return np.random.default_rng(0).normal(size=shape).astype(np.float32)


def fitted_to(snapshot, **chosen):
    settings = Settings.choose(len(snapshot.papers), **planted.QUICK | chosen)
    return fit(snapshot, noise(snapshot, settings), settings)


def fields(ids):
    return np.array([planted.field_of(it) for it in ids])


def topic_fields(snapshot, fitted):
    """Each topic's field, by its likeliest word that belongs to one."""
    owner = {word: field for field, words in planted.FIELDS.items() for word in words.split()}
    words = [snapshot.words[column] for column in fitted.vocabulary]
    order = np.argsort(-fitted.topic_words, axis=0).T
    return np.array([next(owner[words[i]] for i in row if words[i] in owner) for row in order])


def datasets_in_their_field(snapshot, fitted):
    """The mean share of a dataset's profile that lies on topics of its own field."""
    own = fields(entry.id for entry in snapshot.datasets)[:, None] == topic_fields(snapshot, fitted)
    return (fitted.dataset_topics * own).sum(axis=1).mean()


SCHEDULES = pytest.mark.parametrize("chosen", [{}, {"as_published": True, "epochs": 25}])


@SCHEDULES
def test_planted_topics_are_recovered_and_shared_by_words_and_datasets(chosen):
    snapshot = snapshot_of(planted.tables(per_year=8))
    fitted = fitted_to(snapshot, **chosen)
    found = topic_fields(snapshot, fitted)[fitted.paper_topics.argmax(axis=1)]
    assert adjusted_rand_score(fields(snapshot.papers), found) > 0.8  # By chance, 0.
    assert datasets_in_their_field(snapshot, fitted) > 0.8
    best = (fitted.paper_vectors @ fitted.dataset_vectors.T + fitted.dataset_bias).argmax(axis=1)
    recommended = fields(snapshot.datasets[d].id for d in best)
    assert (recommended == fields(snapshot.papers)).mean() > 0.9


@SCHEDULES
def test_datasets_that_were_shuffled_among_the_papers_are_not_recovered(chosen):
    snapshot = snapshot_of(planted.tables(per_year=8, shuffled=True))
    assert datasets_in_their_field(snapshot, fitted_to(snapshot, **chosen)) < 0.5


def test_a_dataset_that_nobody_used_gets_its_profile_from_its_description():
    tables = planted.tables()
    tables["datasets"].append({"id": "sea-unused", "description": "Records of whale."})
    snapshot = snapshot_of(tables)
    fitted = fitted_to(snapshot)
    assert topic_fields(snapshot, fitted)[fitted.dataset_topics[-1].argmax()] == "sea"


def small_model(dtype=torch.float32, **chosen):
    snapshot = snapshot_of(planted.tables(per_year=1))
    settings = Settings.choose(
        **{"topics": 4, "hidden": 3, "seed": 0, "epochs": 1, "batch": 256} | chosen
    )
    torch.manual_seed(0)
    batches = Batches(snapshot, settings, CPU, dtype)
    return pretrained(batches, noise(snapshot, settings)), batches


def assert_gradients_match_finite_differences(loss, parameters):
    for parameter in parameters.values():
        parameter.grad = None
    loss().backward()
    for name, parameter in parameters.items():
        direction, step = torch.randn_like(parameter), 1e-6
        sides = []
        for move in (step, -2 * step):
            parameter.data += move * direction
            sides.append(loss().item())
        parameter.data += step * direction
        slope = (sides[0] - sides[1]) / (2 * step)
        assert abs(slope) > 1e-6, f"the loss does not depend on {name}"
        assert (parameter.grad * direction).sum().item() == pytest.approx(slope, rel=1e-4), name


def shaken(model):
    for parameter in model.parameters():
        parameter.data += 0.1 * torch.randn_like(parameter)
    return dict(model.named_parameters())


def test_the_joint_loss_has_the_gradient_that_finite_differences_give(monkeypatch):
    model, batches = small_model(torch.float64, word_prior=0.1, dataset_prior=0.1)
    parameters = shaken(model)
    # Placing holds v fixed on purpose, which a finite difference in v would not.
    fixed, placing = model.v.detach().clone(), model.placing_loss
    monkeypatch.setattr(model, "placing_loss", lambda v, texts: placing(fixed, texts))

    def loss():
        batches.random = np.random.default_rng(0)
        with torch.random.fork_rng():
            torch.manual_seed(0)
            return joint.joint_loss(model, batches, np.arange(batches.size))

    assert_gradients_match_finite_differences(loss, parameters)


def test_gradients_restart_from_that_of_the_encoders_penalty():
    model, _ = small_model(torch.float64)
    parameters = shaken(model).values()
    wanted = torch.autograd.grad(0.3 * model.encoder_prior(), [*parameters], materialize_grads=True)
    model.restart_gradients(1)
    model.v.grad += 1
    model.restart_gradients(0.3)
    torch.testing.assert_close([it.grad for it in parameters], list(wanted))


def published_terms():
    model, batches = small_model(torch.float64, as_published=True)
    parameters = shaken(model)
    everyone = np.arange(batches.size)
    z = as_published.sample_topics(model, batches.bags(batches.counts), batches.bags(batches.uses))
    encoded = model.encoded(batches.tensor(everyone), batches.bags(batches.texts)).detach()
    return model, parameters, z, batches.links(everyone), encoded


def test_the_published_loss_has_the_gradient_that_finite_differences_give():
    model, parameters, *given = published_terms()
    free = ["v", "kappa", "psi_words", "psi_datasets", "beta_0", "beta_1"]
    assert_gradients_match_finite_differences(
        lambda: as_published.published_loss(model, *given),
        {name: parameters[name] for name in free},
    )


def test_the_published_loss_is_equation_15_with_the_links_subtracted():
    model, parameters, z, links, encoded = published_terms()
    v, kappa, psi_w, psi_d, beta_0, beta_1 = (
        parameters[name].detach().numpy()
        for name in ["v", "kappa", "psi_words", "psi_datasets", "beta_0", "beta_1"]
    )

    def link_chance(others):
        return 1 / (1 + np.exp(-beta_0 - (v[links.citing] * v[others]) @ beta_1))

    def log_shares(logits, axis):
        return np.log(np.exp(logits) / np.exp(logits).sum(axis, keepdims=True))

    topics = (
        (z.by_paper.numpy() * log_shares(kappa * v, 1)).sum()
        + (z.by_word.numpy() * log_shares(psi_w, 0)).sum()
        + (z.by_dataset.numpy() * log_shares(psi_d, 0)).sum()
    )
    expected = (
        -np.log(link_chance(links.cited)).sum()
        - np.log(1 - link_chance(links.unlinked)).sum()
        - 0.5 * topics
        + 0.1 * (v**2).sum()
        + 0.01 * (psi_d**2).sum()
        + 0.1 * (psi_w**2).sum()
        + 0.5 * ((v - encoded.numpy()) ** 2).sum()
    )
    assert as_published.published_loss(model, z, links, encoded).item() == pytest.approx(expected)


def test_topics_are_drawn_in_proportion_to_theta_times_phi():
    model, batches = small_model(topics=2)
    with torch.no_grad():
        model.kappa.fill_(1)
        model.v[0] = torch.tensor([0.8, 0.2]).log()
        model.psi_words.fill_(-50)
        model.psi_words[:2] = torch.tensor([[0.1, 0.6], [0.9, 0.4]]).log()
    words = batches.bags(csr_array(np.array([[20_000.0]])))
    z = as_published.sample_topics(model, words, batches.bags(csr_array((1, 1))))
    assert (z.by_word[0] / 20_000).tolist() == pytest.approx([0.08 / 0.2, 0.12 / 0.2], abs=0.015)


@pytest.mark.parametrize("schedule", [joint.train_jointly, as_published.train_alternately])
def test_the_topics_move_both_encoders(schedule):
    """The encoders' own losses move them too, so a run without the tie is the control."""

    def encoders(tie):
        model, batches = small_model(tie=tie, epochs=50 if schedule is joint.train_jointly else 2)
        weights = [
            model.autoencoder.first,
            model.autoencoder.second.weight,
            model.structure.vectors,
        ]
        before = [weight.detach().clone() for weight in weights]
        schedule(model, batches)
        return before, weights

    before, tied = encoders(0.5)
    _, untied = encoders(0.0)
    for start, moved, control in zip(before, tied, untied, strict=True):
        assert not torch.allclose(start, moved, atol=1e-3)
        assert not torch.allclose(control, moved, atol=1e-3)


@pytest.mark.parametrize(("text", "structure"), [(False, False), (False, True), (True, False)])
def test_each_ablation_fits(text, structure):
    snapshot = snapshot_of(planted.tables())
    fitted = fitted_to(snapshot, text=text, structure=structure)
    assert datasets_in_their_field(snapshot, fitted) > 0.7


def test_as_published_takes_the_papers_settings_under_those_that_were_chosen():
    settings = Settings.choose(as_published=True, epochs=3, topics=None)
    assert (settings.topics, settings.epochs, settings.batch, settings.rate) == (16, 3, 64, 0.01)
    assert (settings.walks, settings.walk_length, settings.window) == (10, 80, 5)
    assert (settings.text_dimensions, settings.structure_dimensions) == (8, 8)


@pytest.mark.parametrize("chosen", [{"topics": 1}, {"rate": float("nan")}, {"topcis": 8}])
def test_a_bad_setting_is_named(chosen):
    with pytest.raises(InputError, match=next(iter(chosen))):
        Methods.choose(**chosen)


def test_npmi_is_one_for_words_that_always_meet_and_below_zero_for_those_that_never_do():
    table = npmi(csr_array(np.array([[1, 1, 0]] * 50 + [[0, 0, 1]] * 49, np.float32)))
    # Of 100 with the smoothing: log(.0001 / (.5 × .49)) / -log(.0001).
    assert table[0] == pytest.approx([0, 1, -0.847], abs=0.001)


def test_a_much_cited_paper_is_asked_alone_as_often_as_it_is_cited():
    papers = [{"id": f"{n}", "title": "whale", "uses": ["new"], "cites": ["0"]} for n in range(400)]
    papers[0] = {"id": "0", "title": "whale", "uses": ["old"]}
    snapshot = snapshots.snapshot_of([Dataset("new", "New"), Dataset("old", "Old")], papers)
    asked = Batches(snapshot, Settings(seed=0), CPU).questions(np.arange(400))
    answers = asked.paper_answers
    # Its citers have two references each, counting themselves, so half of them draw it.
    rows = answers.rows[answers.items == 1]
    assert 170 < len(rows) < 230
    assert set(asked.papers.items[torch.isin(asked.papers.rows, rows)].tolist()) == {0}


def test_the_topics_start_from_clusters_of_one_subject():
    snapshot = snapshot_of(planted.tables())
    batches = Batches(snapshot, Settings(), CPU)
    found = clusters(batches.texts, batches.cites, len(planted.FIELDS), seed=0)
    assert adjusted_rand_score(fields(snapshot.papers), found) > 0.95
