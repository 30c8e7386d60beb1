"""Lesson 10's search box with the pretrained models, which work in the background."""

import json
from threading import Event

import pandas as pd
import pytest

from vsm_lessons.explorers import own
from vsm_lessons.explorers.own.current import CurrentCorpus
from vsm_lessons.explorers.own.documents import short_names
from vsm_lessons.files.spreadsheet import rows_of
from vsm_lessons.retrieval import encoding
from vsm_lessons.transformer import Encoder

SHELF = "text\nFixing your lorry <b>\nA rose in June\nThe tides of the sea\nBread and cakes\n"


@pytest.fixture
def mine(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("VSM_CACHE", str(tmp_path / "cache"))
    (tmp_path / "shelf.csv").write_text(SHELF, encoding="utf-8")
    own.choose(mine := CurrentCorpus(), "shelf.csv")
    return mine


def shown(box):
    assert box.error is None
    return json.dumps(box.view.rows, ensure_ascii=False)


def test_without_the_models_none_is_offered(mine):
    controls = own.search(mine).explorer.controls
    assert controls["model"].options == ("BM25", "TF-IDF") and "rerank" not in controls


@pytest.mark.needs("minilm", "reranker")
def test_each_model_finds_a_paraphrase(mine):
    box = own.search(mine).explorer
    box.controls["query"].value = "truck repair"
    assert "Nothing found" in shown(box)
    for control, value in [("model", "Encoder"), ("model", "Hybrid"), ("rerank", True)]:
        box.controls[control].value = value
        box.wait()
        assert shown(box).index("lorry &lt;b&gt;") < shown(box).index("A rose")
    assert {"Encoder", "Hybrid"} < set(mine.engines())


@pytest.mark.needs("minilm")
def test_the_box_stays_free_while_it_encodes_and_a_pause_loses_nothing(mine, monkeypatch):
    started, go_on, encode = Event(), Event(), Encoder.encode

    def slow(*arguments):
        started.set()
        assert go_on.wait(60)
        return encode(*arguments)

    monkeypatch.setattr(Encoder, "encode", slow)
    monkeypatch.setattr(encoding, "_LOT", 1)
    monkeypatch.setattr(encoding, "cores", lambda: 1)
    box = own.search(mine).explorer
    box.controls["model"].value = "Encoder"
    assert started.wait(60)
    box.controls["query"].value = "rose"
    assert "Choose BM25 to pause" in shown(box)
    box.controls["model"].value = "BM25"
    assert "<mark>rose</mark>" in shown(box)
    go_on.set()
    box.wait()
    assert mine.study.dense is None and "tides" not in shown(box)
    box.controls["model"].value = "Encoder"
    box.wait()
    assert mine.study.dense.encoded == 3 and "tides" in shown(box)


def test_a_long_name_is_shown_short_and_saved_whole():
    name = "Letters from the harbour master, volume two, with notes.txt"
    table = short_names(pd.DataFrame({"score": [1.0]}, [name]))
    assert "…" in table.shown.index[0]
    assert list(rows_of(table.whole))[1][0] == name
