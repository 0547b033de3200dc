import math
from types import SimpleNamespace

import numpy as np
import pytest
from scipy.sparse import csr_array

from stopic.models.snapshot import Entry
from stopic.ranking.measuring import measure
from stopic.ranking.questions import Question
from stopic.ranking.terms import Names
from stopic.ranking.trends import trends
from stopic.ranking.weights import CORNERS, CURVES, SIGNALS, Example, fit_kind


def test_measures_are_those_worked_out_by_hand():
    uses = csr_array(np.array([[1, 1, 0, 0]] * 4))  # c and d are rare.
    snapshot = SimpleNamespace(datasets=[Entry(name, name) for name in "abcd"], uses=uses)
    questions = [Question(["b", "c"]), Question(["d"])]
    found = measure(snapshot, questions, iter([np.array([4.0, 3, 1, 2]), None]), k=2)
    gain = 1 / math.log2(3)
    means = {name: it.mean for name, it in vars(found).items() if hasattr(it, "mean")}
    assert means == pytest.approx(
        {
            "precision": 0.25,
            "recall": 0.25,
            "ndcg": gain / (1 + gain) / 2,
            "mrr": 0.25,
            "auc": (0.25 + 0.5) / 2,
            "rare_recall": 0,
        }
    )
    assert found.coverage == 0.5
    assert found.precision.interval == pytest.approx(1.96 * 0.25 / math.sqrt(2))


def test_weights_go_to_the_signal_that_finds_the_answers():
    rng = np.random.default_rng(0)
    telling, misleading = (CURVES * list(SIGNALS).index(name) for name in ("popular", "named"))
    examples = []
    for _ in range(200):
        terms = np.zeros((6, CURVES * len(SIGNALS)), np.float32)
        terms[0, telling] = terms[rng.integers(1, 6), misleading] = 1
        stands_for = np.array([0, 1, 1, 1, 1, 1], np.float32)
        examples.append(Example(np.eye(CORNERS, dtype=np.float32)[0], terms, stands_for))
    weights = fit_kind(examples)[0]
    assert weights[telling] > 2
    assert weights[misleading] < 0.5
    assert fit_kind(examples, without=["popular"])[0, telling] == 0


def test_the_longest_name_is_found_and_a_plain_word_is_told_from_a_name():
    names = Names([Entry("a", "CIFAR-10"), Entry("b", "CIFAR-10 C"), Entry("c", "Places")])
    found = names.find("On cifar10, CIFAR 10-C and CIFAR-100, in places and on Places.")
    assert [(names.keys[form // 2], form % 2) for form in found] == [
        ("cifar10", 1),
        ("cifar10c", 1),
        ("places", 0),
        ("places", 1),
    ]


def test_trends_compare_shares_of_the_last_two_years_and_the_two_before():
    years = np.array([2015] + [2017] * 4 + [2020] * 8, np.float32)
    users = {
        "steady": [1, 2, 5, 6, 7, 8],
        "rising": [1, 5, 6, 7, 8, 9, 10],
        "falling": [1, 2, 3, 5, 6],
        "new": [5],
        "rare": [0, 5],
        "unused": [],
    }
    uses = csr_array(
        np.array([[paper in rows for rows in users.values()] for paper in range(13)]) * 1.0
    )
    entries = [Entry(name, name) for name in users]
    snapshot = SimpleNamespace(datasets=entries, uses=uses, years=years, latest_year=2020)
    assert trends(snapshot) == list(users)
