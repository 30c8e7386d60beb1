"""Hidden cases for lesson 05."""

import numpy as np
from numpy.linalg import svd
from numpy.random import Generator
from scipy.special import entr

from vsm_lessons.exercises.checks import Case
from vsm_lessons.exercises.drawers.parts import (
    apart,
    clear,
    counts,
    directions,
    whole,
)
from vsm_lessons.similarity import cosine
from vsm_lessons.weighting import unit_rows


def shadows(random: Generator) -> Case | None:
    D = counts(random)
    (w,) = directions(random, 1, D.shape[1])
    return {"D": D, "w": w} if clear(D @ w / 10) else None


def low_rank(random: Generator) -> Case | None:
    D = counts(random, whole(random, 3, 5), whole(random, 3, 5))
    return {"D": D, "k": whole(random, 1, min(D.shape) - 1)} if apart([0, *svd(D).S], 0.5) else None


def latent_scores(random: Generator) -> Case | None:
    table = counts(random, whole(random, 4, 6), whole(random, 4, 5))
    D, W, q = table[1:], svd(table).Vh[: whole(random, 2, 3)].T, table[0]
    return {"D": D, "W": W, "q": q} if clear(table @ W) and clear(cosine(D @ W, q @ W)) else None


def entropy_weight(random: Generator) -> Case:
    return {"counts": counts(random, whole(random, 2, 8))}


def lsa_search(random: Generator) -> Case | None:
    terms, k = whole(random, 4, 6), whole(random, 2, 3)
    table, queries = counts(random, whole(random, 4, 6), terms), counts(random, 3, terms)
    queries = queries[: whole(random, 1, 3)]
    g = 1 - entr(table / table.sum(axis=0)).sum(axis=0) / np.log(len(table) + 1)
    D, Q = unit_rows(g * np.log1p(table)), g * np.log1p(queries)
    _, s, Wt = svd(D)
    places = np.vstack([Q, D]) @ Wt[:k].T
    is_fair = apart([0, *s], 0.05) and clear(np.linalg.norm(places, axis=1))
    case = {"counts": table, "queries": queries, "k": k}
    return case if is_fair and clear(cosine(places, places)) else None


def generalised_cosine(random: Generator) -> Case:
    d, q = counts(random, 2, whole(random, 2, 5))
    terms = unit_rows(counts(random, len(d), 4))
    return {"d": d, "q": q, "G": terms @ terms.T}
