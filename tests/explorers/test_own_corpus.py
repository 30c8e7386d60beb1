"""Lesson 10's machinery: k-means, the desk, and every explorer on small and odd corpora."""

import json
import re
from dataclasses import replace
from itertools import chain
from threading import Event

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.moves import HOSTILE, make, presses, settings
from vsm_lessons import datasets, weighting
from vsm_lessons.analogies import evaluate
from vsm_lessons.datasets import keeping
from vsm_lessons.datasets.evaluation import parse_questions
from vsm_lessons.errors import InputError
from vsm_lessons.explorers import own
from vsm_lessons.explorers.own import comparing
from vsm_lessons.explorers.own.desk import Desk
from vsm_lessons.glove import Settings
from vsm_lessons.kmeans import NOWHERE, kmeans
from vsm_lessons.matrix import count_terms
from vsm_lessons.study import Study
from vsm_lessons.study.comparison import compare
from vsm_lessons.weighting import tfidf

SMALL = Settings(dim=8, window=2, epochs=2, min_count=2)
PAIRS = ": small words\nthe a\nin on\nand or\nhis her\n: none\nqq ww\nee rr"


def upload(chooser, files):
    chooser.receive({"names": list(files)}, [memoryview(content) for content in files.values()])


def everything(desk, folder):
    plain = [own.top_terms, own.search, own.contexts, own.clusters, own.concepts, own.groups]
    return [
        *(make(desk) for make in plain),
        own.training(desk, SMALL),
        *(make(desk) for make in [own.neighbours, own.word_map, own.engines]),
        own.analogies(desk, PAIRS),
        own.solver(desk, PAIRS),
        own.settings_grid(desk, PAIRS, [1, 2], [4]),
        own.save(desk, folder),
    ]


def shown(explorer):
    return json.dumps(explorer.view.rows, ensure_ascii=False)


@pytest.fixture
def desk(tmp_path_factory, monkeypatch):
    monkeypatch.chdir(tmp_path_factory.mktemp("course"))
    desk = Desk()
    own.choose(desk, "bookshop")
    return desk


@given(st.lists(st.text("abcdef ", max_size=12), min_size=3, max_size=12), st.integers(1, 3))
def test_every_document_is_with_its_nearest_centre_by_scikit_learn(texts, k):
    from sklearn.metrics.pairwise import cosine_similarity

    weights = tfidf(count_terms([*texts, "x y", "y z", "z"]))
    groups, centres = kmeans(weights, k)
    cosines = cosine_similarity(weights.values, centres)
    placed = (groups != NOWHERE).to_numpy()
    assert np.allclose(cosines[placed, groups[placed]], cosines[placed].max(axis=1))
    assert not cosines[~placed].any()


def test_kmeans_finds_the_shelves_of_the_bookshop_better_than_chance(shop):
    from sklearn.metrics import adjusted_rand_score

    subjects = datasets.catalogue()["subject"]
    groups, _ = kmeans(Study(shop.documents).shared_weights, subjects.nunique())
    assert adjusted_rand_score(subjects, groups) > 0.05  # chance gives 0 ± 0.01
    with pytest.raises(InputError, match="1 to 240 groups"):
        kmeans(Study(shop.documents).weights, 241)


ODD = {
    "one word": "sea",
    "two lines": "red sea\nblue sky",
    "stop words": "the and\nof the\nand it\nthe\nit",
    "marks": "?!\n...\n--",
    "copies": "the same old line\n" * 400,
    "no word twice": "\n".join(f"w{n} v{n}" for n in range(600)),
    "one document": " ".join(f"w{n * n % 61}" for n in range(400)) * 3,
    "Chinese": "\n".join(
        "我每天早上喝咖啡。他喜欢在海边散步。"[n % 9 :][: 5 + n % 7] for n in range(200)
    ),
    "markup": "\n".join(f"{HOSTILE} a{n % 7} b{n % 11} c{n % 5}" for n in range(120)),
}


@pytest.mark.parametrize("text", ODD.values(), ids=ODD)
def test_an_odd_corpus_gets_results_or_a_reason(text, desk, tmp_path):
    upload(desk.chooser, {f"{HOSTILE}.txt": text.encode()})
    followers = everything(desk, tmp_path)
    assert not any("<img" in follower.banner.value for follower in followers)
    for explorer in [*(follower.explorer for follower in followers), desk.chooser]:
        assert explorer.error is None or isinstance(explorer.error, InputError), explorer.title
        assert "<img" not in shown(explorer)
        for move in chain(settings(explorer), presses(explorer)):
            assert make(explorer, *move)["fault"] is None, move


def test_a_small_corpus_is_called_small(desk):
    assert "Small for word vectors" in own.training(desk, SMALL).banner.value
    assert "Small" not in own.clusters(desk).banner.value
    upload(desk.chooser, {"a.txt": b"red sea\nblue sky"})
    assert "Too small for LSA" in shown(desk.chooser)
    assert "at least 4 documents" in str(own.concepts(desk).explorer.error)


