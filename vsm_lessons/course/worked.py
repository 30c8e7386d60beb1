"""A lesson's notebook as a learner has left it: what is theirs in it, and what is the course's.

The metadata holds a digest of each cell as it was shipped, so any edition can be compared with
its own original. Format 1 had none, and other programs drop the metadata: see `releases`.
"""

import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from vsm_lessons.course.cells import FORMAT, Cell, digest, text_of
from vsm_lessons.course.releases import recognise, released
from vsm_lessons.course.standalone import first_cell, plain


@dataclass(frozen=True)
class Worked:
    """`about` is the course's part of the metadata, and `cells` leaves out the empty ones.

    A standalone notebook has the cells of the ordinary edition here, and the `source` it installs.
    """

    about: dict[str, Any]
    cells: list[Cell]
    source: str | None = None

    @cached_property
    def shipped(self) -> dict[str, str]:
        """The digests of the edition that this notebook began as. Empty if that is unknown."""
        if self.about["format"] == 1:
            return released("0.1.0").get(f"{self.about['lesson']} {self.about['edition']}", {})
        return self.about.get("shipped", {}) if self.about["format"] == FORMAT else {}

    @property
    def is_edited(self) -> bool:
        in_order = sorted(self.shipped, key=lambda id: (len(id), id))  # cell-9, then cell-10
        return [digest(text_of(cell)) for cell in self.cells] != [self.shipped[i] for i in in_order]

    @property
    def was_run(self) -> bool:
        return any(cell.get("execution_count") for cell in self.cells)


def parse(content: bytes) -> Worked | None:
    """None for a file that is damaged, or is no lesson."""
    try:
        notebook = json.loads(content)
        sources = (first_cell.source_in(text_of(cell)) for cell in notebook["cells"])
        cells = [cell | {"source": plain("".join(cell["source"]))} for cell in notebook["cells"]]
        about = notebook["metadata"].get("vsm_lessons") or recognise([*map(text_of, cells)])
        if not all(isinstance(about[key], str) for key in ("lesson", "edition")):
            return None
        worked = Worked(about, [*filter(text_of, cells)], next(filter(None, sources), None))
        return worked if worked.shipped or about["edition"] == "slides" else None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None


def lessons_in(folder: Path, pattern: str = "*.ipynb") -> dict[Path, Worked]:
    """The lessons in a folder, under whatever names."""
    files = sorted(path for path in folder.glob(pattern) if path.is_file())
    return {path: worked for path in files if (worked := parse(path.read_bytes()))}
