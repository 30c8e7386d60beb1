"""The explorers of lesson 10, which all follow the corpus that the learner has chosen."""

from vsm_lessons.explorers.own.choosing import choose
from vsm_lessons.explorers.own.comparing import groups
from vsm_lessons.explorers.own.current import the_desk
from vsm_lessons.explorers.own.documents import (
    clusters,
    concepts,
    contexts,
    engines,
    top_terms,
)
from vsm_lessons.explorers.own.exam import analogies, settings_grid, solver
from vsm_lessons.explorers.own.making import save, training
from vsm_lessons.explorers.own.searching import search
from vsm_lessons.explorers.own.words import neighbours, word_map

__all__ = [
    "analogies",
    "choose",
    "clusters",
    "concepts",
    "contexts",
    "engines",
    "groups",
    "neighbours",
    "save",
    "search",
    "settings_grid",
    "solver",
    "the_desk",
    "top_terms",
    "training",
    "word_map",
]