def test_no_result_outlives_its_corpus(desk, tmp_path):
    followers = everything(desk, tmp_path)
    assert [follower.explorer.error for follower in followers] == [None] * len(followers)
    assert all("bookshop" in follower.banner.value for follower in followers)
    upload(desk.chooser, {"new.txt": b"red sea\nblue sky"})
    for follower in followers:
        assert follower.banner.value == "" and "has changed" in shown(follower.explorer)
        follower.explorer.buttons["Run"].click()
        assert "new.txt" in follower.banner.value
    assert "bookshop" not in shown(desk.chooser)


def test_new_settings_empty_only_what_uses_the_vectors(desk):
    search, neighbours = own.search(desk), own.neighbours(desk)
    own.training(desk, replace(SMALL, seed=1))
    assert "have changed" in shown(neighbours.explorer) and "bookshop" in search.banner.value


def test_running_the_cell_again_keeps_an_upload_unless_the_cell_was_edited(desk):
    upload(desk.chooser, {"new.txt": b"red sea"})
    assert own.choose(desk, "bookshop") is desk.chooser and desk.name == "new.txt"
    assert "no file or folder" in str(own.choose(desk, "no such file").error)
    own.choose(desk, "bookshop")
    assert desk.name == "bookshop"


@pytest.mark.parametrize(
    ("name", "mark", "encoding"), [("a.csv", ";", "cp1252"), ("a.txt", "\t", "utf-16")]
)
def test_the_lists_answer_what_the_reader_asks(name, mark, encoding, desk):
    chooser = desk.chooser
    table = "pour|contre\nun bon café|un thé froid\nde belles vues|des lits durs\n"
    upload(chooser, {name: table.replace("|", mark).encode(encoding)})
    assert "“Encoding”" in shown(chooser) and desk.name == "bookshop"
    chooser.options.controls["encoding"].value = encoding
    assert "“Column”" in shown(chooser)
    chooser.options.controls["column"].value = "contre"
    assert desk.documents.tolist() == ["un thé froid", "des lits durs"]
    upload(chooser, {"b.txt": "un thé".encode()})
    assert desk.documents.tolist() == ["un thé"]


def test_french_keeps_its_words_in_every_method():
    study = Study(["Le prix de l'or monte", "Il cherche l'or", "Un pain", "Le pain et le vin"])
    assert "or" in study.corpus.words and "or" in study.counts.terms
    assert set(study.latent.search("or", 2).index) == {0, 1}


def test_the_neighbours_mark_just_what_both_halves_found(desk):
    own.training(desk, SMALL)
    explorer = own.neighbours(desk).explorer
    halves = [desk.study.train(SMALL, half).vectors for half in (0, 1)]
    assert all(explorer.controls["word"].value in half for half in halves)
    marked = []
    for word in halves[0].words[:30].intersection(halves[1].words):
        explorer.controls["word"].value = word
        marked.append(set(re.findall(r"<mark>✓ (.*?)</mark>", shown(explorer))))
        first, second = (set(half.neighbours(word).index) for half in halves)
        assert marked[-1] == first & second
    assert any(marked)


def test_a_group_can_be_read_and_its_documents_are_named(desk):
    explorer = own.clusters(desk).explorer
    explorer.controls["k"].value = 2
    groups = kmeans(desk.study.shared_weights, 2, 0)[0].rename(str)
    larger, smaller = groups[groups != NOWHERE].value_counts().index
    for read, group in [(1, larger), (2, smaller), (3, smaller)]:  # there is no third
        explorer.controls["read"].value = read
        names = re.findall(r"<i>(.*?):</i>", shown(explorer))
        assert groups[names].tolist() == [group] * 4
    assert explorer.controls["read"].value == 2


def test_a_categorys_answers_take_one_row_a_word_and_add_up_to_its_score(desk):
    own.training(desk, SMALL)
    explorer = own.analogies(desk, PAIRS).explorer
    explorer.controls["show"].value = "small words"
    right = re.findall(r"(\d) of 3", shown(explorer))
    correct = evaluate(desk.vectors, parse_questions(PAIRS))["correct"].sum()
    assert len(right) == 4 and sum(map(int, right)) == correct


def test_a_tie_between_settings_is_called_a_tie(desk):
    own.training(desk, SMALL)
    hopeless = "the the\nin in\nand and\nhis his\nof of\nto to"  # b is never allowed
    assert "are tied" in shown(own.settings_grid(desk, hopeless, [1, 2], [4]).explorer)
    assert "are tied" not in shown(own.settings_grid(desk, hopeless, [1], [4]).explorer)


def test_a_corpus_too_small_for_the_other_engines_still_has_bm25(desk):
    assert len(desk.engines()) == 3
    upload(desk.chooser, {"a.txt": b"red sea\nblue sky"})
    assert list(desk.engines()) == ["BM25"]


