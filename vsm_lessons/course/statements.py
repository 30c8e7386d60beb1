"""A cell's code as statements, with the names that each binds and reads."""

import ast
import re
import symtable
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from IPython.core.inputtransformer2 import TransformerManager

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
