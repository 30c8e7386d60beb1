"""A sentence that is typed key by key, straight after the cell's instruction, lands in the cell."""

import os
import sys

import nbformat
import pytest
from browsing import expect, harness

from vsm_lessons.course.editions import notebook
from vsm_lessons.course.sources import HOW_TO_ANSWER, source, tags_of
from vsm_lessons.files.sources import on_disk
from vsm_lessons.grading.notebooks import read_notebook

pytestmark = pytest.mark.slow
SENTENCE = "It's odd: a boat is rare in 1 mixed shop."  # as shortcuts, it adds and deletes cells
COLAB = os.environ.get("VSM_COLAB_PYTHON")
CLASSIC = [COLAB, "-c", "import sys, notebook.notebookapp as app; app.main(sys.argv[1:-1])"]
CLASSIC += ["--allow-root", "--ip=127.0.0.1"]  # and less the last option, which is JupyterLab's
PLAIN = [sys.executable, "-m", "jupyterlab", "--allow-root"]
no_colab = pytest.mark.skipif(not COLAB, reason="VSM_COLAB_PYTHON is not set")


@pytest.mark.parametrize(
    ("command", "route", "keys"),
    [
        pytest.param(PLAIN, "/lab/tree", ["Enter"], id="plain JupyterLab"),
        pytest.param(CLASSIC, "/notebooks", ["Enter"], id="Notebook 6", marks=no_colab),
        pytest.param(harness.VSM_LAB, "/lab/tree", [], id="ours, as 0.2.0 said: with no Enter"),
    ],
)
def test_the_grader_finds_what_was_typed(tmp_path, command, route, keys):
    book, path = notebook(source("01"), "learner"), tmp_path / "course" / "mine.ipynb"
    place = next(n for n, cell in enumerate(book.cells) if "written" in tags_of(cell))
    book.cells = book.cells[place - 1 : place + 2]
    path.parent.mkdir()
    nbformat.write(book, path)
    with harness.serve(path.parent, command) as address, harness.chromium() as browser:
        page = browser.new_page()
        page.goto(address)
        page.goto("/".join(address.split("/")[:3]) + f"{route}/{path.name}")
        page.locator("em", has_text=HOW_TO_ANSWER).dblclick()
        for key in keys:
            page.keyboard.press(key)
        page.keyboard.type(SENTENCE)
        expect(page.locator(".cm-line, .CodeMirror-line", has_text=SENTENCE)).to_be_visible()
        with page.expect_response(
            lambda reply: reply.request.method == "PUT" and "/api/contents/" in reply.url
        ):
            page.keyboard.press("ControlOrMeta+s")
    assert len(nbformat.read(path, 4).cells) == len(book.cells)
    assert read_notebook(on_disk(path)).answers["explain"].text == SENTENCE
