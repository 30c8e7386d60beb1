"""Explorers of a latent space made from real text: its map, and its dimensions one by one."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd

from vsm_lessons import plots
from vsm_lessons.explorers import controls
from vsm_lessons.explorers.frame import Explorer, whose
from vsm_lessons.explorers.hits import (
    MAX_UNKNOWN,
    hits_table,
    nothing_found,
    spellings,
    unknown_words,
)
from vsm_lessons.explorers.view import Excerpt, Panels, note
from vsm_lessons.latent_search import LSASearch
from vsm_lessons.lsa import LatentSpace
from vsm_lessons.matrix import Texts
from vsm_lessons.plots import latent as figures
from vsm_lessons.plots.shortening import short_name
from vsm_lessons.support.top import best
from vsm_lessons.svd import SVD
from vsm_lessons.weighting import row_lengths

TOP = 6
TERMS = 5
BEYOND = 1.25  # the terms stand on a ring outside the hits, clear of their names
WIDTH = 80  # characters of each hit: two lines, beside the map
SAMPLE = 1500  # documents on the map; the search itself covers them all


def concept_map(
    documents: Texts | LSASearch,
    query: str = "",
    k: int | None = None,
    latent_scores: Callable[..., Any] | None = None,
    suggest: bool = True,
) -> Explorer:
    """Documents, terms and a live query on two of their latent dimensions, beside the best hits.

    Give any texts, or an engine that is already built. The slider starts at `k`, and runs up to the
    engine's own. Of a large collection, the map shows a fixed random sample and the hits. With
    `suggest`, a word that no document has is taken for a misspelling.
    """
    widest = documents if isinstance(documents, LSASearch) else LSASearch(documents, k=k)
    with_k = lru_cache(1)(widest.with_k)
    size = len(widest.texts)
    sample = np.sort(np.random.default_rng(0).choice(size, min(size, SAMPLE), replace=False))

    def names_in(rows: np.ndarray) -> dict[str, str]:
        """For the terms at the start of some documents, the shortest word that gives each."""
        found = spellings(widest.texts.iloc[rows].str[:1000], widest.pipeline)
        return {term: words[0] for term, words in found.items()}

    spelling = names_in(sample)
    drawn = f"the {size:,} documents"
    if size > SAMPLE:
        drawn = f"the hits and a random {SAMPLE:,} of the {size:,} documents (all are searched)"

    def draw(query: str, k: int, axes: tuple[int, ...]) -> Panels:
        engine = with_k(k)
        svd, place = engine.space.svd, engine.place(query)
        rows, scores = engine.rank(query, TOP)
        if latent_scores and len(rows) and place.any():  # it needs only the hits' rows, in full
            weights = engine.weights.values[rows].toarray()
            scores = np.array(latent_scores(weights, svd.v.copy(), engine.query_vector(query)))
        hits = engine.texts.iloc[rows].to_frame("text")
        hits.insert(0, "score", scores)

        shown = np.array(axes) - 1 if axes else np.sort(np.argsort(-abs(place), kind="stable")[:2])
        shown = np.resize(shown, 2)  # a space of one dimension is drawn on the diagonal
        # How much of each term the query holds, once it is rebuilt from k dimensions.
        near = best(svd.v @ place, TERMS, above=1e-9)
        whole = widest.space.svd
        crowd = _places(whole, whole.u, np.setdiff1d(sample, rows), engine.texts.index, shown)
        found = _places(whole, whole.u, rows, engine.texts.index, shown)
        terms = _places(whole, whole.v, near, engine.counts.terms, shown)
        names = spelling | names_in(rows)
        arrow = widest.place(query)[shown]
        typical = np.median(row_lengths(np.vstack([found, crowd])))
        reach = row_lengths(found.to_numpy()).max(initial=typical)
        chart = figures.concept_map(
            found,
            _at(terms, BEYOND * reach).rename(lambda term: names.get(term, term)),
            _at(arrow[None], reach)[0] if arrow.any() else None,
            crowd,
            width=340,
        )
        remark = f"Two dimensions of {drawn}; the scores use {k}."
        if arrow.any():
            remark += " For the query and terms, read only directions."
        listed = hits_table(hits, engine, query, WIDTH)
        listed.index = listed.index.map(short_name)
        missing = ", ".join(map(repr, engine.unknown_words(query)[:MAX_UNKNOWN]))
        return [
            unknown_words(engine, query) if suggest else missing and f"In no document: {missing}.",
            [chart, Excerpt(listed, hits) if len(rows) else nothing_found(engine, query)],
            note(remark),
            whose("latent_scores", latent_scores) if latent_scores else "",
        ]

    pairs = {f"{n} and {n + 1}": (n, n + 1) for n in range(1, min(widest.k, 10))}
    return Explorer(
        "The concept map",
        draw,
        query=controls.text("Query", query, width="17em"),
        k=controls.slider("k", min(k or widest.k, widest.k), min(2, widest.k), widest.k),
        axes=controls.choice("Dimensions", {"the query's strongest": (), **pairs}),
    )


def _places(
    svd: SVD, side: np.ndarray, rows: np.ndarray, names: pd.Index, shown: np.ndarray
) -> pd.DataFrame:
    """Some rows of U or of V, stretched, on the dimensions that are shown."""
    return pd.DataFrame(side[np.ix_(rows, shown)] * svd.s[shown], names[rows], shown + 1)


def _at(points: Any, reach: float) -> Any:
    """The points in the same directions, all at one distance from the origin."""
    lengths = row_lengths(np.asarray(points))
    return points * reach / np.where(lengths > 0, lengths, 1)[:, None]


def dimensions(space: LatentSpace, years: pd.Series, parties: pd.Series) -> Explorer:
    """One dimension at a time: the speeches along it by year, and the terms at its two ends."""
    documents, terms = space.documents, space.terms

    def draw(dimension: int) -> Panels:
        along = f"place on dimension {dimension}"
        points = pd.DataFrame({"year": years, along: documents[dimension]})
        ends = {"highest": terms[dimension].nlargest(10), "lowest": terms[dimension].nsmallest(10)}
        ends["lowest"] = ends["lowest"][ends["lowest"] < 0]
        lists = [", ".join(end.index) or "(none is below 0)" for end in ends.values()]
        words = pd.DataFrame({"": lists})
        words.index = pd.Index([f"{name} terms" for name in ends])
        chart = plots.scatter(points, groups=parties, named=False)
        return [words, chart.update_layout(yaxis_rangemode="tozero", height=380, margin_t=16)]

    return Explorer(
        "What does a dimension mean?", draw, dimension=controls.slider("Dimension", 1, 1, space.k)
    )
