"""`vsm grade --assignment`, from the student's folder to the file that Canvas imports."""

import json
import shutil

import jupytext
import pytest

from tests.grading.classes import feedback, in_excel, rows
from vsm_lessons.cli import main
from vsm_lessons.grading.written import Answer

RIGHT = "def hapaxes(terms): return sorted(t for t in terms if terms.count(t) == 1)"


@pytest.mark.slow
def test_an_assignment_is_marked_overridden_and_revalued(tmp_path, monkeypatch, capsys):
    def grade(*more):
        capsys.readouterr()
        status = main(["grade", "in", "-o", "g.csv", "--json", "--timeout", "600", *more])
        printed, said = capsys.readouterr()
        return [tuple(row.values()) for row in json.loads(printed)] if status == 0 else said

    monkeypatch.chdir(tmp_path)
    assert main(["assignment", "new", "hw1.py"]) == 0
    assert main(["assignment", "build", "hw1.py", "-o", "hw1"]) == 0
    source, folder = tmp_path / "hw1.py", tmp_path / "in"
    handout = tmp_path / "hw1/student/hw1.ipynb"
    book = json.loads(handout.read_bytes())
    book["cells"].append({"cell_type": "code", "metadata": {}, "source": RIGHT})
    (cell,) = [cell for cell in book["cells"] if "written" in cell["metadata"].get("tags", [])]
    cell["source"] = "It is in one document."
    folder.mkdir()
    (folder / "ngann_101_9001_hw1.ipynb").write_text(json.dumps(book), encoding="utf-8")
    shutil.copy(handout, folder / "leebo_102_9002_hw1.ipynb")
    jupytext.write(jupytext.read(source), folder / "hw1-source.ipynb")

    assert "--assignment FILE" in grade()
    assert "Leave them out" in grade("--assignment", "hw1.py", "--lesson", "01")
    assert grade("--assignment", "hw1.py") == [("leebo", 0, 6, 0), ("ngann", 3, 6, 1)]

    entry = {"student": "ngann", "lesson": "hw1", "question": "why_useless", "points": "1.5"}
    entry |= {"feedback": "And so?", "seen": Answer("", cell["source"]).fingerprint, "entered": 1}
    (tmp_path / "g-marks.json").write_text(json.dumps({"format": 1, "marks": [entry]}), "utf-8")
    in_excel(tmp_path, "leebo", "hapaxes", points="2")
    # New points reach the automatic marks, and leave the instructor's own. So does a slip in maths.
    text = source.read_text("utf-8").replace("points=3", "points=4")
    source.write_text(text.replace("**Explain.**", r"**Explain** $\nosuch$."), "utf-8")
    for _ in range(2):
        assert grade("--assignment", "hw1.py") == [("leebo", 2, 7), ("ngann", 5.5, 7)]
    assert "And so?" in feedback(tmp_path, "ngann")
    scores = [(row["ID"], row["Rare words"]) for row in rows(tmp_path / "g-canvas.csv")]
    assert scores == [("", "7"), ("102", "28.5714%"), ("101", "78.5714%")]
