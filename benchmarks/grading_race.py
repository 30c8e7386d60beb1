"""150 submissions of one assignment: confined, with --trust, and by otter-grader without Docker.

VSM_PEER_PYTHON names an interpreter that has otter-grader. Otter gets the same answers and cases,
in notebooks without our set-up cell, and runs at its fastest: see `otter_peer`. Each time is for a
whole command, from its start to the marks.
"""

import json
import os
import random
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import nbformat

from benchmarks.timing import seconds
from vsm_lessons.course.assignments import handouts
from vsm_lessons.course.assignments.drafting import Draft, draft
from vsm_lessons.support.work import cores

VSM = [sys.executable, "-m", "vsm_lessons"]
IMPORTS = "from collections import Counter\nimport numpy as np"
# For each exercise: its argument, a way to draw one, a right answer and a wrong one.
EXERCISES = {
    "hapaxes": (
        "terms",
        "[f'w{n}' for n in random.integers(40, size=60)]",
        "sorted(term for term, count in Counter(terms).items() if count == 1)",
        "sorted(set(terms))",
    ),
    "idf": (
        "table",
        "[[1] * 8, *random.integers(3, size=(9, 8)).tolist()]",
        "np.log(len(table) / np.count_nonzero(table, axis=0)).tolist()",
        "np.log(len(table) / np.sum(table, axis=0)).tolist()",
    ),
    "unit": (
        "vector",
        "random.normal(size=20).tolist()",
        "(vector / np.linalg.norm(vector)).tolist()",
        "(vector / np.abs(vector).sum()).tolist()",
    ),
}
START = f"""# %% tags=["instructor"]
from vsm_lessons.course.assignments import Assignment, Exercise
lesson = Assignment("race", seed=1)
# %%
{IMPORTS}
"""
TASK = """# %% tags=["exercise"]
def {0}({1}):
    # BEGIN SOLUTION
    return {3}
    # END SOLUTION
lesson.check("{0}", {0})
# %% tags=["instructor"]
draw = lambda random, count=10: [dict({1}={2}) for _ in range(count)]
lesson.add(Exercise("{0}", "{0}", draw(np.random.default_rng(0), 3), {0}), hidden=draw)
"""
OTTER_TEST = """from otter.test_files import test_case
OK_FORMAT, name = False, "{name}"
@test_case(points=1)
def test_cases({name}, np):
    for case, expected in {cases!r}:
        result = {name}(**case)
        assert result == expected or np.allclose(result, expected)
"""


def hand_in(made: Draft, folder: Path, students: int) -> dict[str, int]:
    """Writes each notebook in both forms, and gives the points that it should get."""
    rng, expected = random.Random(0), {}
    for student in (f"student{turn:03}" for turn in range(students)):
        is_right = {name: rng.random() < 0.8 for name in EXERCISES}
        expected[student] = sum(is_right.values())
        answers = [  # no two notebooks are alike, so each is run
            f"me = {student!r}\ndef {name}({argument}): return {right if is_right[name] else wrong}"
            for name, (argument, _, right, wrong) in EXERCISES.items()
        ]
        ours = handouts.notebook(made, solutions=False)
        for cell, name, answer in zip(ours.cells[2:], EXERCISES, answers, strict=True):
            cell.source = f'{answer}\nlesson.check("{name}", {name})'
        cells = [nbformat.v4.new_code_cell(code) for code in [IMPORTS, *answers]]
        for form, book in [("ours", ours), ("otter", nbformat.v4.new_notebook(cells=cells))]:
            (folder / form).mkdir(exist_ok=True)
            nbformat.write(book, folder / form / f"{student}.ipynb")
    return expected


def write_otter_tests(made: Draft, folder: Path) -> None:
    folder.mkdir()
    for name in EXERCISES:
        full: Any = made.entries[name].full
        cases = list(zip(full.cases, full.results_of(full.expected), strict=True))
        (folder / f"{name}.py").write_text(OTTER_TEST.format(name=name, cases=cases), "utf-8")


def race(students: int = 150, rounds: int = 3) -> list[dict[str, Any]]:
    """The graders take turns. Otter takes minutes, and so has only one."""
    grade = [*VSM, "grade", "ours", "--assignment", "race.py", "--json", "-o", "out/grades.csv"]
    turns = [("confined", grade), ("--trust", [*grade, "--trust"])] * rounds
    if python := os.environ.get("VSM_PEER_PYTHON"):
        peer = Path(__file__).with_name("otter_peer.py")
        turns.append(("otter-grader", [python, "-P", str(peer), str(cores())]))
    times: dict[str, list[float]] = {}
    agreed: dict[str, int] = {}
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        tasks = [TASK.format(name, *parts) for name, parts in EXERCISES.items()]
        (folder / "race.py").write_text("".join([START, *tasks]), "utf-8")
        made = draft(folder / "race.py")
        expected = hand_in(made, folder, students)
        write_otter_tests(made, folder / "tests")
        for grader, command in turns:
            shutil.rmtree(folder / "out", ignore_errors=True)
            (folder / "out").mkdir()
            with (folder / "marks.json").open("w") as marks:
                run = partial(subprocess.run, command, cwd=folder, stdout=marks, check=True)
                times.setdefault(grader, []).append(seconds(run))
            rows = json.loads((folder / "marks.json").read_bytes())
            agreed[grader] = sum(row["points"] == expected[row["student"]] for row in rows)
    return [
        {
            "grader": grader,
            "submissions": students,
            "marks_as_expected": agreed[grader],
            "seconds": median(taken),
            "times_confined": median(taken) / median(times["confined"]),
        }
        for grader, taken in times.items()
    ]
