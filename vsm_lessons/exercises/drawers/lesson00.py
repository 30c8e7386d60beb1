"""Hidden cases for lesson 00."""

from numpy.random import Generator

from vsm_lessons.exercises.checks import Case
from vsm_lessons.exercises.drawers.parts import WORDS, counts, text, whole


def count_words(random: Generator) -> Case:
    spaced = [word + " " * whole(random, 1, 3) for word in text(random, 1, 20, WORDS)]
    return {"text": " " * whole(random, 0, 1) + "".join(spaced).removesuffix(" ")}


def row_shares(random: Generator) -> Case:
    return {"table": counts(random)}
