import json
import logging
import shutil
from pathlib import Path

import numpy as np
import planted
import pytest
from huggingface_hub import hf_hub_download
from scipy.sparse import csr_array
from snapshots import snapshot_of

from stopic.errors import InputError
from stopic.models.encoder.cache import encode_all
from stopic.models.encoder.hub import NETWORKS, TOKENIZER, fetch
from stopic.models.snapshot import Dataset
from stopic.store import versions
from stopic.store.chunks import Stored
from stopic.training.base import Training
from stopic.training.datasets.holdouts import examples
from stopic.training.datasets.questions import Question
from stopic.training.datasets.weights import CURVES, SIGNALS
from stopic.training.encoder import EncoderSettings, vectors
from stopic.training.encoder.ahead import encoding_ahead
from stopic.training.encoder.artifact import EncoderArtifact
from stopic.training.encoder.component import COMPONENT
from stopic.training.encoder.space import Space
from stopic.training.settings import Methods

NAME = EncoderSettings().encoder
CASES = json.loads((Path(__file__).parents[1] / "cases" / "wordpiece.json").read_text("utf-8"))


@pytest.fixture(scope="module")
def encoder():
    return fetch(NAME)


@pytest.fixture
def folder(tmp_path):
    own = tmp_path / "encoder"
    own.mkdir()
    for file in NETWORKS[0], TOKENIZER:
        shutil.copy(hf_hub_download(NAME, file), own)
    return own


def asked(graph, text):
    return planted.cypher(graph, "CALL stopic.recommend([], {text: $words})", words=text)


def test_the_tokenizer_gives_the_pieces_that_the_plugins_is_held_to(encoder):
    pieces = encoder.pieces()
    for case in CASES:
        assert " ".join(pieces[it] for it in encoder.ids(case["text"])) == case["pieces"]


def test_a_text_is_encoded_once(encoder, tmp_path, caplog):
    caplog.set_level(logging.INFO)
    first = encode_all(encoder, ["a whale", "a judge", "a whale"], tmp_path)
    second = encode_all(encoder, ["a dolphin", "a whale"], tmp_path)
    assert caplog.messages == ["Encoding 2 new texts of 3", "Encoding 1 new texts of 2"]
    assert (second[1] == first[0]).all()
    assert second[0] @ first[0] > second[0] @ first[1] + 0.2


def test_an_encoder_that_the_plugin_cannot_follow_is_refused(folder):
    settings = json.loads((folder / TOKENIZER).read_text("utf-8"))
    (folder / "model_quantized.onnx").write_text("no network")
    with pytest.raises(InputError, match="cannot be run"):
        fetch(str(folder))
    settings["normalizer"]["lowercase"] = False
    (folder / TOKENIZER).write_text(json.dumps(settings))
    with pytest.raises(InputError, match="lower-case WordPiece"):
        fetch(str(folder))


def test_of_too_many_papers_each_datasets_latest_users_are_encoded(monkeypatch):
    monkeypatch.setattr(vectors, "MOST_PAPERS", 3)
    used = {"a": (2015, ["rare"]), "b": (2018, ["common"]), "c": (2019, ["common"])}
    used |= {"d": (2020, ["common"]), "e": (2021, [])}
    papers = [{"id": it, "year": year, "uses": uses} for it, (year, uses) in used.items()]
    snapshot = snapshot_of([Dataset("common", "Common"), Dataset("rare", "Rare")], papers)
    assert vectors.chosen_papers(snapshot).tolist() == [0, 2, 3]


