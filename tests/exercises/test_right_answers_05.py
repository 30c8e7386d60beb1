"""Lesson 05: right answers in many styles pass, and work wherever the lesson runs them."""

import numpy as np
import pytest
from answers import define
from graded import graded

from vsm_lessons import datasets
from vsm_lessons.course.sources import source
from vsm_lessons.datasets.lsa_examples import deerwester
from vsm_lessons.diagrams.lesson05 import TOY
from vsm_lessons.exercises import exercises_of
from vsm_lessons.explorers import latent
from vsm_lessons.latent_search import LSASearch
from vsm_lessons.lsa import lsa
from vsm_lessons.ranking import evaluate

EXERCISES = exercises_of("05")
SVD = "np.linalg.svd(D, full_matrices=False)"
ANSWERS = {
    "shadows": [
        "lambda D, w: [[sum(d * w) * x for x in w] for d in D]",
        "lambda D, w: np.float32(D @ np.outer(w, w))",
        "lambda D, w: pd.DataFrame(D).apply(lambda d: d.dot(w) * pd.Series(w), axis=1)",
    ],
    "low_rank": [
        f"lambda D, k: sum({SVD}[1][i] * np.outer({SVD}[0][:, i], {SVD}[2][i]) for i in range(k))",
        "lambda D, k: D @ (W := np.linalg.svd(np.float32(D))[2][:k]).T @ W",
        f"lambda D, k: pd.DataFrame(D @ {SVD}[2][:k].T @ {SVD}[2][:k])",
    ],
    "latent_scores": [
        "lambda D, W, q: [(x := d @ W) @ (y := q @ W) / np.sqrt((x @ x) * (y @ y)) for d in D]",
        "lambda D, W, q: np.float32(D @ W @ W.T @ q / np.linalg.norm(D @ W, axis=1)) "
        "/ np.linalg.norm(q @ W)",
        "lambda D, W, q: (P := pd.DataFrame(D @ W)).dot(q @ W) / (P**2).sum(axis=1) ** 0.5 "
        "/ np.linalg.norm(q @ W)",
    ],
    "entropy_weight": [
        "lambda c: 1 + sum(x / sum(c) * np.log(x / sum(c)) for x in c if x) / np.log(len(c) + 1)",
        "lambda c: 1 + np.nansum((p := np.float32(c / sum(c))) * np.log2(p)) / np.log2(len(c) + 1)",
        "lambda c: 1 + ((p := pd.Series(c) / c.sum()) * np.log(p)).sum() / np.log1p(len(c))",
    ],
    "generalised_cosine": [
        "lambda d, q, G: (f := lambda a, b: sum(a[i] * g * b[j] for (i, j), g in "
        "np.ndenumerate(G)))(d, q) / (f(d, d) * f(q, q)) ** 0.5",
        "lambda d, q, G: (P := np.float32([d, q] @ G @ np.array([d, q]).T))[0, 1] "
        "/ np.sqrt(P.diagonal().prod())",
        "lambda d, q, G: pd.DataFrame(G).dot(q).dot(d) / (d @ G @ d) ** 0.5 / (q @ G @ q) ** 0.5",
    ],
}
BUILDS = [
    source("05").solutions["lsa_search"],
    """
def lsa_search(counts, queries, k):
    g = [entropy_weight(counts[:, t]) for t in range(counts.shape[1])]
    weigh = lambda row: np.float32([w * np.log(1 + tf) for w, tf in zip(g, row)])
    D = np.array([weigh(row) / np.linalg.norm(weigh(row)) for row in counts])
    W = -np.linalg.svd(D, full_matrices=False)[2][:k].T
    return [list(latent_scores(D, W, weigh(query))) for query in queries]
""",
    """
def lsa_search(counts, queries, k):
    from sklearn.metrics.pairwise import cosine_similarity
    from sklearn.preprocessing import normalize
    g = pd.DataFrame(counts).apply(entropy_weight, raw=True).to_numpy()
    D = normalize(np.log1p(counts) * g)
    squares, U = (part[..., -k:] for part in np.linalg.eigh(D @ D.T))
    W = D.T @ U / np.sqrt(squares)
    return pd.DataFrame(cosine_similarity(np.log1p(queries) * g @ W, D @ W))
""",
]
# Each explorer, and the panel of it that holds numbers from the learner's function.
EXPLORERS = {
    "shadows": (lambda yours: latent.best_line(TOY, yours), (1, 1)),
    "low_rank": (lambda f: latent.rank_slider(lsa(deerwester(), 9), ("human", "user"), f), (0, 0)),
    "latent_scores": (
        lambda yours: latent.concept_map(["car road", "van road sea", "sea"], "car", 2, yours),
        (1, 1),
    ),
}


@pytest.mark.parametrize(("name", "code"), [(n, code) for n in ANSWERS for code in ANSWERS[n]])
def test_a_right_answer_passes_and_shows_what_ours_shows(name, code):
    answer = define(f"{name} = {code}", name)
    assert graded(EXERCISES[name], answer).status == "right"
    if name in EXPLORERS:
        explorer, (row, place) = EXPLORERS[name]
        mine, ours = explorer(EXERCISES[name].usable(answer)), explorer(None)
        assert mine.error is None
        assert mine.view.rows[row][place] == ours.view.rows[row][place]


def test_no_case_cuts_between_layers_of_nearly_equal_strength():
    for case in EXERCISES["low_rank"].cases:
        s = np.append(np.linalg.svd(case["D"], compute_uv=False), 0)
        assert s[case["k"] - 1] - s[case["k"]] > 0.1


@pytest.mark.parametrize("code", BUILDS, ids=["ours", "loops", "libraries"])
def test_a_right_build_passes_and_scores_what_the_courses_engine_scores(code):
    build, answer = EXERCISES["lsa_search"], define(code, "lsa_search", "05")
    assert graded(build, answer).status == "right"
    shop, literal = datasets.bookshop(), datasets.bookshop_queries()["kind"] == "literal"
    expected = evaluate(LSASearch(shop.documents), shop)["AP"][literal].mean()
    assert f"MAP of {expected:.2f}" in build.run_trial(answer)
