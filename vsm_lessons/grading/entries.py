"""The files that the page of written answers saves: what was typed there, and when.

An entry is taken only if it is later than the last one taken for its row. So the files may come in
any order, from several markers and any number of times, and an old one undoes nothing.
"""

import json
from collections.abc import Iterable
from dataclasses import dataclass, fields
from pathlib import Path

from vsm_lessons.errors import InputError

FORMAT = 1


@dataclass(frozen=True)
class Entry:
    student: str  # or a group
    lesson: str
    question: str
    points: str  # as typed
    feedback: str
    seen: str  # the fingerprint of the answer that was on the page
    entered: int  # milliseconds since 1970

    @property
    def task(self) -> tuple[str, str]:
        return self.lesson, self.question


def saved_name(output: Path) -> str:
    return f"{output.stem}-marks.json"


def saved_beside(output: Path) -> list[Path]:
    """Browsers number a second download, and markers add their names."""
    start = saved_name(output).removesuffix(".json")
    return sorted(path for path in output.parent.glob("*.json") if path.name.startswith(start))


def read_entries(paths: Iterable[Path]) -> list[Entry]:
    """From the earliest to the latest."""
    return sorted((entry for path in paths for entry in _read(path)), key=lambda e: e.entered)


def _read(path: Path) -> list[Entry]:
    try:
        saved = json.loads(path.read_bytes())
        entries = [Entry(**entry) for entry in saved["marks"]]
        types = ((type(getattr(e, f.name)), f.type) for e in entries for f in fields(Entry))
        if saved["format"] == FORMAT and all(found is wanted for found, wanted in types):
            return entries
    except (ValueError, LookupError, TypeError, RecursionError):
        pass
    raise InputError(
        f"{path} is damaged, or was not saved by the page of written answers. "
        "Remove it, and press Save marks there again."
    )
