"""Hidden cases for lesson 12."""

import numpy as np
from numpy.random import Generator

from vsm_lessons.exercises.checks import Case
from vsm_lessons.exercises.drawers.lesson02 import average_precision
from vsm_lessons.exercises.drawers.parts import (
    WORDS,
    apart,
    clear,
    directions,
    numbers,
    one,
    some,
    whole,
)


def pool(random: Generator) -> Case | None:
    X = 4 * numbers(random, whole(random, 1, 5), whole(random, 2, 5))
    return {"X": X} if clear(X.mean(axis=0)) else None


def fuse(random: Generator) -> Case:
    names = some(random, 7, 7, one(random, [WORDS, range(20)]))
    return {"rankings": [some(random, 1, 6, names) for _ in range(whole(random, 2, 4))]}


def ndcg(random: Generator) -> Case:
    return {**average_precision(random), "k": whole(random, 2, 10)}


def probe(random: Generator) -> Case | None:
    P, centres = (
        directions(random, whole(random, 8, 14), 3),
        directions(random, whole(random, 4, 5), 3),
    )
    (q,), cell_of = directions(random, 1, 3), (P @ centres.T).argmax(axis=1)
    case = {"P": P, "centres": centres, "cell_of": cell_of, "q": q}
    is_fair = apart(P @ q) and apart(centres @ q) and len(set(cell_of)) == len(centres)
    return case | {"probes": whole(random, 1, 3), "top": whole(random, 2, 8)} if is_fair else None


def make_prompt(random: Generator) -> Case | None:
    P, (q,) = directions(random, whole(random, 6, 8), 3), directions(random, 1, 3)
    hits = some(random, 0, 7, range(len(P)))
    fused = np.zeros(len(P))
    for ranking in (np.argsort(-P @ q)[:5], hits[:5]):
        fused[ranking] += 1 / (61 + np.arange(len(ranking)))
    case = {
        "question": f"Where is the {one(random, WORDS)}?",
        "q": q,
        "passages": [" ".join(some(random, 2, 6)).capitalize() + "." for _ in P],
        "P": P,
        "keyword_hits": hits,
        "budget": whole(random, 6, 30),
    }
    return case if apart(P @ q) and apart(fused[fused > 0], 1e-4) else None
