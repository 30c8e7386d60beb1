"""Decks, presented in a real JupyterLab, in headless Chromium."""

import re
import shutil
from pathlib import Path

import nbformat
import pytest
from browsing import expect, harness
from nbformat.v4 import new_code_cell, new_markdown_cell

from vsm_lessons.course import editions
from vsm_lessons.course.sources import source
from vsm_lessons.publishing.slides import deck

pytestmark = pytest.mark.slow

CELLS = """jupyterapp.shell.currentWidget.model.toJSON().cells.map(
    cell => [cell.cell_type, cell.source, cell.outputs])"""
EXPLORER = """
from vsm_lessons.explorers import controls, frame

frame.Explorer(
    "Every kind of key",
    lambda **values: [f"{values} solved: {bool(lesson.yours('count_words'))}"],
    n=controls.slider("Slider", 1, 0, 9),
    letter=controls.choice("List", "abc"),
    on=controls.switch("Switch"),
    word=controls.word("Word", "sea"),
)"""
KEYS = [  # a control, a key, and what the explorer then shows
    (".noUi-handle", "ArrowRight", "'n': 2"),
    ("select", "ArrowDown", "'letter': 'b'"),
    ("input[type=checkbox]", "Space", "'on': True"),
    ("input[type=text]", "n", re.compile("'word': '(nsea|sean)'")),
]
QUESTION, EXERCISE, EXPLORE, LAST = 2, 3, 4, 5


def small_deck():
    """Lesson 00's set-up, a question and an exercise, and then cells of our own."""
    book = editions.notebook(source("00"), "slides")
    set_up, question, exercise = (
        next(cell.source for cell in book.cells if call in cell.source)
        for call in ["Lesson(", "lesson.ask(", "lesson.check("]
    )
    cells = [new_markdown_cell("# Title"), new_code_cell(set_up)]
    for title, code, tags in [
        ("Predict", question, []),
        ("Solve", exercise, ["exercise"]),
        ("Explore", EXPLORER, []),
        ("Last", "print('Trained:', trained)", []),
    ]:
        cells.append(new_markdown_cell(f"## {title}", metadata={"tags": ["slide"]}))
        cells.append(new_markdown_cell(f"Say {title.lower()}, and $x^2$."))
        cells.append(new_code_cell(code, metadata={"tags": ["shown", *tags]}))
    cells.insert(-3, new_code_cell("trained = open('trained', 'w').write('yes')"))
    book.cells = deck(cells)
    return book


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    folder = tmp_path_factory.mktemp("presenting") / "slides"
    folder.mkdir()
    nbformat.write(small_deck(), folder / "deck.ipynb")
    shutil.copy(Path(__file__).with_name("decks") / "00_from_0.1.0.ipynb", folder / "old.ipynb")
    with harness.serve(folder) as address, harness.chromium() as browser:
        tab = harness.Tab(browser, address, "deck.ipynb")
        yield tab, folder
        assert tab.hosts == {"127.0.0.1"}
        tab.close()


@pytest.fixture
def tab(room):
    """The small deck, with its title selected. No test may change a cell of it."""
    tab = room[0]
    tab.open("deck.ipynb")
    tab.page.evaluate("jupyterapp.shell.currentWidget.content.activeCellIndex = 0")
    before = tab.page.evaluate(CELLS)
    yield tab
    if tab.page.locator(".vsm-deck").count():
        tab.page.locator(".vsm-bar [name=stop]").click()
    tab.open("deck.ipynb")
    assert tab.page.evaluate(CELLS) == before
    assert tab.errors() == []


def solve(show, between=lambda: None):
    """Type the exercise's answer, key by key."""
    show.go(EXERCISE).locator(".cm-line", has_text="your code here").click()
    between()
    show.page.keyboard.press("End")
    show.page.keyboard.press("Shift+Home")
    show.page.keyboard.type("return len(text")
    show.page.keyboard.press("Shift+Tab")  # from habit, for help
    show.page.keyboard.type(".split())")


@pytest.mark.parametrize("run", ["ControlOrMeta+Enter", "Shift+Enter"])
def test_typing_after_a_save_stays_in_the_exercise(tab, run):
    def save():
        tab.page.keyboard.press("ControlOrMeta+s")
        tab.command("docmanager:save")
        tab.page.evaluate("jupyterapp.shell.currentWidget.context.save()")  # as autosave does

    show = tab.present()
    expect(show.go(EXERCISE)).to_contain_text("Not tried yet")  # so, nor by the test before
    solve(show, save)
    tab.page.keyboard.press(run)
    expect(show.slide.locator(".vsm-right")).to_contain_text("Right.")
    assert (show.number, show.slide.locator("summary").count()) == (EXERCISE, 0)
    tab.page.keyboard.press("PageDown")
    expect(show.slide).to_contain_text("solved: True")


