"""The one way to compile a loop."""

import inspect
import os
import subprocess
import sys

import numpy as np
import pytest

from tests.test_imports import MODULES, names_imported_by
from vsm_lessons import glove
from vsm_lessons.support import loops

SCRIPT = """
from vsm_lessons.support import loops

@loops.step
def ratio(a, b):
    return a / b

@loops.compiled(error_model="numpy")
def inverse(x):
    return ratio(1.0, x)

print(inverse(4.0), inverse(x=0.0), len(loops._machine_code[inverse.py_func].stats.cache_hits))
"""


def test_only_one_module_imports_numba():
    users = [m for m in MODULES if any(name[0] == "numba" for name in names_imported_by(m))]
    assert users == [("support", "loops")]


def test_a_learner_sees_the_loop_as_it_was_written():
    assert "w_dot_c + b[i]" in inspect.getsource(glove.descend)
    assert [*inspect.signature(glove.descend).parameters] == ["block", "words", "contexts", "rate"]


@pytest.mark.slow
def test_a_loop_takes_options_and_keywords_and_is_kept_on_disk(tmp_path):
    (script := tmp_path / "loop.py").write_text(SCRIPT, encoding="utf-8")
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
    runs = [subprocess.check_output([sys.executable, script], env=environment) for _ in range(2)]
    assert [run.split() for run in runs] == [[b"0.25", b"inf", b"0"], [b"0.25", b"inf", b"1"]]


def test_python_runs_only_the_loops_that_allow_it(monkeypatch):
    def total(numbers):
        return numbers.sum()

    monkeypatch.setattr(loops, "_allowance", 10)
    monkeypatch.setitem(loops._machine_code, total, lambda numbers: "compiled")
    assert loops.compiled(total)(np.ones(2)) == "compiled"
    either = loops.compiled(or_python=True)(total)
    assert [either(np.ones(6)), either(np.ones(6))] == [6, "compiled"]
