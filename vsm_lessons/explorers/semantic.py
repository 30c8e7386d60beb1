"""The explorers of lesson 04: word arithmetic, an exam in it, and which word matched which."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from vsm_lessons import analogies, plots, similarity
from vsm_lessons.errors import InputError
from vsm_lessons.explorers import controls
from vsm_lessons.explorers.frame import Explorer, whose
from vsm_lessons.explorers.hits import hits_table
from vsm_lessons.explorers.sums import read_sum, write_sum
from vsm_lessons.explorers.view import Panels, note, opening
from vsm_lessons.semantic_search import VectorSearch
from vsm_lessons.vectors import WordVectors

TOP = 8
MATCHES = 12


def arithmetic(
    vectors: WordVectors, start: str, nearest: Callable[..., Any] | None = None
) -> Explorer:
    """The words nearest to a sum such as "actor - man + woman"."""

    def draw(typed: str, leave_out: bool) -> Panels:
        factors = read_sum(typed, vectors.spelling)
        words, sizes = list(factors), np.array(list(factors.values()))
        if not sizes.any():
            raise InputError("That adds up to nothing. Type a sum such as: bank + river")
        sizes = (sizes / abs(sizes).max()).astype(np.float32)  # only the direction matters
        target = sizes @ vectors.unit[vectors.rows(words)]
        barred = words if leave_out else []
        if nearest is None:
            found = vectors.nearest(target, TOP, barred)
        else:
            rows = list(nearest(vectors.unit, target, vectors.rows(barred).tolist(), TOP))
            found = pd.Series(similarity.cosine(vectors.unit[rows], target), vectors.words[rows])
        chart = plots.bars(found, x="cosine with the sum", y="word")
        return [f"Understood as: {write_sum(factors)}", chart, whose("nearest", nearest)]

    return Explorer(
        "Word arithmetic",
        draw,
        typed=controls.text("Sum", start, width="26em"),
        leave_out=controls.switch("Leave out the typed words", True),
    )


def exam(models: Mapping[str, WordVectors], puzzles: pd.DataFrame) -> pd.DataFrame:
    """Score each model on the same analogies: those whose words every one of them knows."""
    correct = {}
    for name, vectors in models.items():
        results = analogies.evaluate(vectors, puzzles)
        puzzles, correct[name] = puzzles[results["answered"]], results["correct"]
    right = pd.DataFrame(correct).loc[puzzles.index].astype(bool)
    return pd.DataFrame({"puzzles": len(right), "right": right.sum(), "share": right.mean()})


def word_matches(engine: VectorSearch, query: str, place: int = 1) -> Explorer:
    """One hit's score, opened up into pairs of a query's word and a document's word."""
    views = {"cosine": engine.matches, "part of the score": engine.shares}

    def draw(query: str, place: int, show: str) -> Panels:
        hits = engine.search(query, place)
        ignored = opening(", ".join(engine.unknown_words(query)), 100)
        remarks = [note(f"Ignored, as unknown: {ignored}")] if ignored else []
        if len(hits) < place:
            return [f"There are only {len(hits)} hits." if len(hits) else "No hits.", *remarks]
        pairs = views[show](query, hits.index[-1])
        closest = pairs[pairs.max().nlargest(MATCHES).index]
        across = f"word of the document: the best matches among its {pairs.shape[1]}"
        chart = plots.heatmap(closest, across, "word of the query", show)
        chart.update_layout(height=min(130 + 30 * len(pairs), 275), margin_t=10)
        if show != "cosine":
            chart.data[0].texttemplate = chart.data[0].texttemplate.replace(".2", ".3")
            parts = pairs.sum(axis=1)
            totals = ", ".join(f"{word} {part:.3f}" for word, part in parts.items())
            remarks.append(
                note(f"Each word of the query adds: {totals}. Total: {parts.sum():.3f}.")
            )
        return [hits_table(hits.tail(1), engine, query), *remarks, chart]

    return Explorer(
        "Which word matched which?",
        draw,
        query=controls.text("Query", query, width="26em"),
        place=controls.slider("Hit", place, 1, 10),
        show=controls.choice("Show", list(views)),
    )
