"""The example assignment, from `new` to a student's download."""

import zipfile

import pytest

from tests.browsing import expect, harness, paper_of
from vsm_lessons.cli import main

DEFINES = "def hapaxes(terms):\n    return "


@pytest.mark.slow
def test_a_student_works_the_example(tmp_path):
    source, folder = tmp_path / "hw1.py", tmp_path / "hw1" / "student"
    assert main(["assignment", "new", str(source)]) == 0
    assert main(["assignment", "build", str(source), "-o", str(folder.parent)]) == 0
    with harness.chromium() as browser, harness.serve(folder) as address:
        tab = harness.Tab(browser, address)
        tab.run_all()
        assert (tab.errors(), len(tab.explorers())) == ([], 1)
        assert paper_of(tab.page.locator(".jp-RenderedMarkdown img")) == "light"
        for code, said in [
            ("terms[:1]", "differs from the expected"),
            ("sorted(set(terms))", "Keep only those that occur once"),
            ("sorted(t for t in terms if terms.count(t) == 1)", "Right"),
        ]:
            expect(tab.answer("hapaxes", DEFINES + code)).to_contain_text(said)
        tab.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        tab.page.get_by_role("button", name="Continue where I stopped").click()
        expect(tab.page.locator(".vsm-continue")).to_be_hidden()
        with tab.page.expect_download() as download:
            tab.page.locator(".vsm-transfer button").click()
        download.value.save_as(tmp_path / "Ann.zip")
        assert tab.errors() == []
    assert [path.name for path in folder.glob("*.ipynb")] == ["hw1.ipynb"]
    with zipfile.ZipFile(tmp_path / "Ann.zip") as work:
        assert "progress/hw1.hapaxes.solved" in work.namelist()
        assert b"terms.count(t)" in work.read("hw1.ipynb")
