"""What changes for a large corpus or a team gives the small, plain result."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import numpy as np
import planted
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from models.test_stopic_rec import fields, fitted_to, small_model, snapshot_of
from scipy.sparse import csr_array, random_array
from torch.nn import functional as F

from stopic import InputError
from stopic.graph import structure
from stopic.models import bags, matrices, paper2vec
from stopic.models.runtime import device_named
from stopic.models.settings import Settings
from stopic.models.stopic_rec import batches, joint, objective
from stopic.text import runs
from stopic.text.words import tokens, word_of
from stopic.training.terms import Terms

texts = st.lists(
    st.text("whale Nets the,. 7é\u0301\xa0¨ﬁ-", max_size=30) | st.just("Whales sing songs")
)


@given(texts)
def test_texts_in_blocks_have_the_words_of_each_by_itself(texts):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(runs, "TEXTS_A_BLOCK", 3)
        words, counts = runs.count_texts(texts)
    found = [{words[w]: row[w] for w in row.nonzero()[0]} for row in counts.toarray()]
    assert found == [Counter(filter(None, map(word_of, tokens(text)))) for text in texts]


@given(arrays(np.float32, (3, 7), elements=st.integers(0, 4)), st.integers(1, 8))
def test_the_highest_are_those_that_a_stable_sort_puts_first(scores, count):
    first = np.argsort(-scores, axis=1, kind="stable")[:, :count]
    assert matrices.top(scores, count).tolist() == first.tolist()
    kept = np.array([np.isin(range(7), row) for row in first])
    assert matrices.largest(csr_array(scores), count).toarray().tolist() == (scores * kept).tolist()


def test_a_pair_is_a_term_when_two_texts_have_it(monkeypatch):
    monkeypatch.setattr(runs, "TEXTS_A_BLOCK", 2)
    terms, counts = Terms.find(["blue whale, blue whale", "reef", "the blue whales", "whale blue"])
    assert terms.words == ["blue", "reef", "whale"]
    assert np.transpose(terms.pairs.nonzero()).tolist() == [[0, 2], [2, 0]]
    assert counts.toarray().tolist() == [
        [2, 0, 2, 2, 1],
        [0, 1, 0, 0, 0],
        [1, 0, 1, 1, 0],
        [1, 0, 1, 0, 1],
    ]
    assert terms.count(["reef orca blue whale"]).toarray().tolist() == [[1, 1, 1, 1, 0]]


def test_a_matrix_is_the_same_by_blocks_as_whole():
    matrix = random_array((40, 9), density=0.3, format="csr", rng=0)
    doubled = matrices.by_blocks(matrix, lambda block: 2 * block, entries=2)
    assert np.array_equal(doubled.toarray(), 2 * matrix.toarray())


def test_the_cross_entropy_by_blocks_has_the_value_and_the_gradient_of_the_whole(monkeypatch):
    monkeypatch.setattr(bags, "SCORES_A_BLOCK", 15)
    answers = random_array((11, 5), density=0.25, format="csr", rng=0)
    torch.manual_seed(0)
    given = [torch.randn(it).double().requires_grad_() for it in ((11, 4), (5, 4), (5,))]
    ours = bags.Bags.of(answers, torch.device("cpu"), torch.float64).cross_entropy(*given)
    whole = F.cross_entropy(F.linear(*given), torch.tensor(answers.toarray()), reduction="sum")
    torch.testing.assert_close(*([it, *torch.autograd.grad(3 * it, given)] for it in (ours, whole)))


def test_a_large_corpus_gets_fewer_passes_unless_they_are_chosen():
    small, large = Settings.choose(20_000), Settings.choose(450_000)
    assert (small.epochs, small.walks, small.batch) == (12, 5, 256)
    assert (large.epochs, large.walks, large.batch) == (2, 1, 3_000)
    assert (small.structure, large.structure) == ("node2vec", "fastrp")
    assert Settings.choose(450_000, epochs=12).epochs == 12


def test_a_small_corpus_gets_more_passes_and_smaller_batches_only_if_the_passes_are_chosen():
    usual, chosen = Settings.choose(200), Settings.choose(200, epochs=4)
    assert (usual.epochs, usual.batch, chosen.epochs, chosen.batch) == (300, 256, 4, 8)


def test_sparse_gradients_and_sampled_datasets_recover_the_planted_ones(monkeypatch):
    monkeypatch.setattr(objective, "LARGE", 10)
    monkeypatch.setattr(batches, "MOST_RANKED", 5)
    monkeypatch.setattr(batches, "SAMPLED", 3)
    snapshot = snapshot_of(planted.tables(per_year=8))
    fitted = fitted_to(snapshot, batch=4)
    best = (fitted.paper_vectors @ fitted.dataset_vectors.T + fitted.dataset_bias).argmax(axis=1)
    assert (fields(snapshot.datasets[d].id for d in best) == fields(snapshot.papers)).mean() > 0.9


def test_a_team_shares_out_each_batch_and_keeps_one_model(monkeypatch):
    barrier, sent, seen = Barrier(2, timeout=60), {}, []

    class Member:
        size = 2

        def __init__(self, rank):
            self.rank = rank

        def add_up(self, tensors):
            sent[self.rank] = [tensor.clone() for tensor in tensors]
            barrier.wait()
            for tensor, first, second in zip(tensors, sent[0], sent[1], strict=True):
                tensor.copy_(first + second)
            barrier.wait()

    loss = joint.joint_loss
    monkeypatch.setattr(joint, "joint_loss", lambda *it: seen.extend(it[2]) or loss(*it))
    members = [(*small_model(), lambda *_: [0], Member(rank)) for rank in range(2)]
    with ThreadPoolExecutor(2) as threads:
        list(threads.map(lambda member: joint.train_jointly(*member), members))
    assert sorted(seen) == list(range(20))
    assert torch.equal(members[0][0].v, members[1][0].v)
    assert not torch.equal(members[0][0].v, small_model()[0].v)


def test_text_edges_within_clusters_are_the_nearest_of_all(monkeypatch):
    points = np.random.default_rng(0).normal(size=(60, 3)) + 30 * np.eye(3).repeat(20, axis=0)
    nothing = random_array((60, 60), density=0, format="csr")
    exact = paper2vec.with_text_edges(nothing, points, 2)
    monkeypatch.setattr(paper2vec, "PAPERS_A_CELL", 20)
    assert (paper2vec.with_text_edges(nothing, points, 2) != exact).nnz == 0


@pytest.mark.skipif(torch.cuda.is_available(), reason="there is a GPU")
def test_without_a_gpu_training_is_on_the_cpu_and_cuda_is_refused():
    assert device_named("auto").type == "cpu"
    with pytest.raises(InputError, match="no CUDA device"):
        device_named("cuda")


def test_a_hub_is_split_so_that_every_paper_keeps_its_links_and_no_node_has_many(monkeypatch):
    monkeypatch.setattr(structure, "MOST_CITERS", 100)
    links = np.zeros((1000, 1000), np.float32)
    links[1:, 0], links[:50, 60] = 1, 1
    split = structure.with_hubs_split(csr_array(links)).toarray()
    assert 50 < split.sum(axis=0).max() < 150
    assert (split[:, 60] == links[:, 60]).all()
    assert (split[:, ::1000].sum(axis=1) == links[:, 0]).all()
