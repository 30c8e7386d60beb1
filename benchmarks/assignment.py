"""The example assignment, built and then graded for a mock class whose marks are known."""

import csv
import json
import random
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.grading import STUDENTS, VSM
from benchmarks.timing import seconds
from vsm_lessons.support.work import cores

ANSWERS = {  # what `hapaxes` returns, and the points that it should get
    "sorted(t for t in terms if terms.count(t) == 1)": 3,
    "sorted(t for t in terms[:9] if terms.count(t) == 1)": 1,
    "sorted(set(terms))": 0,
}


def run() -> dict[str, Any]:
    with TemporaryDirectory() as scratch:
        folder, rng, expected = Path(scratch), random.Random(0), {}

        def vsm(command: str) -> float:
            return seconds(
                lambda: subprocess.run(
                    [*VSM, *command.split()], cwd=folder, check=True, capture_output=True
                )
            )

        vsm("assignment new hw1.py")
        building = vsm("assignment build hw1.py -o hw1")
        (folder / "class").mkdir()
        for student in (f"student{turn:02}" for turn in range(STUDENTS)):
            answer, expected[student] = rng.choice(list(ANSWERS.items()))
            book = json.loads((folder / "hw1" / "student" / "hw1.ipynb").read_bytes())
            cell = next(cell for cell in book["cells"] if "def hapaxes" in cell["source"][0])
            # No two notebooks are alike, so each gets its kernels.
            cell["source"] = f"me = {student!r}\ndef hapaxes(terms):\n    return {answer}"
            (folder / "class" / f"{student}.ipynb").write_text(json.dumps(book), encoding="utf-8")
        grading = vsm("grade class --assignment hw1.py -o grades.csv")
        with (folder / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
            rows = [row for row in csv.DictReader(file) if row["exercise"] == "hapaxes"]
    return {
        "students": STUDENTS,
        "cores": cores(),
        "marks_as_expected": sum(float(row["points"]) == expected[row["student"]] for row in rows),
        "build_seconds": round(building, 1),
        "grade_seconds": round(grading, 1),
    }
