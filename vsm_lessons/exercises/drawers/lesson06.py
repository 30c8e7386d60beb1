"""Hidden cases for lesson 06."""

from numpy.random import Generator

from vsm_lessons.exercises.checks import Case
from vsm_lessons.exercises.drawers.parts import between, counts, shares, some, text, whole


def next_shares(random: Generator) -> Case:
    words = some(random, 3, 3)
    return {"tokens": text(random, 20, 40, words), "context": text(random, 1, 3, words)}


def chain(random: Generator) -> Case:
    words = some(random, 6, 6)
    table = {
        before: dict(zip(some(random, 5, 5, words), shares(random, 5).tolist(), strict=True))
        for before in [".", *words]
    }
    return {"words": text(random, 1, 4, words), "table": table}


def perplexity(random: Generator) -> Case:
    return {"probabilities": between(random, 0.01, 1, whole(random, 1, 12))}


def em_round(random: Generator) -> Case:
    parts = counts(random) / 10
    return {"parts": parts, "weights": shares(random, parts.shape[1])}


def interpolated_model(random: Generator) -> Case:
    """A context that only ends `train` has occurred, but has no estimate. So none is asked for."""
    last, *words = some(random, 5, 6)
    return {
        "train": [*text(random, 12, 25, words[1:]), last],
        "held_out": text(random, 5, 10, words),
        "V": len(words) + whole(random, 1, 4),
        "rounds": whole(random, 0, 4),
    }


def continuation_count(random: Generator) -> Case:
    word, *others = some(random, 4, 14)
    return {"tokens": text(random, 10, 60, [word, word, word, ".", *others]), "word": word}
