"""The editions of a lesson that are notebooks, each made from its source."""

import re
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal

import nbformat
from nbformat import NotebookNode

from vsm_lessons.course import slides
from vsm_lessons.course.sources import Source, blank, solved, source, sources, tags_of
from vsm_lessons.course.worked import FORMAT, digests, parse
from vsm_lessons.course.workspace import DIAGRAMS, Written, copy_diagrams, write_missing
from vsm_lessons.errors import InputError
from vsm_lessons.support.files import set_aside
from vsm_lessons.support.paths import NOTEBOOKS

Edition = Literal["learner", "solutions", "no-solutions", "slides"]

# What an edition adds to the line that makes `lesson`. Being code, it goes wherever the file goes.
_SET_UP = {
    "no-solutions": "lesson.hide_solutions()",
    "slides": "lesson.hide_solutions()\nlesson.fit_slides()",
}
_MAKES_LESSON = re.compile(r"^lesson = Lesson\(.*$", re.MULTILINE)

METADATA = {
    "kernelspec": {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"},
    "language_info": {"name": "python"},
}


def notebook(source: Source, edition: Edition) -> NotebookNode:
    cells = []
    written = source.cells_and_slides() if edition == "slides" else source.cells()
    for place, cell in enumerate(written):
        tags = tags_of(cell)
        if edition != "solutions" and "claim" in tags:
            continue
        if edition in _SET_UP and "model-answer" in tags:
            continue
        if "exercise" in tags:
            cell.source = solved(cell.source) if edition == "solutions" else blank(cell.source)
        if edition in _SET_UP and cell.cell_type == "code":
            cell.source = _MAKES_LESSON.sub(rf"\g<0>\n{_SET_UP[edition]}", cell.source)
        cell.id = f"cell-{place}"
        cell.metadata = {"tags": tags} if tags else {}
        cells.append(cell)
    if edition == "slides":
        cells = slides.deck(cells)
    about = {
        "format": FORMAT,
        "lesson": source.number,
        "edition": edition,
        "shipped": digests(cells),
    }
    return nbformat.v4.new_notebook(cells=cells, metadata=METADATA | {"vsm_lessons": about})


def chosen(numbers: Sequence[str]) -> list[Source]:
    """The lessons with these numbers, in the course's order; all of them if none is named."""
    return [source(number) for number in sorted({n.zfill(2) for n in numbers})] or sources()


def files(edition: Edition, numbers: Sequence[str] = ()) -> Iterable[tuple[str, bytes]]:
    """The name and bytes of each notebook. The same source always gives the same bytes."""
    for lesson in chosen(numbers):
        yield lesson.notebook_name, (nbformat.writes(notebook(lesson, edition)) + "\n").encode()


def export(edition: Edition, folder: Path, numbers: Sequence[str] = ()) -> Written:
    """Write an edition to a folder. A notebook that is already there is left alone.

    But an older deck whose cells were not edited makes way for today's, and is kept in `earlier`.
    """
    made = list(files(edition, numbers))
    for path in (folder / lesson.notebook_name for lesson in sources()):
        if path.is_file() and _is_another(path.read_bytes(), edition):
            raise InputError(f"{path} is of another edition. Choose a new folder.")
    written = write_missing(made, folder)
    for name, content in made:
        old, new = parse((folder / name).read_bytes()), parse(content)
        if not old or not new or old.shipped == new.shipped:
            continue
        if edition == "slides" and not old.is_edited:
            set_aside(folder / name)  # its slide types may have been changed
            written.refreshed += write_missing([(name, content)], folder).added
            written.kept.remove(name)
        else:
            written.outdated.append(name)
    copy_diagrams(folder)
    return written


def _is_another(content: bytes, edition: Edition) -> bool:
    """Editions are not mixed, or one that shows solutions might be handed out with the rest."""
    stated = re.search(rb'"edition": *"([\w-]+)"', content)
    lacks_set_up = edition in _SET_UP and _SET_UP[edition].split()[-1].encode() not in content
    return lacks_set_up or (stated is not None and stated[1].decode() != edition)


def rebuild(numbers: Sequence[str]) -> None:
    """Make the committed notebooks and diagrams again from their sources."""
    from vsm_lessons.diagrams import draw

    for name, content in files("learner", numbers):
        (NOTEBOOKS / name).write_bytes(content)
    for lesson in chosen(numbers):
        for old in DIAGRAMS.glob(f"{lesson.number}_*.svg"):
            old.unlink()
        for name in lesson.diagrams:
            (DIAGRAMS / name).write_bytes(str(draw(name)).encode())


if __name__ == "__main__":
    rebuild(sys.argv[1:])
