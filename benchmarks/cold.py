"""Standalone lessons as Colab meets them: installed on its packages, with nothing compiled.

VSM_COLAB_PYTHON names a Python 3.13. A new environment is made from it, with requirements-colab.txt
and nothing else, which is not timed. Linux only. `python -m benchmarks.cold 01 02` measures just
those lessons.
"""

import json
import os
import re
import resource
import subprocess
import sys
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from nbclient import NotebookClient
from nbformat import NotebookNode, from_dict

from benchmarks.lessons import solved
from vsm_lessons.course.editions import chosen
from vsm_lessons.course.sources import Source
from vsm_lessons.course.standalone import standalone_lesson
from vsm_lessons.errors import InputError

BUDGETS = {"install_seconds": 30, "lesson_seconds": 60}
_ROOT = Path(__file__).parents[1]


def colabs_packages(folder: Path) -> Path:
    """The Python of a new environment that has them."""
    if not (base := os.environ.get("VSM_COLAB_PYTHON")):
        raise InputError("Set VSM_COLAB_PYTHON to a Python 3.13.")
    python = folder / "bin" / "python"
    subprocess.run([base, "-m", "venv", folder], check=True)
    _pip(python, "install", "--quiet", "--requirement", str(_ROOT / "requirements-colab.txt"))
    return python


def in_empty_folder(book: NotebookNode, python: Path) -> dict[str, Any]:
    """Run a notebook, kernel start included, with no cache of numba's or pip's and no models."""
    with TemporaryDirectory() as scratch:
        (kernel := Path(scratch, "kernels", "python3")).mkdir(parents=True)
        command = [str(python), "-m", "ipykernel_launcher", "-f", "{connection_file}"]
        (kernel / "kernel.json").write_text(json.dumps({"argv": command}))
        (folder := Path(scratch, "empty")).mkdir()
        caches = ["NUMBA_CACHE_DIR", "XDG_CACHE_HOME", "VSM_DATA", "VSM_MODELS", "HF_HOME"]
        environment = os.environ | {name: f"{scratch}/{name}" for name in caches}
        environment.pop("PYTHONPATH", None)

        starts: list[tuple[float, str]] = []
        client = NotebookClient(book, timeout=600)
        client.km = client.create_kernel_manager()
        client.km.kernel_spec_manager = KernelSpecManager(kernel_dirs=[str(kernel.parent)])
        client.on_cell_execute = lambda cell, **_: starts.append((perf_counter(), cell.source))
        client.on_notebook_complete = lambda **_: starts.append((perf_counter(), ""))
        start, busy = perf_counter(), _processor_seconds()
        client.execute(cwd=str(folder), env=environment)
    seconds, code = max((end - time, code) for (time, code), (end, _) in pairwise(starts))
    return {
        "seconds": starts[-1][0] - start,
        "processor_seconds": _processor_seconds() - busy,
        "slowest_cell_seconds": seconds,
        "slowest_cell": re.sub(r"(?m)^(from|import) .*", "", code).strip()[:50],
    }


def measure(lessons: list[Source]) -> dict[str, Any]:
    """The source is a zip of the last commit, like GitHub's. Its download is not in the time."""
    with TemporaryDirectory() as scratch:
        python, source = colabs_packages(Path(scratch, "colab")), f"{scratch}/course.zip"
        archive = ["git", "archive", "--prefix=course/", "--output", source, "HEAD"]
        subprocess.run(archive, cwd=_ROOT, check=True)
        books = [from_dict(standalone_lesson(solved(lesson), source)) for lesson in lessons]

        before = _pip(python, "freeze")
        install = in_empty_folder(from_dict({**books[0], "cells": books[0].cells[:1]}), python)
        after = _pip(python, "freeze")
        rows = [
            {"lesson": lesson.number, **in_empty_folder(book, python)}
            for lesson, book in zip(lessons, books, strict=True)
        ]
    over = ["install"] * (install["seconds"] > BUDGETS["install_seconds"])
    over += [row["lesson"] for row in rows if row["seconds"] > BUDGETS["lesson_seconds"]]
    return {
        "budgets": BUDGETS,
        "install_seconds": install["seconds"],
        "install_processor_seconds": install["processor_seconds"],
        "packages_added": len(after - before),
        "packages_replaced": ", ".join(sorted(before - after)),
        "runs": rows,
        "over_budget": ", ".join(over),
    }


def _pip(python: Path, *arguments: str) -> set[str]:
    return set(subprocess.check_output([python, "-m", "pip", *arguments], text=True).splitlines())


def _processor_seconds() -> float:
    """Of all the processes that were started from this one, and have ended."""
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def run() -> dict[str, Any]:
    return measure(chosen([]))


if __name__ == "__main__":
    print(json.dumps(measure(chosen(sys.argv[1:])), indent=2))
