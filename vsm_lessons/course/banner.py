"""What the banner above a lesson asks of its kernel: see jupyter/.../sitting.js."""

import glob
from pathlib import Path

from IPython.core.interactiveshell import InteractiveShell
from IPython.display import Pretty

from vsm_lessons.course.updating import outdated
from vsm_lessons.course.workspace import update_lessons
from vsm_lessons.errors import InputError


def is_outdated(notebook: str) -> bool:
    return bool(outdated(_folder(), glob.escape(notebook)))


def update() -> Pretty:
    """Update the lessons beside this one. The outcome is shown as plain text, with no quotes."""
    try:
        return Pretty(str(update_lessons(_folder())))
    except (InputError, OSError) as error:
        return Pretty(f"That did not work. {error}")


def _folder() -> Path:
    """The notebook's own, wherever the learner's code has gone since."""
    return Path(InteractiveShell.instance().starting_dir)