def test_papers_beyond_the_limit_are_placed_by_their_words(encoder, monkeypatch):
    monkeypatch.setattr(vectors, "MOST_ENCODED", 4)
    used = ["Whale songs", "Whale calves", "A judge and jury", "A judge on appeal"]
    papers = [{"id": f"{n}", "title": it, "uses": ["set"]} for n, it in enumerate(used)]
    papers += [{"id": "4", "title": "Whale migration"}, {"id": "5", "title": "The judge retires"}]
    snapshot, rows = snapshot_of([Dataset("set", "Set")], papers), np.arange(6)
    assert vectors.encoded_papers(snapshot, rows).tolist() == [0, 1, 2, 3]
    found = vectors.paper_vectors(encoder, snapshot, rows)
    assert (found[:4] == vectors.encode(encoder, vectors.paper_texts(snapshot, rows[:4]))).all()
    assert ((found[4:] @ found[:4].T).argmax(axis=1) // 2).tolist() == [0, 1]


def test_the_cache_is_filled_beside_other_work(encoder, tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(vectors, "cache", lambda: tmp_path)
    snapshot = snapshot_of([Dataset("set", "Set")], [{"id": "a", "title": "Whale songs"}])
    with encoding_ahead(Training(None, snapshot, Methods.choose())):
        pass
    caplog.set_level(logging.INFO)
    caplog.clear()
    COMPONENT.fit(Training(None, snapshot, Methods.choose()), EncoderSettings())
    assert not caplog.messages


def test_a_version_keeps_its_encoder_and_can_do_without_one(graph, folder, tmp_path, caplog):
    tables = planted.tables(per_year=2)
    planted.load(graph, tmp_path / "corpus", tables)
    planted.train(graph, encoder=str(folder), similar=False, cite=False)
    shutil.rmtree(folder)
    live = versions.having(graph, "live")
    assert live["encoder"] == str(folder)
    assert planted.field_of(asked(graph, "astronomy")[0]["dataset"]["id"]) == "sky"

    # The plugin's vector of a text is Python's: both give the same values of the signal.
    stored = Stored(graph, live["version"]).load(EncoderArtifact)
    text = "Marine biology, of the café's naïve sort"
    mine = stored.space.place(stored.model.encode(text)[None]) @ stored.dataset_vectors.T
    order = [entry["id"] for entry in sorted(tables["datasets"], key=lambda it: it["id"])]
    (example,) = examples(graph, live["version"], [Question(order, [], {"text": text})])
    value = np.exp((mine[0] - mine.max()) / 0.1)
    last_curve = example.terms[:, CURVES * SIGNALS.index("text_meant") + 2]
    assert last_curve == pytest.approx(2 * value / (value + 1), abs=0.1)

    # A vector that comes with a text stands for it.
    def meant(text, vector_of=None):
        vector = vector_of and stored.model.encode(vector_of).astype("<f4").tobytes()
        (found,) = examples(graph, live["version"], [Question(order, [], {"text": text}, vector)])
        return found.terms[:, CURVES * SIGNALS.index("text_meant") + 2]

    assert meant("astronomy", vector_of=text) == pytest.approx(last_curve, abs=0.1)
    assert meant("astronomy") != pytest.approx(last_curve, abs=0.1)

    new = {"id": "art-set", "name": "ARTSET", "description": "Oil paintings and sculptures."}
    planted.load(graph, tmp_path / "more", tables | {"datasets": [*tables["datasets"], new]})
    planted.update(graph)
    assert asked(graph, "museum artworks")[0]["dataset"]["id"] == "art-set"

    folder.mkdir()
    planted.train(graph, encoder=str(folder), similar=False, cite=False)
    assert "Using the copy in model" in caplog.text
    planted.train(graph, encoder=str(tmp_path), similar=False, cite=False)
    assert "Training goes on without a sentence encoder" in caplog.text
    first = asked(graph, "galaxy telescope")[0]
    assert planted.field_of(first["dataset"]["id"]) == "sky"
    assert "meant" not in [term["signal"] for term in first["evidence"]]


def test_the_space_shrinks_what_differs_among_a_datasets_users():
    # The first axis tells the two datasets apart, and the second varies as much within each.
    papers = np.array([[1, 1, 0], [1, -1, 0], [-1, 1, 0], [-1, -1, 0]] * 50, np.float32) / 2**0.5
    uses = csr_array(np.array([[1, 0], [1, 0], [0, 1], [0, 1]] * 50, np.float32))
    placed = Space.fit(papers, uses).place(papers)
    assert placed[0] @ placed[1] == pytest.approx(1 / 3, abs=0.01)
    assert placed[0] @ placed[2] == pytest.approx(-1 / 3, abs=0.01)

    unchanged = Space.fit(papers, csr_array((200, 0), dtype=np.float32)).place(papers)
    assert unchanged @ unchanged.T == pytest.approx(papers @ papers.T, abs=1e-6)