def test_keys_turn_the_slides_after_any_click_and_do_nothing_else(tab):
    show, page = tab.present(), tab.page
    for x, y in [(1200, 40), (2, 2), (300, 760)]:
        for key, number in [("ArrowRight", 2), ("PageDown", 3), ("ArrowLeft", 2), ("PageUp", 1)]:
            show.drawn()
            page.mouse.click(x, y)
            page.keyboard.press(key)
            assert show.number == number
    page.keyboard.type("ddxabmrz00")
    page.evaluate("document.activeElement.blur()")
    page.keyboard.type("ddxabmrz00")
    assert page.locator(".jp-Dialog").count() == 0
    page.mouse.click(1200, 40)
    page.keyboard.press("Escape")
    expect(page.locator(".vsm-deck")).to_have_count(0)


def test_controls_keep_their_keys_and_later_code_waits(tab, room):
    trained = room[1] / "trained"
    trained.unlink(missing_ok=True)
    show, press = tab.present(), tab.page.keyboard.press
    slide = show.go(EXPLORE)
    for control, key, value in KEYS:
        slide.locator(control).press(key)
        expect(slide.locator(".vsm-view")).to_contain_text(value)
    assert (show.number, trained.exists()) == (EXPLORE, False)
    press("Escape")
    press("ArrowRight")
    assert show.drawn().inner_text().split() == ["Last", "Trained:", "3"]
    press("ArrowLeft")
    expect(slide).to_contain_text("'n': 2")


@pytest.mark.parametrize("size", [(1920, 1080), (1024, 768), (1366, 768)])
def test_the_stage_fits_the_screen(tab, size):
    tab.present()
    tab.page.set_viewport_size(dict(zip(["width", "height"], size, strict=True)))
    tab.page.wait_for_function("""() => {
        const stage = document.querySelector('.vsm-stage');
        const { top, left, width, height } = stage.getBoundingClientRect();
        return Math.abs(Math.min(top, left)) < 1 && Math.abs(width / height - 16 / 9) < 0.01;
    }""")


def test_a_question_is_clear_at_each_press_of_present(tab):
    slide = tab.present().go(QUESTION)
    slide.locator("input").first.click()
    slide.locator("button", has_text="Check").click()
    slide.locator(".vsm-verdict").wait_for()
    tab.page.locator(".vsm-bar [name=stop]").click()
    show = tab.present()
    assert show.drawn().locator(".vsm-verdict, input:checked").count() == 0
    assert (show.number, show.slide.locator("input").count() > 1) == (QUESTION, True)


def test_notes_follow_in_their_own_window_and_a_reload_comes_back(tab):
    show = tab.present()
    with tab.page.expect_popup() as popup:
        tab.page.keyboard.press("n")
    notes = popup.value
    expect(notes.locator("footer")).to_have_text("Next: Predict")
    notes.keyboard.press("PageDown")
    expect(notes.locator("main")).to_contain_text("Say predict")
    assert notes.locator("main math msup").count() == 1
    assert (show.number, "Say" in show.drawn().inner_text()) == (QUESTION, False)

    solve(show)
    show.go(EXPLORE)
    tab.reload()
    expect(show.slide).to_contain_text("solved: True")
    notes.keyboard.press("ArrowLeft")
    expect(notes.locator("header")).to_have_text(f"{EXERCISE} / {LAST} · Solve")


def test_an_endless_loop_and_a_dead_kernel_are_got_over(tab):
    show, keyboard = tab.present(), tab.page.keyboard

    def run(code):
        show.slide.locator(".cm-content").click()
        keyboard.press("ControlOrMeta+a")
        keyboard.insert_text(code)
        keyboard.press("ControlOrMeta+Enter")

    show.go(EXERCISE)
    run("while print('begun', flush=True) or True: __import__('time').sleep(1)")
    expect(show.slide.locator(".jp-OutputArea")).to_contain_text("begun")
    tab.page.get_by_role("button", name="Interrupt", exact=True).click()
    expect(show.slide).to_contain_text("KeyboardInterrupt")
    expect(show.status).to_contain_text("Interrupted.")
    run("__import__('os')._exit(1)")
    tab.page.locator(".jp-Dialog .jp-mod-accept").click()
    expect(show.status).to_contain_text("Python was restarted")
    run("lesson.check('count_words', lambda text: len(text.split()))")
    expect(show.slide.locator(".vsm-right")).to_be_visible()
    keyboard.press("PageDown")
    expect(show.slide).to_contain_text("solved: True")


def test_a_deck_of_the_first_release_is_presented_to_its_end(tab):
    tab.open("old.ipynb")
    show, seen = tab.present(), ""
    for _ in range(100):
        seen += show.drawn().inner_text()
        assert (tab.errors(), show.status.inner_text()) == ([], "")
        if "A search box has to turn text" in seen:
            break
        tab.page.keyboard.press("PageDown")
    assert show.number == show.count > 10
    assert "Check my prediction" in seen and "Not tried yet" in seen
