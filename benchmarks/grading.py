"""Two mock classes, with every grade known beforehand.

Each of 30 students hands in every lesson, in a zip as Canvas exports it. An answer is the solution,
a known mistake or the blank, at random. Three notebooks also loop, kill the kernel or are cut off.

The other class is of 150, for a race with otter-grader: see `grading_race`.
"""

import csv
import json
import random
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from benchmarks.grading_race import VSM, race
from benchmarks.timing import seconds
from vsm_lessons.course.sources import Source, sources
from vsm_lessons.exercises import exercises_of
from vsm_lessons.support.work import cores

STUDENTS = 30
MISHAPS = {0: "while True: pass", 1: "import os; os._exit(1)"}


def work_through(
    handout: Path, source: Source, rng: random.Random, extra: str
) -> tuple[str, dict[str, str]]:
    """A notebook as one student hands it in, and the status that each exercise should get."""
    notebook = json.loads((handout / source.notebook_name).read_bytes())
    cells = [cell for cell in notebook["cells"] if "exercise" in cell["metadata"].get("tags", [])]
    statuses: dict[str, str] = {}
    for cell, (name, solution) in zip(cells, source.solutions.items(), strict=True):
        (statuses[name],) = rng.choices(["right", "wrong", "untried"], [7, 2, 1])
        parts = getattr(exercises_of(source.number)[name], "uses", ())
        if any(statuses[part] != "right" for part in parts):  # a build would fail with its part
            statuses[name] = "untried"
        slip = rng.randrange(len(exercises_of(source.number)[name].mistakes))
        mistake = (
            "from vsm_lessons.exercises import exercises_of\n"
            f"{name} = exercises_of({source.number!r})[{name!r}].mistakes[{slip}].example"
        )
        if statuses[name] != "untried":
            code = solution if statuses[name] == "right" else mistake
            cell["source"] = f'{code}\n\nlesson.check("{name}", {name})'
    notebook["cells"].insert(2, {"cell_type": "code", "metadata": {}, "source": extra})
    return json.dumps(notebook), statuses


def hand_in(handout: Path, export: Path) -> dict[tuple[str, str, str], str]:
    rng = random.Random(0)
    expected: dict[tuple[str, str, str], str] = {}
    with ZipFile(export, "w", ZIP_DEFLATED) as archive:
        for turn in range(STUDENTS):
            student = f"student{turn:02}"
            for source in sources():
                mishap = source.number == "01"
                # No two notebooks are alike, so each gets a kernel.
                extra = f"me = {student!r}\n" + (MISHAPS.get(turn, "") if mishap else "")
                text, statuses = work_through(handout, source, rng, extra)
                if mishap and turn == 2:
                    text, statuses = text[:100], dict.fromkeys(statuses, "unreadable")
                upload = f"{100 + turn}_{100 + turn}{source.number}"
                archive.writestr(f"{student}_{upload}_{source.notebook_name}", text)
                expected |= {(student, source.number, name): s for name, s in statuses.items()}
    return expected


def run(keep: Path | None = None) -> dict[str, Any]:
    with TemporaryDirectory() as scratch:
        folder = keep or Path(scratch)
        export, grades = folder / "submissions.zip", folder / "grades.csv"
        subprocess.run([*VSM, "export", "learner", "-o", folder / "handout"], check=True)
        expected = hand_in(folder / "handout", export)
        command = [*VSM, "grade", str(export), "-o", str(grades)]
        taken = seconds(lambda: subprocess.run(command, check=True, stdout=subprocess.DEVNULL))
        with grades.open(encoding="utf-8-sig", newline="") as file:
            rows = list(csv.DictReader(file))
    got = {(row["student"], row["lesson"], row["exercise"]): row["status"] for row in rows}
    return {
        "students": STUDENTS,
        "notebooks": STUDENTS * len(sources()),
        "cores": cores(),
        "rows": len(rows),
        "rows_as_expected": sum(got.get(key) == status for key, status in expected.items()),
        "seconds": round(taken, 1),
        "race": race(),
    }
