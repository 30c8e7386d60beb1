"""The feedback for a student, and the picture of a class: HTML with no scripts and no links out."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import Literal

from markupsafe import Markup, escape

from vsm_lessons.course.grading.marking import NOT_IN_EDITION, Result
from vsm_lessons.course.grading.report import Report
from vsm_lessons.course.sources import Source, source
from vsm_lessons.course.templates import render
from vsm_lessons.exercises import exercises_of
from vsm_lessons.exercises.checks import Verdict
from vsm_lessons.exercises.feedback import box, feedback, prose
from vsm_lessons.support.files import FORBIDDEN, RESERVED

_GROUPS = {"right": "right", "wrong": "wrong", "failed": "could not be run", "absent": "not tried"}


def file_names(students: Iterable[str]) -> dict[str, str]:
    """A name for each student's page that any system can store, and can tell from the others.

    >>> list(file_names(["Zoë", "zoë", "a/b", "Con"]).values())
    ['Zoë.html', 'zoë_.html', 'a_b.html', '_Con.html']
    """
    names: dict[str, str] = {}
    taken = set()
    for student in students:
        stem = re.sub(FORBIDDEN, "_", student)[:50]
        stem = re.sub(rf"^(?=\.|{RESERVED})", "_", stem)
        while stem.casefold() in taken:
            stem += "_"
        taken.add(stem.casefold())
        names[student] = f"{stem}.html"
    return names


def student_page(report: Report) -> bytes:
    """What the checks said, with the hints and without the solutions."""
    return _page(
        "student_report.html",
        title=f"Feedback for {report.student}",
        report=report,
        lessons=_lessons(report),
        exercises_of=exercises_of,
        verdict=_verdict,
    )


def is_student_page(path: Path) -> bool:
    with path.open("rb") as file:
        start = file.read(1000)
    return b"<title>Feedback for " in start


def _verdict(result: Result, hints: Sequence[str]) -> Markup:
    if result.status in ("right", "wrong"):
        status: Literal["right", "wrong"] = "right" if result.points else "wrong"
        return feedback(Verdict(status, result.message, result.evidence), hints, None)
    if result.status == "untried":
        return feedback(Verdict("untried", "The `...` is still there."), hints, None)
    if result == NOT_IN_EDITION:
        return box("untried", escape(result.message), "○ Not counted.")
    if result.status == "missing":
        return box("untried", escape(result.message), "○ Missing.")
    return box("wrong", escape(result.message), "✗ Could not be run.")


def class_page(reports: Sequence[Report], links: Mapping[str, str]) -> bytes:
    lessons = []
    for lesson, names in _lessons(reports[0]):
        results = {name: [r.results[lesson.number, name] for r in reports] for name in names}
        hardest = sorted(names, key=lambda name: sum(result.points for result in results[name]))
        lessons.append((lesson, [(name, *_tally(results[name])) for name in hardest]))
    return _page(
        "class_report.html",
        title="How the class did",
        reports=reports,
        lessons=lessons,
        groups=_GROUPS,
        links=links,
    )


def _group(status: str) -> str:
    if status in ("untried", "missing", NOT_IN_EDITION.status):
        return "absent"
    return status if status in _GROUPS else "failed"


def _tally(results: list[Result]) -> tuple[Counter[str], Counter[str]]:
    """How many students are in each group, and how many made each mistake."""
    mistakes = Counter(result.message for result in results if result.status == "wrong")
    return Counter(_group(result.status) for result in results), mistakes


def _lessons(report: Report) -> list[tuple[Source, list[str]]]:
    by_lesson = groupby(report.results, key=lambda key: key[0])
    return [(source(lesson), [name for _, name in keys]) for lesson, keys in by_lesson]


def _page(template: str, **values: object) -> bytes:
    return str(render(template, prose=prose, **values)).encode(errors="backslashreplace")
