"""Lesson 10 keeps what the learner brings: through a refusal, a restart, a save and a move."""

import json
import re
import shutil
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from vsm_lessons import datasets, study
from vsm_lessons.course import packing
from vsm_lessons.datasets import uploads
from vsm_lessons.explorers import own
from vsm_lessons.explorers.own import desk as desks
from vsm_lessons.glove import Settings
from vsm_lessons.support.writing import FORBIDDEN, RESERVED

SMALL = Settings(dim=8, window=2, epochs=2, min_count=2)
PAIRS = ": small words\nthe a\nin on\nand or\nhis her"
RELEASED = Path(__file__).parents[1] / "released" / "0.1.0" / "course" / "my-vectors"


def upload(desk, files, add=False):
    message = {"names": [name for name, _ in files], "add": add}
    desk.chooser.receive(message, [memoryview(content) for _, content in files])


def shown(box):
    return json.dumps(getattr(box, "explorer", box).view.rows, ensure_ascii=False)


def restart(source="bookshop"):
    desk = desks.Desk()
    own.choose(desk, source)
    return desk


@pytest.fixture
def desk(tmp_path, monkeypatch):
    """Twelve files have been uploaded, and trained on."""
    (tmp_path / "course").mkdir()
    monkeypatch.chdir(tmp_path / "course")
    desk, blurbs = restart(), datasets.bookshop().documents
    assert not any(Path().iterdir())
    upload(desk, [(f"shelf {n}.txt", "\n".join(blurbs[n::12]).encode()) for n in range(12)])
    own.training(desk, SMALL)
    return desk


def save(desk):
    own.analogies(desk, PAIRS)
    own.settings_grid(desk, PAIRS, [1, 2], [4])
    own.save(desk).explorer.buttons["Save"].click()
    return "my-vectors/shelf-0-1"


def files_here():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "refused",
    [
        lambda desk: upload(desk, [("cut off.pdf", b"%PDF")]),
        lambda desk: upload(desk, [("marks.txt", b"?!")]),
        lambda desk: upload(desk, [("old.txt", "un café crème".encode("cp1252"))]),
        lambda desk: desk.chooser.receive({"size": 11_000_000}, []),
        lambda desk: own.choose(desk, "no such file"),
        lambda desk: desk.chooser.read(replace(desk.held.choice, where="year = 1900")),
    ],
)
def test_a_refusal_changes_nothing(refused, desk):
    box, vectors, files = own.neighbours(desk), desk.vectors, files_here()
    before = shown(box)
    refused(desk)
    assert "Nothing has changed. Corpus: shelf 0.txt and 11 more" in shown(desk.chooser)
    assert desk.vectors is vectors and shown(box) == before and files_here() == files


def test_a_second_file_of_the_same_name_is_kept_too(desk):
    upload(desk, [("notes.txt", b"red sea"), ("notes.txt", b"blue sky")])
    upload(desk, [("Notes.txt", b"green hill"), ("notes.txt", b"red sea")], add=True)
    expected = {"notes.txt": "red sea", "notes (2).txt": "blue sky", "Notes (3).txt": "green hill"}
    assert desk.documents.to_dict() == restart().documents.to_dict() == expected
    earlier = desk.held.choice.source
    upload(desk, [("notes.txt", b"grey stone")])
    assert desk.documents.tolist() == ["grey stone"]
    desk.chooser.earlier.value = earlier
    assert desk.documents.to_dict() == expected


@given(st.lists(st.text(max_size=300) | st.sampled_from(["con.txt", "a.", "../b", "A", "a"])))
def test_any_names_can_be_stored_and_no_file_is_lost(names):
    files = uploads.joined({}, [(name, b"%d" % n) for n, name in enumerate(names)])
    assert len({name.casefold() for name in files}) == len(names)
    assert not any(
        re.search(rf"[. ]$|{FORBIDDEN}|^{RESERVED}", name) or len(name.encode()) > 255
        for name in files
    )


def test_a_restart_comes_back_to_the_corpus_as_it_was_read(desk):
    desk.chooser.options.controls["split"].value = "lines"
    again = restart()
    assert again.documents.equals(desk.documents) and len(again.documents) == 240
    assert again.chooser.options.controls["split"].value == "lines"
    Path("other.txt").write_text("red sea")
    assert restart("other.txt").name == "other.txt" and restart().name == desk.name


def test_running_the_cell_again_finds_a_file_that_was_missing(desk):
    own.choose(desk, "late.txt")
    Path("late.txt").write_text("red sea")
    own.choose(desk, "late.txt")
    assert desk.name == "late.txt"


