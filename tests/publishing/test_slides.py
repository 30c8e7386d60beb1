"""How a deck is made from cells, and the rules that each lesson's slides keep."""

import re

import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbformat.v4 import new_code_cell, new_markdown_cell

from vsm_lessons.course.editions import notebook
from vsm_lessons.course.sources import sources
from vsm_lessons.publishing.slides import IMAGE, MOST_WORDS, as_deck, count_words, deck, slides

MOST_IN_A_SITTING = 25


@pytest.fixture(scope="module", params=sources(), ids=lambda source: source.number)
def lesson(request):
    return request.param, slides(request.param.cells_and_slides())


def text(source, *tags):
    return new_markdown_cell(source, metadata={"tags": list(tags)})


def code(source, *tags):
    return new_code_cell(source, metadata={"tags": list(tags)})


def parts(cells):
    return [(cell.metadata["slideshow"]["slide_type"], cell.source) for cell in deck(cells)]


def test_a_slide_has_a_heading_few_words_and_notes(lesson):
    for slide in lesson[1]:
        assert slide.text.startswith("#"), slide.text
        assert count_words(slide.text) <= MOST_WORDS, slide.text
        assert slide.notes, slide.text


def test_the_notes_of_an_exercise_hold_its_task(lesson):
    for slide in lesson[1]:
        if number := re.match(r"## (Exercise \d+)", slide.text):
            assert f"**{number[1]}" in "".join(slide.notes), slide.text


def test_a_slide_shows_one_thing(lesson):
    for slide in lesson[1]:
        images = IMAGE.findall(slide.text)
        tables = re.findall(r"^\|[-:| ]+\|$", slide.text, re.MULTILINE)
        assert len(images) + len(tables) + len(slide.shown) <= 1, slide.text
        assert all(words for words, _ in images), f"No alternative text: {slide.text}"


def test_a_sitting_has_few_slides(lesson):
    later = [re.search(r"(?m)^## Second sitting", "\n".join(s.notes)) for s in lesson[1]]
    first = next((place for place, found in enumerate(later) if found), len(later))
    assert max(first, len(later) - first) <= MOST_IN_A_SITTING


def test_no_slide_gives_an_answer_away(lesson):
    source, found = lesson
    for cell in (cell for slide in found for cell in slide.shown):
        assert cell.cell_type == "code"
        assert not {"claim", "model-answer", "written"} & set(cell.metadata["tags"]), cell.source
    on_slides = "\n".join(slide.text for slide in found)
    assert "model answer" not in on_slides.lower()
    for solution in source.solutions.values():
        lines = [line.strip().removeprefix("return ") for line in solution.splitlines()]
        last = lines[-1].partition(" = ")[2] if len(lines) == 1 else lines[-1]
        assert len(last) < 15 or last not in on_slides


@pytest.mark.parametrize("source", sources(), ids=lambda source: source.number)
def test_a_deck_has_the_handouts_code_in_order_and_all_of_its_prose(source):
    book, handout = as_deck(notebook(source, "slides")), notebook(source, "no-solutions")
    nbformat.validate(book)
    ours, theirs = (
        [c.source.replace("\nlesson.fit_slides()", "") for c in each.cells if c.cell_type == "code"]
        for each in (book, handout)
    )
    assert ours == theirs
    wanted = {c.source for c in handout.cells[1:] if c.cell_type == "markdown"}
    blanks = {c.source for c in handout.cells if "written" in c.metadata.get("tags", [])}
    assert wanted - {cell.source for cell in book.cells} == blanks


def test_prose_becomes_notes_and_code_runs_unseen():
    opening, prose = "# Title\n\n**Why?**\n\nMore.", "![Two [0, 1] arrows.](a.svg) So."
    cells = [text(opening), code("set_up"), text("## A\n\n![](a.svg)", "slide")]
    cells += [text("## B", "slide"), text(prose), code("x"), code("y", "shown")]
    assert parts([*cells, text("Write here.", "written")]) == [
        ("slide", "# Title\n\n**Why?**"),
        ("notes", opening),
        ("skip", "set_up"),
        ("slide", "## A\n\n![Two [0, 1] arrows.](a.svg)"),
        ("notes", prose),
        ("slide", "## B"),
        ("notes", prose),
        ("skip", "x"),
        ("-", "y"),
    ]


@pytest.mark.parametrize("task", ['lesson.check("a", a)', 'lesson.ask("a")'])
def test_a_task_has_the_notes_that_set_it_and_not_the_next_slides(task):
    cells = [text("# Title"), text("Do this."), text("## A", "slide"), code(task, "shown")]
    assert slides([*cells, text("## B", "slide"), text("Next.")])[1].notes == ["Do this."]
    assert slides([*cells, text("Done.")])[1].notes == ["Do this.", "Done."]


def test_a_source_without_slide_cells_is_shown_cell_by_cell():
    cells = [text("# Title"), code("set_up"), text("Task"), code("a"), code("b")]
    assert [part for part, _ in parts(cells)] == ["slide", "skip", "slide", "fragment", "slide"]


KINDS = [(text,), (text, "slide"), (code,), (code, "shown"), (code, "exercise")]


@given(st.lists(st.sampled_from(KINDS), max_size=12))
def test_any_cells_make_a_valid_deck_that_loses_none(kinds):
    cells = [make(f"cell {place}", *tags) for place, (make, *tags) in enumerate(kinds)]
    made = deck(cells)
    nbformat.validate(nbformat.v4.new_notebook(cells=made))
    assert {cell.source for cell in cells} <= {cell.source for cell in made}
    ours, theirs = ([c.source for c in each if c.cell_type == "code"] for each in (made, cells))
    assert ours == theirs
    assert not any("slideshow" in cell.metadata for cell in cells)
