"""Making a deck from the cells of a lesson or an assignment.

A Markdown cell tagged "slide" opens a slide, and all up to the next one belongs to it. The prose
there is the speaker's notes. The code runs unseen, but for a cell tagged "shown".

Each cell's part is written as Jupyter's own "slide type", which jupyter/.../deck.js presents.
"""

import re
from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, field

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_notebook

from vsm_lessons.course.cells import digests
from vsm_lessons.course.sources import tags_of

MOST_WORDS = 40

IMAGE = re.compile(r"!\[((?:[^\]]|\](?!\())*)\]\(([^)\s]+)\)")  # its alternative text, its file
_FORMULA = re.compile(r"\$\$.*?\$\$|\$[^$]*\$", re.DOTALL)


@dataclass
class Slide:
    """`cells` are those that follow its text in the source. `notes` may be a later slide's too."""

    text: str
    cells: list[NotebookNode] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def shown(self) -> list[NotebookNode]:
        return [cell for cell in self.cells if "shown" in tags_of(cell)]

    @property
    def prose(self) -> list[str]:
        return [cell.source for cell in self.cells if _is_prose(cell)]


def as_deck(book: NotebookNode) -> NotebookNode:
    cells = deck(book.cells)
    about = book.metadata.vsm_lessons | {"shipped": digests(cells)}
    return new_notebook(cells=cells, metadata=book.metadata | {"vsm_lessons": about})


def deck(cells: Sequence[NotebookNode]) -> list[NotebookNode]:
    """The cells of a notebook to present. The code and the prose keep their order.

    Blank the exercises and take out the model answers first. With no slide cell among them,
    each Markdown cell is a slide as it stands, and the code below it comes at a key press.
    """
    cells = [deepcopy(cell) for cell in cells if "written" not in tags_of(cell)]
    is_written = any("slide" in tags_of(cell) for cell in cells)
    parts = _as_written(slides(cells)) if is_written else _cell_by_cell(cells)
    made: list[NotebookNode] = []
    for cell, part in parts:
        cell.metadata["slideshow"] = {"slide_type": part}
        cell.id = f"slide-cell-{len(made)}"
        made.append(cell)
    return made


def slides(cells: Sequence[NotebookNode]) -> list[Slide]:
    """What stands before the first slide cell makes the title slide."""
    prose = "\n".join(cell.source for cell in cells if _is_prose(cell))
    described = {file: words for words, file in IMAGE.findall(prose)}

    def describe(image: re.Match[str]) -> str:
        return f"![{image[1] or described.get(image[2], '')}]({image[2]})"

    found: list[Slide] = []
    for cell in cells:
        if "slide" in tags_of(cell):
            found.append(Slide(IMAGE.sub(describe, cell.source)))
            continue
        if not found:
            found.append(Slide(_title(prose)))
        found[-1].cells.append(cell)
    notes: list[str] = []
    for slide in reversed(found):  # one with no prose of its own shares the next one's
        notes = slide.notes = slide.prose or notes
    return found


def count_words(text: str) -> int:
    """Formulas, pictures and Markdown's own marks are no words.

    >>> count_words("## The cosine | $a + b$ ![Two arrows.](a.svg) - ignores length")
    4
    """
    plain = _FORMULA.sub(" ", IMAGE.sub(" ", text))
    return sum(any(map(str.isalnum, word)) for word in plain.split())


def _title(prose: str) -> str:
    """The first heading, and the paragraph under it if that is short."""
    heading, *rest = prose.strip().split("\n\n")
    both = "\n\n".join([heading, *rest[:1]])
    return both if count_words(both) <= MOST_WORDS and "\n#" not in both else heading


def _as_written(found: list[Slide]) -> Iterator[tuple[NotebookNode, str]]:
    for slide in found:
        yield new_markdown_cell(slide.text, metadata={"tags": ["slide"]}), "slide"
        for cell in slide.cells:
            yield cell, "notes" if _is_prose(cell) else "-" if "shown" in tags_of(cell) else "skip"
        if not slide.prose:
            yield from ((new_markdown_cell(text), "notes") for text in slide.notes)


def _cell_by_cell(cells: list[NotebookNode]) -> Iterator[tuple[NotebookNode, str]]:
    """The first code cell sets up, and is not shown. Any slide has one other at most."""
    set_up = next((cell for cell in cells if cell.cell_type == "code"), None)
    has_room = False
    for cell in cells:
        if cell is set_up:
            yield cell, "skip"
        else:
            yield cell, "fragment" if has_room and cell.cell_type == "code" else "slide"
            has_room = cell.cell_type == "markdown"


def _is_prose(cell: NotebookNode) -> bool:
    return cell.cell_type == "markdown" and not {"slide", "shown"} & set(tags_of(cell))
