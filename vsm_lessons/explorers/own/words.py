"""Looking at the learner's word vectors: neighbours that come back, and the map."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import pandas as pd
from markupsafe import Markup

from vsm_lessons.errors import InputError
from vsm_lessons.explorers import controls
from vsm_lessons.explorers.frame import Explorer, whose
from vsm_lessons.explorers.own.current import VECTORS, CurrentCorpus
from vsm_lessons.explorers.own.follower import Follower
from vsm_lessons.explorers.view import Panels
from vsm_lessons.explorers.word_map import word_map_explorer
from vsm_lessons.study import overlap as course_overlap

TOP = 10
WHOLE, HALVES = "all the documents", ["one half", "the other half"]
MAPPED = 150


def neighbours(current: CurrentCorpus, overlap: Callable[..., Any] | None = None) -> Follower:
    """A word's neighbours in the whole corpus, and in each half of it."""

    def build() -> Explorer:
        models, counts = {WHOLE: current.vectors}, None
        with suppress(InputError):  # a half is too small, or only saved vectors are open
            counts = current.study.corpus.frequencies()
            halves = [current.study.train(current.settings, half).vectors for half in (0, 1)]
            models |= dict(zip(HALVES, halves, strict=True))

        def draw(word: str) -> Panels:
            if not word.strip():
                raise InputError("Type a word.")
            word = models[WHOLE].spelling(word.strip())
            lists = {name: v.neighbours(word, TOP) for name, v in models.items() if word in v}
            if counts is None:
                return [_columns(lists, set())]
            often = f"“{word}” occurs {counts[word]:,} times."
            if len(lists) < 3:
                lack = "There is too little of it in one half of the documents to compare them."
                return [f"{often} {lack}", _columns(lists, set())]
            first, second = (lists[half].index.tolist() for half in HALVES)
            share = float((overlap or course_overlap)(first, second))
            one, other = (models[half].direction(word) for half in HALVES)
            return [
                f"{often} The halves overlap by {share:.0%}. What both found is marked.",
                _columns(lists, set(first) & set(second)),
                f"The two halves' vectors for “{word}” itself have a cosine of {one @ other:.2f}.",
                whose("overlap", overlap),
            ]

        first_word = current.opening_word(*models.values())
        return Explorer("Neighbours", draw, word=controls.word("Word", first_word))

    return Follower(current, "Neighbours", VECTORS, build)


def word_map(current: CurrentCorpus) -> Follower:
    """The commonest words that are not stop words in the corpus's language."""

    def build() -> Explorer:
        vectors, words = current.vectors, None
        if current.loaded.study:
            common = vectors.words[: 20 * MAPPED].tolist()
            words = list(filter(None, current.study.content_words.terms(common)))[:MAPPED] or common
        return word_map_explorer(vectors, current.opening_word(vectors), words)

    return Follower(current, "The word map", VECTORS, build)


def _columns(lists: dict[str, pd.Series], marked: set[str]) -> pd.DataFrame:
    """Each model's neighbours with their cosines, the nearest on top."""

    def entry(word: str, cosine: float) -> Markup:
        name = Markup("<mark>✓ {}</mark>").format(word) if word in marked else word
        return Markup("{} ({:.2f})&emsp;").format(name, cosine)

    columns = {
        name: {place: entry(*pair) for place, pair in enumerate(nearest.items(), 1)}
        for name, nearest in lists.items()
    }
    return pd.DataFrame(columns, dtype=object).fillna("")
