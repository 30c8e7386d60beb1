"""The course on the versions of Python and of the packages that Google Colab has."""

import os
import subprocess
import tomllib
from pathlib import Path

import nbformat
import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.course.test_notebooks import MOVE_THE_EXPLORERS
from vsm_lessons.course.editions import notebook
from vsm_lessons.course.progress import Progress
from vsm_lessons.course.sources import sources
from vsm_lessons.exercises import exercises_of

ROOT = Path(__file__).parents[1]


def versions(text):
    pins = (line.split("==") for line in text.splitlines() if "==" in line)
    return {canonicalize_name(name): version for name, version in pins}


COLAB = versions((ROOT / "requirements-colab.txt").read_text(encoding="utf-8"))


@pytest.fixture
def python():
    return os.environ.get("VSM_COLAB_PYTHON") or pytest.skip("needs VSM_COLAB_PYTHON: see .ci/run")


def test_no_floor_is_above_colabs_version():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    wanted = {canonicalize_name(r.name): r for r in map(Requirement, project["dependencies"])}
    shared = wanted.keys() & COLAB.keys()
    assert "numpy" in shared
    assert [name for name in shared if COLAB[name] not in wanted[name].specifier] == []


def test_installing_the_course_replaced_none_of_colabs_packages(python):
    listing = [python, "-m", "pip", "list", "--format=freeze"]
    installed = versions(subprocess.check_output(listing, text=True))
    assert {name: installed.get(name) for name in COLAB} == COLAB


@pytest.mark.parametrize(("arguments", "status"), [(["--top", "0"], 2), (["--where", "a=b"], 1)])
def test_a_mistake_in_a_command_gets_one_line_there(arguments, status, python):
    command = [python, "-m", "vsm_lessons", "search", "bookshop", "sea", *arguments]
    result = subprocess.run(command, capture_output=True, text=True)
    assert (result.returncode, len(result.stderr.splitlines())) == (status, 1)


@pytest.mark.slow
@pytest.mark.parametrize("source", sources(), ids=lambda source: source.number)
def test_a_solved_lesson_runs_there_with_no_warning(source, python, tmp_path):
    book, path = notebook(source, "solutions"), tmp_path / source.notebook_name
    book.cells.append(nbformat.v4.new_code_cell(MOVE_THE_EXPLORERS))
    nbformat.write(book, path)
    programs = Path(python).parent
    environment = {
        "PATH": f"{programs}{os.pathsep}{os.defpath}",
        "VSM_DATA": str(tmp_path / "none"),
    }
    result = subprocess.run(
        [programs / "jupyter-execute", "--inplace", path],
        cwd=tmp_path,
        env=os.environ | environment,
        capture_output=True,
        encoding="utf-8",
    )
    assert result.returncode == 0, result.stderr[-4000:]
    outputs = [out for cell in nbformat.read(path, 4).cells for out in cell.get("outputs", [])]
    assert [out.text for out in outputs if "Warning" in out.get("text", "")] == []
    assert Progress(tmp_path).items(source.number, "solved") == set(exercises_of(source.number))
