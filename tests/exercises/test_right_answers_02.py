"""Lesson 02: right answers in many styles pass, and work wherever the lesson runs them."""

import numpy as np
import pandas as pd
import pytest
from answers import define
from graded import graded

from vsm_lessons import datasets
from vsm_lessons.course.sources import source
from vsm_lessons.exercises import exercises_of
from vsm_lessons.explorers import search as explorers
from vsm_lessons.ranking import evaluate
from vsm_lessons.retrieval import BM25Search

EXERCISES = exercises_of("02")
ANSWERS = {
    "cosine": [
        "lambda a, b: sum(x * y for x, y in zip(a, b)) / ((sum(a * a) * sum(b * b)) ** 0.5 or 1)",
        "lambda a, b: np.float32(np.nan_to_num(a @ b / np.linalg.norm(a) / np.linalg.norm(b)))",
        "lambda a, b: pd.Series(a).dot(b) / np.sqrt((a @ a) * (b @ b)) if any(a) * any(b) else 0",
    ],
    "term_cosines": [
        "lambda D: [[a @ b / np.sqrt((a @ a) * (b @ b)) for b in D.T] for a in D.T]",
        "lambda D: np.float32((G := D.T @ D) / np.sqrt(np.outer(G.diagonal(), G.diagonal())))",
        "lambda D: (U := pd.DataFrame(D) / np.linalg.norm(D, axis=0)).T @ U",
    ],
    "rank": [
        "lambda D, q: sorted((i for i in range(len(D)) if D[i] @ q > 0), key=lambda i: -D[i] @ q)",
        "lambda D, q: np.argsort(np.float32(D @ q))[::-1][: np.count_nonzero(D @ q)]",
        "lambda D, q: (s := pd.Series(D @ q))[s > 0].sort_values(ascending=False).index",
    ],
    "inverted_index": [
        "lambda D: {t: [i for i, d in enumerate(D) if t in d][::-1] for d in D for t in d}",
        "lambda D: {t: np.flatnonzero([t in d for d in D]) for t in set().union(*D)}",
        "lambda D: pd.Series(D).explode().reset_index().groupby(0)['index'].agg(set)",
    ],
    "average_precision": [
        "lambda R, rel: sum(len(rel & {*R[: R.index(d) + 1]}) / (R.index(d) + 1) "
        "for d in rel if d in R) / len(rel)",
        "lambda R, rel: ((h := np.isin(R, [*rel])).cumsum() / np.arange(1, len(R) + 1)) @ h "
        "/ len(rel)",
        "lambda R, rel: (h := pd.Series(R).isin(rel)).expanding().mean()[h].sum() / len(rel)",
    ],
}
BUILDS = [
    source("02").solutions["bm25"],
    """
def bm25(documents, queries):
    index, mean = inverted_index(documents), sum(map(len, documents)) / len(documents)
    def part(term, d):
        tf, df = d.count(term), len(index.get(term, []))
        idf = np.log((len(documents) + 1) / (df + 0.5))
        return idf * tf / (tf + 1.5 * (0.25 + 0.75 * len(d) / mean))
    return [[sum(part(term, d) for term in reversed(q)) for d in documents] for q in queries]
""",
    """
def bm25(documents, queries):
    tf = pd.DataFrame([{t: d.count(t) for t in d} for d in documents]).fillna(0).astype("float32")
    df, L = (tf > 0).sum(), tf.sum(axis=1) / tf.sum(axis=1).mean()
    w = tf / tf.add(1.5 * (0.25 + 0.75 * L), axis=0) * np.log1p((len(tf) - df + 0.5) / (df + 0.5))
    return pd.DataFrame([w.reindex(columns=q).sum(axis=1) for q in queries])
""",
]
EXPLORERS = {
    "cosine": lambda yours: explorers.plane(pd.DataFrame({"a": [3], "b": [1]}), yours),
    "rank": lambda yours: explorers.search_box(
        {"mine": ["red sea gull", "red", "sky", "red sky"]}, yours, "red sea"
    ),
}


@pytest.mark.parametrize(("name", "code"), [(n, code) for n in ANSWERS for code in ANSWERS[n]])
def test_a_right_answer_passes_and_shows_what_ours_shows(name, code):
    answer = define(f"{name} = {code}", name)
    assert graded(EXERCISES[name], answer).status == "right"
    if name in EXPLORERS:
        mine, ours = (EXPLORERS[name](each) for each in (EXERCISES[name].usable(answer), None))
        assert mine.error is None
        assert mine.view.rows[:-1] == ours.view.rows[:-1]  # the last row says whose it is


def test_no_ranking_case_has_a_near_tie():
    for case in EXERCISES["rank"].cases:
        scores = case["D"] @ case["q"]
        assert (np.diff(np.sort([0, *scores[scores != 0]])) > 0.01).all()


@pytest.mark.parametrize("code", BUILDS, ids=["ours", "loops", "pandas"])
def test_a_right_build_passes_and_scores_what_the_courses_engine_scores(code):
    build, answer, shop = EXERCISES["bm25"], define(code, "bm25", "02"), datasets.bookshop()
    assert graded(build, answer).status == "right"
    literal = datasets.bookshop_queries()["kind"] == "literal"
    expected = evaluate(BM25Search(shop.documents), shop)["AP"][literal].mean()
    said = build.run_trial(answer)
    assert f"MAP of {expected:.2f}" in said
    assert "a standard of value" in said
