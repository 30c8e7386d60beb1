"""The learner's own analogies: the scores, the solver, and choosing settings by them."""

import json
import warnings
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from typing import Any

import pandas as pd

from vsm_lessons import sweep
from vsm_lessons.analogies import by_category, evaluate, totals
from vsm_lessons.datasets.evaluation import parse_questions
from vsm_lessons.errors import InputError
from vsm_lessons.explorers import controls
from vsm_lessons.explorers.frame import Explorer
from vsm_lessons.explorers.own.current import VECTORS, CurrentCorpus
from vsm_lessons.explorers.own.follower import Follower, following
from vsm_lessons.explorers.solver import solver as analogy_solver
from vsm_lessons.explorers.view import Panels, note
from vsm_lessons.vectors import UNKNOWN, WordVectors

FEW_QUESTIONS = 100


def analogies(current: CurrentCorpus, text: str) -> Follower:
    """The score on the learner's questions, beside a baseline, and the misses."""
    in_cell = current.questions = following(text)

    def build() -> Explorer:
        vectors, (questions, warned) = current.vectors, _parse(current.asked(in_cell))
        results = _answers(vectors, questions)
        baseline = evaluate(vectors, questions, "only-b")
        scores = pd.concat([by_category(results), by_category(results.assign(category="(all)"))])
        only_b = [*by_category(baseline)["accuracy"], totals(baseline)["accuracy"]]
        scores = scores.assign(**{"accuracy of only-b": only_b})
        remarks = [
            note(f"No vector: {_missing(vectors, questions)}"),
            _few(results["answered"].sum()),
            *map(note, warned),
        ]

        def draw(show: str) -> Panels:
            if not show:
                return [scores, *remarks]
            asked = results[(results["category"] == show) & results["answered"]]
            if asked.empty:
                return ["No question of this category has all its words.", remarks[0]]
            return [_by_word(asked)]

        views = {"the scores": ""} | {f"answers: {name}": name for name in scores.index[:-1]}
        return Explorer("Your analogies", draw, show=controls.choice("Show", views))

    return Follower(current, "Your analogies", VECTORS, build, in_cell)


def solver(current: CurrentCorpus, text: str) -> Follower:
    """It opens on the first of the learner's questions that it can answer, if there is one."""
    in_cell = following(text)

    def build() -> Explorer:
        vectors = current.vectors
        a, a_star, b = vectors.words[:3]
        with suppress(InputError):  # the box above has said what is wrong
            results = _answers(vectors, _parse(current.asked(in_cell))[0])
            a, a_star, b = results.loc[results["answered"].idxmax(), ["a", "a_star", "b"]]
        return analogy_solver(vectors, a, a_star, b)

    return Follower(current, "The analogy solver", VECTORS, build, in_cell)


def settings_grid(
    current: CurrentCorpus, text: str, windows: Sequence[int], dims: Sequence[int]
) -> Follower:
    """Train a model for each window and dim. Choose on one half of the questions."""
    in_cell = following(text)

    def build() -> Explorer:
        text = current.asked(in_cell)
        questions = _parse(text)[0]
        _answers(current.vectors, questions)  # refuse questions that are of no use before training
        scores = pd.concat(
            sweep.score(model, current.study.train(model).vectors, {"yours": questions})
            for model in sweep.grid(windows, dims, [current.settings.seed], current.settings)
        )
        halves = sweep.summarise(scores, ["half", "window", "dim"]).set_index(["window", "dim"])
        choose, report = (halves[halves["half"] == half] for half in ("choose", "report"))
        if not (choose["answered"].any() and report["answered"].any()):
            raise InputError("Too few questions can be answered to make two halves. Write more.")
        window, dim = choose["accuracy"].idxmax()
        current.contests[text] = {
            "settings": asdict(current.settings),
            "on the half for choosing": records(choose.reset_index()),
            "the best on the other half": records(report.loc[[(window, dim)]].reset_index())[0],
        }

        def draw(reveal: bool) -> Panels:
            table = choose[["correct", "answered", "accuracy", "coverage"]]
            table.index = pd.Index([f"window {w}, dim {d}" for w, d in table.index])
            verdict = f"The best on the half for choosing is window {window}, dim {dim}."
            if (choose["accuracy"] == choose["accuracy"].max()).sum() > 1:
                verdict = f"The best are tied. We take the first: window {window}, dim {dim}."
            if reveal:
                final = report.loc[window, dim]
                verdict += (
                    f" On the other half it gets {final['correct']} of {final['answered']}, or "
                    f"{final['accuracy']:.0%}. That is the figure to report."
                )
            return [table, verdict, _few(choose["answered"].iloc[0])]

        return Explorer("Choosing settings", draw, reveal=controls.switch("Show the other half"))

    return Follower(current, "Choosing settings", VECTORS, build, in_cell)


def scores_to_keep(current: CurrentCorpus, text: str) -> dict[str, Any]:
    """The scores of the vectors in use on these questions, and any contest held on them."""
    results = evaluate(current.vectors, _parse(text)[0])
    whole = records(by_category(results.assign(category="")))[0]
    categories = records(by_category(results).reset_index())
    return whole | {"categories": categories, "contest": current.contests.get(text)}


def records(table: pd.DataFrame) -> list[dict[str, Any]]:
    """A table's rows as JSON has them."""
    return json.loads(table.to_json(orient="records"))


def _parse(text: str) -> tuple[pd.DataFrame, list[str]]:
    """The questions, and what the reader has to say about them, such as a header it skipped."""
    with warnings.catch_warnings(record=True, action="always") as caught:
        return parse_questions(text), [str(warning.message) for warning in caught]


def _answers(vectors: WordVectors, questions: pd.DataFrame) -> pd.DataFrame:
    results = evaluate(vectors, questions)
    if not results["answered"].any():
        raise InputError(
            "None of these questions can be answered. Write some in the words of this corpus, and "
            f"run their cell and this one. No vector: {_missing(vectors, questions)}"
        )
    return results


def _by_word(asked: pd.DataFrame) -> pd.DataFrame:
    """A row for each word b: how often it was answered rightly, and its first miss."""
    rows = {}
    for b, own in asked.groupby("b", sort=False):
        misses = own.loc[~own["correct"], ["a", "a_star", "b", "guess"]].to_numpy()
        rows[b] = {
            "wanted": "/".join(own["answers"].explode().unique()),
            "right": f"{own['correct'].sum()} of {len(own)}",
            "one miss": "{} : {} :: {} : {}".format(*misses[0]) if len(misses) else "",
        }
    return pd.DataFrame.from_dict(rows, orient="index").rename_axis("b")


def _missing(vectors: WordVectors, questions: pd.DataFrame) -> str:
    asked = [*questions[["a", "a_star", "b"]].to_numpy().ravel(), *questions["answers"].explode()]
    words = pd.Index(asked).unique()
    missing = words[vectors.find(words) == UNKNOWN]
    return (", ".join(missing[:20]) or "none") + (" …" if len(missing) > 20 else ".")


def _few(answered: int) -> str:
    if answered >= FEW_QUESTIONS:
        return ""
    return note(f"Only {answered} questions were answered, so luck plays a large part.")