def test_the_corpus_has_its_own_language_and_the_learners_stop_words(desk):
    lines = ["Die Häuser der Stadt sind alt", "Der Hund ist in dem Garten", "Die Stadt ist groß"]
    upload(desk.chooser, {"a.txt": "\n".join(lines * 3).encode()})
    assert "Language: German" in shown(desk.chooser) and "die" not in desk.study.counts.terms
    search = own.search(desk).explorer
    search.controls["query"].value = "Haus"
    assert "<mark>Häuser</mark>" in shown(search)
    options = desk.chooser.options.controls
    options["stop_words"].value = "Stadt, Hund"
    desk.chooser.buttons["Read"].click()
    assert not {"die", "stadt", "hund"} & set(desk.study.counts.terms)
    assert "stadt" not in desk.study.bm25.counts.terms
    options["language"].value = "en"
    assert "der" in desk.study.counts.terms and "stadt" not in desk.study.counts.terms


def test_only_the_documents_that_meet_a_condition_are_kept(desk):
    subject = desk.study.fields["subject"].iloc[0]
    for where, message in [("shelf = 3", "Set “Only where”"), (f"subject = {subject}", "Kept")]:
        assert len(desk.documents) == 240
        desk.chooser.options.controls["where"].value = where
        desk.chooser.buttons["Read"].click()
        assert message in shown(desk.chooser)
    assert set(desk.study.fields["subject"]) == {subject}


@pytest.mark.parametrize(
    "texts",
    [
        ["The red sea, the RED sky", "", "the", "A gull at sea"],
        ["L'amour et la mer", "Qu'il aime l'amour de la ville", "Une ville et la mer"],
    ],
    ids=["en", "fr"],
)
def test_a_studys_weights_are_those_of_its_texts_whole_and_row_by_row(texts):
    study = Study(texts)
    expected = weighting.tfidf(count_terms(texts, study.content_words), weighting.sublinear).table()
    assert study.weights.table().equals(expected)
    for row, weights in expected.iterrows():
        assert np.allclose(study.weights_of(row).reindex(weights.index, fill_value=0), weights)


def test_reading_a_data_set_again_keeps_its_models(desk):
    study = desk.study
    desk.chooser.buttons["Read"].click()
    assert desk.study is study


def test_files_are_compared_by_a_part_of_their_names(desk):
    texts = {"old": "the red sea and the old ship. ", "new": "the blue sky and the old ship. "}
    files = {
        f"{age} {n}.txt": text.encode() * (9 + n) for age, text in texts.items() for n in range(6)
    }
    upload(desk.chooser, files)
    explorer = own.groups(desk).explorer
    assert "part of its documents" in shown(explorer)
    for group, reply in [
        ("OLD", "4 differ in frequency"),
        ("old 1", "1 and 11"),
        ("q", "in its name"),
    ]:
        explorer.first.value = group
        explorer.buttons["Compare"].click()
        explorer.wait()
        assert reply in shown(explorer)
        for name, move in settings(explorer):
            assert make(explorer, name, lambda m=move: (m(), explorer.wait()))["fault"] is None


def test_a_comparison_leaves_the_controls_free_and_skips_what_is_no_longer_asked(desk, monkeypatch):
    upload(desk.chooser, {f"{g} {n}.txt": b"red sea " * 20 for g in "wxyz" for n in range(4)})
    explorer, tested = own.groups(desk).explorer, []
    started, may_end = Event(), Event()

    def held_up(study, groups, together):
        tested.append(next(iter(groups)))
        started.set()
        assert may_end.wait(10)
        return compare(study, groups, together)

    monkeypatch.setattr(comparing, "compare", held_up)
    for group in ["w ", "y ", "z ", "z "]:
        explorer.first.value = group
        explorer.buttons["Compare"].click()
        assert started.wait(10) and "Shuffling" in shown(explorer)
    may_end.set()
    explorer.wait()
    assert tested == ["w", "z"] and "differ in frequency" in shown(explorer)


def test_saving_makes_a_new_folder_that_gensim_reads(desk, tmp_path):
    models = pytest.importorskip("gensim.models")
    own.training(desk, SMALL)
    button = own.save(desk, tmp_path).explorer.buttons["Save"]
    assert not any(tmp_path.iterdir())
    (tmp_path / "bookshop-1").write_bytes(b"mine")
    button.click()
    button.click()  # with nothing new to save
    assert len(list(tmp_path.iterdir())) == 2
    own.analogies(desk, PAIRS)
    button.click()
    assert sorted(path.name for path in tmp_path.iterdir()) == [f"bookshop-{n}" for n in (1, 2, 3)]
    assert (tmp_path / "bookshop-1").read_bytes() == b"mine"
    theirs = models.KeyedVectors.load_word2vec_format(tmp_path / "bookshop-2" / "vectors.txt")
    assert np.array_equal(theirs.vectors, desk.vectors.values)
    assert np.allclose(np.loadtxt(tmp_path / "bookshop-2" / "vectors.tsv"), theirs.vectors)
    assert json.loads((tmp_path / "bookshop-2" / "about.json").read_bytes())["settings"]["dim"] == 8


def test_a_save_that_fails_leaves_nothing(desk, tmp_path, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(keeping, "write_vectors", full)
    explorer = own.save(desk, tmp_path).explorer
    explorer.buttons["Save"].click()
    assert "No space" in shown(explorer) and not any(tmp_path.iterdir())
