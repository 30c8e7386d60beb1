"""Bringing the lessons in a learner's folder to today's edition, at no loss."""

import json
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from vsm_lessons.course import editions
from vsm_lessons.course.merging import merge
from vsm_lessons.course.progress import Progress
from vsm_lessons.course.sources import source, sources
from vsm_lessons.course.worked import Worked, lessons_in
from vsm_lessons.support.paths import NOTEBOOKS
from vsm_lessons.support.writing import EARLIER, superseding


@dataclass
class Updated:
    names: list[str] = field(default_factory=list)
    added: list[str] = field(default_factory=list)
    has_decks: bool = False

    def __str__(self) -> str:
        updated = (
            f"Updated, with your work in them: {', '.join(self.names)}. "
            f"The old notebooks that you had worked in are in the folder {EARLIER!r}."
        )
        added = f" Added: {', '.join(self.added)}." if self.added else ""
        decks = " Slides are renewed by another command: vsm export slides" * self.has_decks
        return (updated if self.names else "Your lessons are up to date.") + added + decks


def outdated(folder: Path, pattern: str = "*.ipynb") -> dict[Path, Worked]:
    """The lessons in a folder of which there is a newer edition."""
    return {
        path: worked
        for path, worked in lessons_in(folder, pattern).items()
        if (new := _today(worked.about["lesson"], worked.about["edition"]))
        and worked.shipped != new["metadata"]["vsm_lessons"]["shipped"]
    }


def update(path: Path, worked: Worked) -> None:
    """Put today's edition in a notebook's place, with the learner's work merged into it."""
    lesson = worked.about["lesson"]
    predicted = Progress(path.parent).items(lesson, "predicted")
    new = merge(worked, _today(lesson, worked.about["edition"]), predicted)
    is_untouched = not (worked.is_edited or worked.was_run)
    with superseding(path, nothing_lost=lambda *_: is_untouched) as draft:
        draft.write_bytes(json.dumps(new, indent=1, sort_keys=True).encode() + b"\n")


@cache
def _today(lesson: str, edition: Any) -> dict[str, Any]:
    """Today's notebook in the same edition. Empty for slides, which are exported afresh."""
    if edition == "slides" or lesson not in [each.number for each in sources()]:
        return {}
    if edition == "learner":  # as it ships, which spares every start the making of it
        return json.loads((NOTEBOOKS / source(lesson).notebook_name).read_bytes())
    return json.loads(json.dumps(editions.notebook(source(lesson), edition)))
