"""Bringing the lessons in a learner's folder to today's edition, at no loss."""

import json
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from vsm_lessons.course import editions
from vsm_lessons.course.merging import merge
from vsm_lessons.course.progress import Progress
from vsm_lessons.course.sources import sources
from vsm_lessons.course.standalone import standalone_lesson
from vsm_lessons.course.worked import Worked, lessons_in
from vsm_lessons.support.paths import NOTEBOOKS
from vsm_lessons.support.writing import EARLIER, superseding


@dataclass
class Updated:
    names: list[str] = field(default_factory=list)
    added: list[str] = field(default_factory=list)
    has_decks: bool = False
    old_sources: set[str] = field(default_factory=set)  # that standalone notebooks still install

    def __str__(self) -> str:
        updated = (
            f"Updated, with your work in them: {', '.join(self.names)}. "
            f"The old notebooks that you had worked in are in the folder {EARLIER!r}."
        )
        added = f" Added: {', '.join(self.added)}." if self.added else ""
        decks = " Slides are renewed by another command: vsm export slides" * self.has_decks
        installs = (
            f" The first cell still installs {', '.join(sorted(self.old_sources))}. If that is an "
            "older course, name today's: vsm update FOLDER --source URL"
        ) * bool(self.old_sources)
        done = updated if self.names else "Your lessons are up to date."
        return done + added + decks + installs


def outdated(
    folder: Path, pattern: str = "*.ipynb", source: str | None = None
) -> dict[Path, Worked]:
    """The lessons in a folder of which there is a newer edition, or that install another source."""
    return {
        path: worked
        for path, worked in lessons_in(folder, pattern).items()
        if (new := _today(worked.about["lesson"], worked.about["edition"]))
        and (
            worked.shipped != new["metadata"]["vsm_lessons"]["shipped"]
            or (source and worked.source not in (None, source))
        )
    }


def update(path: Path, worked: Worked, source: str | None = None) -> None:
    """Put today's edition in a notebook's place, with the learner's work merged into it.

    A standalone one stays so. It installs `source` if that is given, and else what it did before.
    """
    lesson = worked.about["lesson"]
    predicted = Progress(path.parent).items(lesson, "predicted")
    new = merge(worked, _today(lesson, worked.about["edition"]), predicted)
    if worked.source:
        new = standalone_lesson(new, source or worked.source)
    is_untouched = not (worked.is_edited or worked.was_run)
    with superseding(path, nothing_lost=lambda *_: is_untouched) as draft:
        draft.write_bytes(json.dumps(new, indent=1, sort_keys=True).encode() + b"\n")


@cache
def _today(lesson: str, edition: Any) -> dict[str, Any]:
    """Today's notebook in the same edition. Empty for slides, which are exported afresh."""
    found = next((each for each in sources() if each.number == lesson), None)
    if edition == "slides" or not found:
        return {}
    if edition == "learner":  # as it ships, which spares every start the making of it
        return json.loads((NOTEBOOKS / found.notebook_name).read_bytes())
    return json.loads(json.dumps(editions.notebook(found, edition)))
