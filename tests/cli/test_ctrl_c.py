"""Ctrl+C ends a command with status 130, no traceback, no process and no draft left."""

import os
import signal
import subprocess
import sys
import time

import nbformat
import psutil
import pytest

from vsm_lessons.course.editions import notebook
from vsm_lessons.course.sources import source


def family(process):
    return psutil.Process(process.pid).children(recursive=True)


def has_loaded(library):
    def seen(process):
        try:
            return any(
                library in region.path
                for child in family(process)
                for region in child.memory_maps()
            )
        except psutil.Error:
            return False

    return seen


@pytest.mark.skipif(sys.platform != "linux", reason="watches the libraries that a process loads")
@pytest.mark.parametrize(
    ("command", "is_time"),
    [
        ("export html -o site --lessons 07", family),
        ("export html -o site --lessons 07", has_loaded("pandas")),
        ("grade class -o grades.csv", has_loaded("numpy")),
    ],
    ids=["as a kernel starts", "within a lesson", "as the graders start"],
)
@pytest.mark.slow
def test_a_command_with_kernels(command, is_time, tmp_path):
    book = notebook(source("00"), "solutions")
    book.cells.append(nbformat.v4.new_code_cell("while True: pass"))
    (tmp_path / "class").mkdir()
    nbformat.write(book, tmp_path / "class" / "Ann.ipynb")
    program = [sys.executable, "-m", "vsm_lessons", *command.split()]
    with subprocess.Popen(
        program, cwd=tmp_path, stderr=subprocess.PIPE, start_new_session=True
    ) as process:
        while process.poll() is None and not is_time(process):
            time.sleep(0.01)
        children = family(process)
        os.killpg(process.pid, signal.SIGINT)  # as a terminal does
        printed = process.stderr.read().decode()
    assert (process.returncode, "Traceback" in printed) == (130, False), printed
    _, left = psutil.wait_procs(children, timeout=20)
    assert [child for child in left if child.status() != psutil.STATUS_ZOMBIE] == []
    assert not list(tmp_path.rglob(".draft-*"))


PRESS_IT = """
import ctypes, signal, sys, time, vsm_lessons.cli
from vsm_lessons.__main__ import program

def press():
    signal.raise_signal(signal.SIGINT)

def in_an_import():
    try:
        press()
    except KeyboardInterrupt:
        raise ImportError("initialization failed") from None

def in_a_callback():
    ctypes.CFUNCTYPE(None)(press)()
    for _ in range(6000):
        time.sleep(0.01)

vsm_lessons.cli.main = globals()[sys.argv[1]]
sys.exit(program())
"""


@pytest.mark.parametrize("place", ["press", "in_an_import", "in_a_callback"])
def test_wherever_it_lands(place):
    ended = subprocess.run([sys.executable, "-c", PRESS_IT, place], capture_output=True)
    assert (ended.returncode, ended.stderr) == (130, b"")
