"""The explorers of word vectors and of semantic search, on examples that can be checked by hand."""

import json
import re

import numpy as np
import pandas as pd
import pytest

from vsm_lessons.cooccurrence import cooccurrences
from vsm_lessons.corpus import encode
from vsm_lessons.datasets.fingerprints import following_words
from vsm_lessons.errors import InputError
from vsm_lessons.explorers import fingerprints, semantic
from vsm_lessons.explorers.engines import side_by_side
from vsm_lessons.explorers.neighbours import neighbours_explorer
from vsm_lessons.questions import from_pairs
from vsm_lessons.ranking import TestCollection, average_precisions, map_by_kind, places
from vsm_lessons.retrieval import KeywordSearch
from vsm_lessons.semantic_search import VectorSearch
from vsm_lessons.vectors import WordVectors

WORDS = WordVectors(
    pd.Index(["truck", "van", "rose", "guide"]),
    np.array([[1, 0], [0.96, 0.28], [0, 1], [0.6, 0.8]]),
)
TEXTS = pd.Series({"a": "van guide <img src=x>", "b": "rose guide"})
ENGINES = {"keywords": KeywordSearch(TEXTS), "sum": VectorSearch(TEXTS, WORDS)}


def page(explorer):
    return json.dumps(explorer.view.rows, ensure_ascii=False)


def first_bar(explorer):
    figure = next(row[0]["figure"] for row in explorer.view.rows if "figure" in row[0])
    return json.loads(figure)["layout"]["yaxis"]["ticktext"][0]


def test_the_game_hides_the_words_counts_one_guess_a_round_and_starts_again():
    game = fingerprints.guessing_game(following_words())
    assert "horse" not in page(game)
    game.buttons["Same meaning"].click()
    game.buttons["Different meaning"].click()
    assert "horse" in page(game)
    assert "0 out of 1" in page(game)
    game.buttons["Next pair"].click()
    game.buttons["Next pair"].click()  # a double click
    assert "Round 2 of" in page(game)
    game.buttons["Same meaning"].click()
    assert "1 out of 2" in page(game)
    assert "these wrong: horse and bring are unrelated." in page(game)
    for _ in fingerprints.ROUNDS[1:]:
        game.buttons["Same meaning"].click()
        game.buttons["Next pair"].click()
    assert "Round 1 of" in page(game)


def test_on_the_circle_distance_agrees_with_angle():
    texts = ["cat is", "eat the", *["dog is"] * 9, *["take the"] * 9, "dog the", "oak fell"]
    table = cooccurrences(encode(texts), side="after")
    plane = fingerprints.word_plane(table, "cat dog oak", "eat take", "the", "is", lambda a, b: 77)
    assert "<th>cat</th><td>eat</td><td>dog</td><td>77°" in page(plane)
    plane.controls["normalise"].value = 1
    assert "<th>cat</th><td>dog</td><td>dog</td>" in page(plane)
    assert "ever follows &#39;oak" in page(plane)
    assert "“dog” and “eat”, 83.7° apart" in page(plane)  # the tangent is 9
    plane.controls["verbs"].value = ""
    assert plane.error is None
    assert "apart" not in page(plane)


def test_neighbours_show_for_the_models_that_know_the_word():
    explorer = neighbours_explorer({"all": WORDS, "few": WORDS.first(2)}, " Rose")
    assert first_bar(explorer) == "guide"
    assert "few: " in page(explorer)
    assert first_bar(neighbours_explorer({"all": WORDS}, "truck")) == "van"


def test_arithmetic_reads_signs_and_runs_the_learners_function():
    explorer = semantic.arithmetic(WORDS, "guide-rose")
    assert first_bar(explorer) == "truck"
    explorer.controls["typed"].value = "guide + rose"
    assert first_bar(explorer) == "van"
    explorer.controls["typed"].value = "Guide - (rose - 2*guide)"
    assert "Understood as: 3 × guide − rose" in page(explorer)
    explorer.controls["typed"].value = "van - van"
    assert isinstance(explorer.error, InputError)
    assert first_bar(semantic.arithmetic(WORDS, "truck", nearest=lambda *_: [2])) == "rose"


def test_places_count_from_one():
    assert places(ENGINES, "truck", ["b"]).loc["b"].tolist() == ["not found", 2]


def test_a_judged_query_is_marked_and_documents_stay_text():
    judged = TestCollection(TEXTS, pd.Series({1: "rose", 2: "truck"}), {1: {"b"}, 2: {"b"}})
    explorer = side_by_side(ENGINES, "guide", judged)
    assert "✓" not in page(explorer)
    explorer.controls["picked"].value = "truck"
    assert "AP 0.50" in page(explorer)
    assert "✓ rose guide" in page(explorer)
    assert "Ignored: truck" in page(explorer)
    assert "<img" not in page(explorer)
    explorer.controls["query"].value = "van"
    assert explorer.controls["picked"].value == ""  # so that "truck" can be picked again
    assert side_by_side(ENGINES, "guide").error is None


def test_map_is_taken_for_each_kind_of_query_and_for_all():
    judged = TestCollection(
        TEXTS, pd.Series(["rose", "truck", "truck"]), {0: {"b"}, 1: {"a"}, 2: {"b"}}
    )
    kinds = pd.Series(["literal", "paraphrase", "paraphrase"])
    table = map_by_kind(average_precisions(ENGINES, judged), kinds)
    assert table.columns.tolist() == ["literal", "paraphrase", "all 3"]
    assert np.allclose(table.loc[["keywords", "sum"]], [[1, 0, 1 / 3], [1, 0.75, 2.5 / 3]])


def test_the_exam_keeps_only_the_puzzles_that_every_model_can_read():
    words = pd.Index(["man", "woman", "king", "queen", "boy", "girl"])
    values = np.hstack([np.tile(np.eye(2), (3, 1)), np.eye(3).repeat(2, axis=0)])
    models = {"all": WordVectors(words, values), "four": WordVectors(words[:4], values[:4])}
    puzzles = from_pairs({"female": list(zip(words[::2], words[1::2], strict=True))})
    assert semantic.exam(models, puzzles).to_numpy().tolist() == [[2, 2, 1], [2, 2, 1]]


def test_word_matches_adds_up_what_every_word_of_the_query_brings():
    words = pd.Index([f"word{letter}" for letter in "abcdefghijk"])
    vectors = WordVectors(words, np.random.default_rng(0).random((len(words), 3)))
    engine, query = VectorSearch(["worda wordb", "wordc"], vectors), " ".join(words)
    explorer = semantic.word_matches(engine, query)
    explorer.controls["show"].value = "part of the score"
    parts = re.findall(r"word[a-k] (0\.\d+)", page(explorer))
    assert len(parts) == len(words)
    assert sum(map(float, parts)) == pytest.approx(engine.scores(query).max(), abs=0.006)
    assert f"Total: {engine.scores(query).max():.3f}." in page(explorer)


def test_word_matches_says_when_the_hits_run_out():
    explorer = semantic.word_matches(ENGINES["sum"], "truck")
    assert "van guide" in page(explorer)
    explorer.controls["place"].value = 3
    assert "only 2 hits" in page(explorer)
