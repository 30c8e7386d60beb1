"""Which statements of a notebook to run.

All that the learner wrote or changed is run. A statement that is the course's own, word for word,
is run only if an answer might depend on it. That leaves out training, figures and explorers.
A slip costs only its own statement, and not even that if the statement was the course's.
"""

import ast
import re
import symtable
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import cache, lru_cache
from typing import Literal

from IPython.core.inputtransformer2 import TransformerManager

from vsm_lessons.course.grading.paper import Paper
from vsm_lessons.course.sources import tags_of
from vsm_lessons.exercises import Hunt

_SHOWS = re.compile(r"(print|display|(plots|explorers|lesson)\.\w+)\(")
_INSTALLS = re.compile(r"get_ipython\(\).*\b(pip3?|conda|mamba|uv)\b.*\binstall\b")
_STARTS = re.compile(r"(?m)^(?=[^\s#)\]}])(?!(?:else|elif|except|finally)\b)")  # of statements
_MAX_SLIPS = 10  # in one cell
_BY_TEXT = {"get_ipython", "exec", "eval", "globals", "vars"}  # these find names in strings


@dataclass(frozen=True)
class Step:
    """One statement. The `code` of a "broken" one, a cell that is not Python, is its error."""

    kind: Literal["code", "import", "show", "check", "install", "broken"]
    code: str
    binds: frozenset[str] = frozenset()
    reads: frozenset[str] = frozenset()
    cell: int = 0
    own: bool = True  # the learner's, or part of an exercise
    needed: bool = False  # an answer may depend on it


def plan(paper: Paper, cells: tuple[tuple[int, str], ...]) -> tuple[Step, ...]:
    given = {step.code for step in _course_steps(paper) + _course_steps(paper, "claim")}
    steps = [
        replace(step, cell=place, own=step.code not in given and not _borrows(step))
        for place, code in cells
        for step in statements(code)
    ]
    steps = list(_restored(paper, steps))
    needed = _needed(paper, steps)
    used = {name for step in steps if step.own for name in step.reads}
    return tuple(
        replace(step, needed=turn in needed)
        for turn, step in enumerate(steps)
        if step.own
        or turn in needed
        or (step.kind == "import" and (step.binds & used or step.code not in given))
    )


def _restored(paper: Paper, steps: list[Step]) -> Iterator[Step]:
    """The steps, and in its place each lost statement of the course's that first sets a name.

    So `np` is numpy, whatever became of the line that said so.
    """
    course, exercises = _course_steps(paper), paper.exercises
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


def _needed(paper: Paper, steps: list[Step]) -> set[int]:
    """The answers, and all that might make or change a value that one of these uses."""
    exercises = paper.exercises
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
def _course_steps(paper: Paper, *tags: str) -> tuple[Step, ...]:
    """The statements of the code cells that have just these tags."""
    cells = [cell for cell in paper.cells if cell.cell_type == "code"]
    chosen = [cell for cell in cells if tuple(tags_of(cell)) == tags]
    return tuple(step for cell in chosen for step in statements(cell.source))


@lru_cache(maxsize=4096)
def statements(cell: str) -> tuple[Step, ...]:
    """A cell's statements, with IPython's magics turned into Python.

    >>> (step,) = statements("def double(x): return x * two")
    >>> set(step.binds), set(step.reads)
    ({'double'}, {'two'})
    """
    cell = re.sub(r"\A\s*%%(time|capture)\b.*", "", cell)  # these only wrap ordinary code
    try:
        return _parse(cell)
    except Exception as error:  # IPython's part raises more than SyntaxError
        meant = re.findall(r"^\s*(?:def +(\w+)|(\w+) *=)", cell, re.MULTILINE)
        where = f", line {error.lineno}" if isinstance(error, SyntaxError) and error.lineno else ""
        why = f"{type(error).__name__}{where}: {getattr(error, 'msg', error)}"
        return (Step("broken", why, frozenset(map("".join, meant))), *_sound_part(cell))


def _parse(cell: str) -> tuple[Step, ...]:
    with warnings.catch_warnings(action="ignore"):
        tree = ast.parse(TransformerManager().transform_cell(cell))
        return tuple(step for node in tree.body for step in _steps(node))


def _sound_part(cell: str) -> tuple[Step, ...]:
    """The statements of a broken cell, less those that hold the slips."""
    for _ in range(_MAX_SLIPS):
        cell = re.sub(r"\A\s*\n", "", cell)  # as IPython does, before lines are counted
        try:
            return _parse(cell)
        except SyntaxError as error:
            slip = len("\n".join(cell.split("\n")[: error.lineno]))
            starts = [found.start() for found in _STARTS.finditer(cell)]
            start = max((place for place in starts if place < slip), default=0)
            end = min((place for place in starts if place >= slip), default=len(cell))
            cell = cell[:start] + cell[end:]
        except Exception:
            break
    return ()


def _steps(node: ast.stmt) -> Iterator[Step]:
    if isinstance(node, ast.ImportFrom) and len(node.names) > 1:  # each name has its own cost
        for name in node.names:
            yield from _steps(ast.ImportFrom(node.module, [name], node.level))
        return
    code = ast.unparse(node)
    if isinstance(node, ast.Expr) and code.startswith("lesson.check("):
        yield Step("check", code)
    elif _INSTALLS.match(code) and "run_cell_magic" not in code:
        yield Step("install", code)
    else:
        binds, reads = _globals(symtable.symtable(code, "cell", "exec"))
        if reads & _BY_TEXT:
            texts = [n.value for n in ast.walk(node) if isinstance(n, ast.Constant)]
            words = set(re.findall(r"\w+", " ".join(map(str, texts)))) - {"lesson"}
            binds, reads = binds | words, reads | words
        step = Step("code", code, frozenset(binds), frozenset(reads))
        if isinstance(node, ast.Import | ast.ImportFrom):
            step = replace(step, kind="import")
        elif isinstance(node, ast.Assert) or (isinstance(node, ast.Expr) and _SHOWS.match(code)):
            step = replace(step, kind="show")
        yield step


def _globals(table: symtable.SymbolTable, top: bool = True) -> tuple[set[str], set[str]]:
    """The global names that some code binds, and those that it reads."""
    symbols = [s for s in table.get_symbols() if top or s.is_global()]
    binds = {s.get_name() for s in symbols if s.is_assigned() or s.is_imported()}
    reads = {s.get_name() for s in symbols if s.is_referenced()}
    for inner in table.get_children():
        inner_binds, inner_reads = _globals(inner, top=False)
        binds, reads = binds | inner_binds, reads | inner_reads
    return binds, reads
