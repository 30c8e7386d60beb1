"""A build finds the solved exercises above it, whatever became of the execution counts."""

import shutil
from pathlib import Path

import nbformat
import pytest
from browsing import expect, harness
from nbformat.v4 import new_code_cell

from vsm_lessons.course.editions import notebook
from vsm_lessons.course.sources import source
from vsm_lessons.course.updating import outdated

pytestmark = pytest.mark.slow
RELEASED = Path(__file__).parents[1] / "released" / "0.2.0" / "course"
LESSON = source("02")
NOTEBOOK = "jupyterapp.shell.currentWidget"
COUNTS = f"[...{NOTEBOOK}.model.cells].map(cell => cell.executionCount ?? 0)"


def place_of(book, text):
    return next(place for place, cell in enumerate(book.cells) if text in cell.source)


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("solved") / "course"
    with harness.serve(folder) as address, harness.chromium() as browser:
        yield folder, lambda name: harness.Tab(browser, address, name)


def build(tab):
    return tab.answer("bm25", LESSON.solutions["bm25"])


def test_after_an_error_under_run_all_and_after_clearing_and_a_restart(course):
    folder, open_tab = course
    book = notebook(LESSON, "learner")
    for name, code in LESSON.solutions.items():
        check = f'lesson.check("{name}", {name})'
        book.cells[place_of(book, check)].source = f"{code}\nmy_helper\n{check}"
    own = place_of(book, "lesson.check(")
    del book.cells[place_of(book, 'check("bm25"') + 1 :]
    book.cells[own:own] = [new_code_cell("my_helper = 1"), new_code_cell("pass")]
    nbformat.write(book, folder / "mine.ipynb")
    tab = open_tab("mine.ipynb")
    page, edit = (
        tab.page,
        f"code => {NOTEBOOK}.model.cells.get({own + 1}).sharedModel.source = code",
    )
    tab.run_all()
    expect(page.locator(".vsm-verdict").last).to_contain_text("Right")

    before = page.evaluate(COUNTS)
    page.evaluate(edit, "typo")
    tab.run_all()
    expect(page.locator(".jp-InputPrompt", has_text="*")).to_have_count(0)
    ran = [place for place, count in enumerate(page.evaluate(COUNTS)) if count > max(before)]
    assert ran[-1] == own + 1 and len(tab.errors()) == 1
    expect(build(tab)).to_contain_text("Right")

    page.evaluate(edit, "open('never run', 'w')")
    tab.command("notebook:clear-all-cell-outputs")
    tab.command("docmanager:save")
    page.evaluate(f"{NOTEBOOK}.sessionContext.restartKernel()")
    tab.reload()
    expect(page.get_by_role("button", name="Continue where I stopped")).to_be_visible()
    expect(build(tab)).to_contain_text("Right")
    assert tab.errors() == [] and not (folder / "never run").exists()
    expect(page.locator(".vsm-continue")).to_be_hidden()
    tab.close()


def test_a_cleared_notebook_of_0_2_0_is_updated_from_the_banner_before_any_cell_runs(course):
    folder, open_tab = course
    shutil.copyfile(RELEASED / LESSON.notebook_name, folder / "old.ipynb")
    shutil.copytree(RELEASED / "progress", folder / "progress", dirs_exist_ok=True)
    tab = open_tab("old.ipynb")
    banner = tab.page.locator(".vsm-continue")
    update = banner.get_by_role("button", name="Update my lessons")
    expect(update).to_be_in_viewport()
    assert not any(tab.page.evaluate(COUNTS)) and tab.barriers() == []
    update.dblclick()
    expect(tab.page.locator(".jp-Notebook p", has_text="Continue if shown")).to_have_count(1)
    expect(update).to_be_hidden()
    assert outdated(folder) == {} and len(list((folder / "earlier").iterdir())) == 1
    expect(build(tab)).to_contain_text("Right")
    assert tab.errors() == []
    tab.close()
