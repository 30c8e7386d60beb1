"""Which statements of a notebook to run.

All that the learner wrote or changed is run. A statement that is the course's own, word for word,
is run only if an answer might depend on it. That leaves out training, figures and explorers.
A slip costs only its own statement, and not even that if the statement was the course's.
"""

from collections.abc import Iterator
from dataclasses import replace
from difflib import SequenceMatcher
from functools import cache

from vsm_lessons.course.sources import tags_of
from vsm_lessons.course.statements import Step, statements
from vsm_lessons.exercises import Hunt
from vsm_lessons.grading.scheme import Scheme


def plan(scheme: Scheme, cells: tuple[tuple[int, str], ...]) -> tuple[Step, ...]:
    given = {step.code for step in _course_steps(scheme) + _course_steps(scheme, "claim")}
    steps = [
        replace(step, cell=place, own=step.code not in given and not _borrows(step))
        for place, code in cells
        for step in statements(code)
    ]
    steps = list(_restored(scheme, steps))
    needed = _needed(scheme, steps)
    used = {name for step in steps if step.own for name in step.reads}
    return tuple(
        replace(step, needed=turn in needed)
        for turn, step in enumerate(steps)
        if step.own
        or turn in needed
        or (step.kind == "import" and (step.binds & used or step.code not in given))
    )


def _restored(scheme: Scheme, steps: list[Step]) -> Iterator[Step]:
    """The steps, and in its place each lost statement of the course's that first sets a name.

    So `np` is numpy, whatever became of the line that said so.
    """
    course, exercises = _course_steps(scheme), scheme.exercises
    codes = [step.code for step in course], [step.code for step in steps]
    bound: set[str] = set()
    for change, start, end, first, last in SequenceMatcher(None, *codes, False).get_opcodes():
        for lost in course[start:end] if change != "equal" and steps else ():
            if lost.binds - bound and lost.binds.isdisjoint(exercises):
                yield replace(lost, cell=steps[min(first, len(steps) - 1)].cell, own=False)
        for step in steps[first:last]:
            bound |= step.binds if step.kind != "broken" else set()
            yield step


def _borrows(step: Step) -> bool:
    """Importing the course's `idf` to try it out is no answer to the exercise of that name."""
    return step.code.startswith("from vsm_lessons")


def _needed(scheme: Scheme, steps: list[Step]) -> set[int]:
    """The answers, and all that might make or change a value that one of these uses."""
    exercises = scheme.exercises
    hunts = {name for name, exercise in exercises.items() if isinstance(exercise, Hunt)}
    steady = {"lesson"}.union(*(step.binds for step in steps if step.kind == "import"))
    known = set().union(*(step.binds for step in steps))
    needed = {
        turn
        for turn, step in enumerate(steps)
        if step.own and (step.binds & exercises.keys() or step.reads & hunts)
    }
    wanted: set[str] = set()
    found = needed
    while found:
        for turn in found:
            wanted |= (steps[turn].reads | (steps[turn].binds - exercises.keys())) & known
        changeable = wanted - steady
        found = {
            turn
            for turn, step in enumerate(steps)
            if turn not in needed
            and (step.binds & wanted or (step.reads & changeable and _may_change(step)))
        }
        needed = needed | found
    if "lesson" in wanted:  # `lesson.yours` knows only what the learner's own checks have passed
        needed |= {turn for turn, step in enumerate(steps) if step.kind == "check"}
    return needed


def _may_change(step: Step) -> bool:
    return step.own or step.kind != "show"


@cache
def _course_steps(scheme: Scheme, *tags: str) -> tuple[Step, ...]:
    """The statements of the code cells that have just these tags."""
    cells = [cell for cell in scheme.cells if cell.cell_type == "code"]
    chosen = [cell for cell in cells if tuple(tags_of(cell)) == tags]
    return tuple(step for cell in chosen for step in statements(cell.source))
