"""Hidden cases for lesson 10."""

import numpy as np
from numpy.random import Generator

from vsm_lessons.exercises.checks import Case
from vsm_lessons.exercises.drawers.parts import (
    apart,
    directions,
    one,
    some,
    text,
    texts,
    whole,
)
from vsm_lessons.weighting import unit_rows


def drop_copies(random: Generator) -> Case:
    def written(words: list[str]) -> str:
        spaced = one(random, [" ", "  ", "\t"]).join(words) + one(random, ["", " ", "\n"])
        return one(random, [str.lower, str.upper, str.capitalize])(spaced)

    different = texts(random, 1, 3, some(random, 3, 3))
    return {"texts": [written(words) for words in text(random, 4, 8, different)]}


def assign(random: Generator) -> Case | None:
    rows, k = _documents(random), whole(random, 2, 4)
    D, centres = rows[k:], rows[:k]
    return {"D": D, "centres": centres} if apart(D @ centres.T) else None


def move_centres(random: Generator) -> Case:
    D, k = _documents(random), whole(random, 2, 4)
    groups = random.permutation([*range(k), *random.integers(k, size=len(D) - k)])
    return {"D": D, "groups": groups, "k": k}


def best_groups(random: Generator) -> Case | None:
    D, k = _documents(random), whole(random, 2, 3)
    starts = [some(random, k, k, range(len(D))) for _ in range(whole(random, 2, 3))]
    fits = np.array([_fit(D, D[start]) for start in starts])
    return {"D": D, "starts": starts} if fits.all() and apart(fits, 0.001) else None


def token_share(random: Generator) -> Case:
    return {
        "counts": random.integers(1, 12, whole(random, 4, 10)),
        "min_count": whole(random, 2, 8),
    }


def overlap(random: Generator) -> Case:
    size = whole(random, 3, 12)
    words = some(random, size + 1, 2 * size)
    return {"first": some(random, size, size, words), "second": some(random, size, size, words)}


def p_values(random: Generator) -> Case:
    words, shuffles = whole(random, 2, 5), whole(random, 3, 9)
    return {
        "real": random.integers(3, 11, words),
        "shuffled": random.integers(10, size=(shuffles, words)),
    }


def _documents(random: Generator) -> np.ndarray:
    return np.abs(directions(random, whole(random, 8, 11), whole(random, 3, 4)))


def _fit(D: np.ndarray, centres: np.ndarray) -> float:
    """That of a run of k-means, or 0 if the run meets a near tie or an empty group."""
    while apart(scores := D @ centres.T, 0.001):
        members = np.eye(len(centres))[scores.argmax(axis=1)].T
        if not members.any(axis=1).all():
            break
        before, centres = centres, unit_rows(members @ D)
        if (centres == before).all():
            return scores.max(axis=1).mean()
    return 0
