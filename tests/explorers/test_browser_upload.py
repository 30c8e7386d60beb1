"""Lesson 10 in a real JupyterLab: a spreadsheet goes up the websocket, and outlasts the server."""

import pytest
from browsing import expect, harness
from openpyxl import Workbook

from vsm_lessons import datasets
from vsm_lessons.course.sources import source
from vsm_lessons.explorers.own.choosing import MAX_UPLOAD

REWRITE = """async text => {
    const { content } = jupyterapp.shell.currentWidget;
    const place = content.widgets.findIndex(c => /^my_questions/.test(c.model.sharedModel.source));
    content.widgets[place].model.sharedModel.setSource(`my_questions = ${JSON.stringify(text)}`);
    content.activeCellIndex = place;
    await jupyterapp.commands.execute("notebook:run-cell");
}"""


def spreadsheet(path):
    """With a title, an empty row, and two columns of prose, so that the reader has to ask."""
    book, blurbs = Workbook(), datasets.catalogue()["blurb"]
    for row in [["Stock list"], [], ["id", "Front", "Back"]]:
        book.active.append(row)
    for (name, front), back in zip(blurbs.items(), blurbs[::-1], strict=True):
        book.active.append([name, front, back])
    book.save(path)
    return path


def start(browser, address):
    tab = harness.Tab(browser, address, source("10").notebook_name)
    tab.run_all()
    return tab, tab.page.locator(".vsm-corpus"), *tab.explorers()


def upload(tab, path, button="Upload files"):
    with tab.page.expect_file_chooser() as dialogue:
        tab.page.get_by_role("button", name=button + "…").click()
    dialogue.value.set_files(path)


def titled(tab, title):
    return tab.page.locator(".vsm-explorer", has=tab.page.locator(".vsm-title", has_text=title))


@pytest.mark.slow
def test_a_learner_uploads_a_spreadsheet_works_through_and_comes_back(tmp_path):
    folder, stock = tmp_path / "course", "stock.xlsx, 240 documents"
    with harness.serve(folder) as address, harness.chromium() as browser:
        tab, names, chooser, *boxes = start(browser, address)
        expect(names.filter(has_text="paragraphs")).to_have_count(len(boxes))

        upload(tab, spreadsheet(tmp_path / "stock.xlsx"))
        expect(chooser).to_contain_text("Set “Column” above. Nothing has changed.")
        expect(names.filter(has_text="paragraphs")).to_have_count(len(boxes))
        chooser.get_by_label("Column").select_option(label="Front")
        expect(chooser).to_contain_text("Read 240 documents: the column 'Front' of stock.xlsx")
        expect(names).to_have_count(0)
        expect(tab.page.locator(".vsm-explorer .js-plotly-plot")).to_have_count(0)

        for turn, box in enumerate(boxes, 1):
            box.get_by_role("button", name="Run").click()
            expect(names.filter(has_text=stock)).to_have_count(turn)
            expect(box).not_to_contain_text("The corpus has changed")
        expect(tab.page.locator(".vsm-caution").first).to_contain_text("Small for word vectors")
        assert all("None of these questions" in error for error in tab.errors())
        boxes[1].get_by_label("Query").fill("lorry")
        expect(boxes[1].locator("mark").first).to_contain_text("orr")

        tab.page.evaluate(REWRITE, ": small words\nthe a\nin on\nand with\nof for")
        exam = titled(tab, "Your analogies")
        expect(exam).to_contain_text("Your questions have changed")
        exam.get_by_role("button", name="Run").click()
        expect(exam).to_contain_text("Only 12 questions were answered")
        scores = exam.locator("table").text_content()
        boxes[-1].get_by_role("button", name="Save", exact=True).click()
        expect(boxes[-1]).to_contain_text("Saved in")

        (tmp_path / "long.txt").write_bytes(b"the sea. " * (2 * MAX_UPLOAD // 9))
        upload(tab, tmp_path / "long.txt")
        expect(chooser).to_contain_text("limit of 10 MB")
        expect(exam).to_contain_text("Only 12 questions were answered")
        tab.page.wait_for_function("!jupyterapp.shell.currentWidget.context.model.dirty")
        assert tab.script_errors == [] and tab.hosts == {"127.0.0.1"}
        tab.close()

    with harness.serve(folder) as address, harness.chromium() as browser:
        tab, names, chooser, *boxes = start(browser, address)
        expect(names.filter(has_text=stock)).to_have_count(len(boxes))
        expect(titled(tab, "Your analogies").locator("table")).to_have_text(scores)

        (tmp_path / "long.txt").write_bytes(b"the sea. " * ((MAX_UPLOAD - 1000) // 9))
        upload(tab, tmp_path / "long.txt")
        expect(chooser).to_contain_text("from long.txt")
        (tmp_path / "long.txt").write_bytes(b"another text of the same name")
        upload(tab, tmp_path / "long.txt", "Add files")
        expect(chooser).to_contain_text("Read 2 documents")
        chooser.get_by_label("To take out").select_option(label="long.txt")
        chooser.get_by_role("button", name="Take out").dblclick()
        expect(chooser).to_contain_text("Read 1 document: from long-2.txt")
        chooser.get_by_label("or give a path").fill("bookshop")
        tab.page.keyboard.press("Enter")
        expect(chooser).to_contain_text("the data set 'bookshop'")
        chooser.get_by_label("Open again").select_option(label="my-vectors/stock")
        expect(chooser).to_contain_text("Of your 12 questions they answered 12")
        expect(chooser).to_contain_text("the column 'Front' of stock.xlsx")
        assert tab.script_errors == [] and tab.hosts == {"127.0.0.1"}
        tab.close()