@pytest.mark.parametrize("lost", ["shelf*", "*.json"])
def test_a_corpus_that_is_lost_is_not_replaced_in_silence(lost, desk):
    (path,) = Path("my-corpora").glob(lost)
    shutil.rmtree(path) if path.is_dir() else path.write_text("{")
    again = restart()
    assert path.name in shown(again.chooser) and "no corpus" in shown(own.search(again))
    upload(again, [("a.txt", b"red sea")])
    assert restart().name == "a.txt"


def test_an_upload_that_cannot_be_stored_still_works_and_says_so(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("my-corpora").write_text("a file is in the way")
    desk = restart()
    upload(desk, [("a.txt", b"red sea")])
    assert desk.name == "a.txt" and "a restart will lose it" in shown(desk.chooser)


def test_the_run_button_asks_the_questions_as_they_are_now(desk, monkeypatch):
    notebook = {"my_questions": PAIRS}
    monkeypatch.setattr(desks, "get_ipython", lambda: SimpleNamespace(user_ns=notebook))
    boxes = [own.analogies(desk, PAIRS), own.settings_grid(desk, PAIRS, [1, 2], [4])]
    notebook["my_questions"] = new = PAIRS + "\nof for\nwith from"
    desk.check()  # as after any cell
    for box, fresh in zip(
        boxes, [own.analogies(desk, new), own.settings_grid(desk, new, [1, 2], [4])], strict=True
    ):
        assert "Your questions have changed" in shown(box)
        box.explorer.buttons["Run"].click()
        assert shown(box) == shown(fresh)
    assert ">30<" in shown(boxes[0])


def test_all_of_a_save_travels_in_the_zip_of_work_and_opens_in_one_step(
    desk, tmp_path, monkeypatch
):
    folder, scores = save(desk), shown(own.analogies(desk, PAIRS))
    about = json.loads(Path(folder, "about.json").read_bytes())
    assert len(about["files"]) == 12 and about["scores"]["total"] == 12
    assert len(about["scores"]["contest"]["on the half for choosing"]) == 2
    Path("10.ipynb").write_text("{}")
    packed, left_out = packing.pack(Path.cwd())
    (tmp_path / "work.zip").write_bytes(packed)
    (tmp_path / "elsewhere").mkdir()
    monkeypatch.chdir(tmp_path / "elsewhere")
    shutil.rmtree(tmp_path / "course")
    assert not left_out and not packing.restore(tmp_path / "work.zip").refused

    again = restart()
    assert again.documents.equals(desk.documents)
    upload(again, [("a.txt", b"red sea")])
    monkeypatch.setattr(study, "GloVe", None)  # nothing is trained again
    again.chooser.earlier.value = folder
    assert again.documents.equals(desk.documents) and again.settings == SMALL
    assert np.array_equal(again.vectors.values, desk.vectors.values)
    assert "Of your 12 questions" in shown(again.chooser)
    assert shown(own.training(again, Settings())) == shown(own.training(desk, SMALL))
    box = own.analogies(again, "france french\nspain spanish")
    assert shown(box) == scores and "are those saved in" in box.banner.value


def test_an_edited_cell_wins_over_the_opened_folder_even_across_a_restart(desk):
    desk.chooser.earlier.value = save(desk)
    edited = replace(SMALL, dim=5)
    for settings in (edited, edited, SMALL):
        again = restart()
        own.training(again, settings)
        assert again.vectors.values.shape[1] == settings.dim
        assert ">2<" in shown(own.analogies(again, "the a\nin on"))


def test_saved_vectors_are_never_paired_with_a_text_that_has_changed(desk):
    folder = save(desk)
    upload(desk, [("more.txt", b"red sea")], add=True)
    desk.chooser.earlier.value = folder
    assert "has changed since they were saved" in shown(desk.chooser)
    assert "only saved vectors" in shown(own.search(desk))


def test_a_folder_that_the_first_release_saved_opens(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(RELEASED, "my-vectors")
    desk = restart()
    desk.chooser.earlier.value = desk.chooser.earlier.options[1][1]
    own.training(desk, SMALL)
    assert desk.settings.min_count == 800 and desk.vectors.values.shape[1] == 10
    boxes = [
        own.neighbours(desk),
        own.word_map(desk),
        own.analogies(desk, PAIRS),
        own.solver(desk, PAIRS),
    ]
    assert [box.explorer.error for box in boxes] == [None] * 4


@pytest.mark.parametrize(
    "about", ["{", "[]", '{"format": 2}', '{"format": 1, "settings": {"x": 1}}']
)
def test_a_damaged_folder_is_refused(about, desk):
    folder, vectors = save(desk), desk.vectors
    Path(folder, "about.json").write_text(about)
    desk.chooser.earlier.value = folder
    assert "about.json is missing, damaged" in shown(desk.chooser) and desk.vectors is vectors
