"""Answers that are the printed solution, word for word."""

import ast
from collections.abc import Iterable
from functools import cache

from vsm_lessons.course.sources import blank, solved, tags_of
from vsm_lessons.course.statements import statements
from vsm_lessons.grading.scheme import Scheme

BEYOND_CHANCE = 40  # nodes of syntax that the learner has to write: some three full lines


def copied(scheme: Scheme, cells: Iterable[tuple[int, str]]) -> list[str]:
    """The exercises so answered. Comments, docstrings and layout make no difference."""
    written = [step for _, code in cells for step in statements(code) if step.kind == "code"]
    return [
        name
        for name, solution in _long_solutions(scheme).items()
        if any(name in step.binds and ast.dump(_tree(step.code)) == solution for step in written)
    ]


@cache
def _long_solutions(scheme: Scheme) -> dict[str, str]:
    code = "\n".join(cell.source for cell in scheme.cells if "exercise" in tags_of(cell))
    found = {}
    for name in scheme.exercises:
        solution, handed_out = _answer(name, solved(code)), _answer(name, blank(code))
        if len(list(ast.walk(solution))) - len(list(ast.walk(handed_out))) >= BEYOND_CHANCE:
            found[name] = ast.dump(solution)
    return found


def _answer(name: str, code: str) -> ast.AST:
    return _tree(next((step.code for step in statements(code) if name in step.binds), ""))


def _tree(code: str) -> ast.AST:
    tree = ast.parse(code)
    for node in tree.body:
        if isinstance(node, ast.FunctionDef) and ast.get_docstring(node):
            del node.body[0]
    return tree
