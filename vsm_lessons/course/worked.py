"""A lesson's notebook as a learner has left it: what is theirs in it, and what is the course's.

The metadata holds a digest of each cell as it was shipped, so any edition can be compared with
its own original. Format 1 had none: its digests ship in `data/editions`.
"""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from vsm_lessons.support.paths import DATA

FORMAT = 2
Cell = dict[str, Any]


def text_of(cell: Cell) -> str:
    return "".join(cell["source"]).strip()


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:10]


def digests(cells: Iterable[Cell]) -> dict[str, str]:
    """The digest of each cell, by its id."""
    return {cell["id"]: digest(text_of(cell)) for cell in cells}


@dataclass(frozen=True)
class Worked:
    """`about` is the course's part of the metadata, and `cells` leaves out the empty ones."""

    about: dict[str, Any]
    cells: list[Cell]

    @cached_property
    def shipped(self) -> dict[str, str]:
        """The digests of the edition that this notebook began as. Empty if that is unknown."""
        if self.about["format"] == 1:
            return _format_1().get(f"{self.about['lesson']} {self.about['edition']}", {})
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
        about = notebook["metadata"]["vsm_lessons"]
        if not all(isinstance(about[key], str) for key in ("lesson", "edition")):
            return None
        worked = Worked(about, [cell for cell in notebook["cells"] if text_of(cell)])
        return worked if worked.shipped or about["edition"] == "slides" else None
    except (ValueError, LookupError, TypeError, RecursionError):
        return None


def lessons_in(folder: Path, pattern: str = "*.ipynb") -> dict[Path, Worked]:
    """The lessons in a folder, under whatever names."""
    files = sorted(path for path in folder.glob(pattern) if path.is_file())
    return {path: worked for path in files if (worked := parse(path.read_bytes()))}


@cache
def _format_1() -> dict[str, dict[str, str]]:
    return json.loads((DATA / "editions" / "0.1.0.json").read_bytes())
