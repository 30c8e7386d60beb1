"""Which corpus the learner chose, kept in their folder so that it outlasts the kernel."""

import hashlib
import json
import re
import time
from dataclasses import asdict, dataclass, field
from pathlib import Path

from vsm_lessons.datasets.uploads import UPLOADS
from vsm_lessons.errors import InputError
from vsm_lessons.support.writing import make_folder, replacing

FORMAT = 1


@dataclass(frozen=True)
class Choice:
    """A path or a data set's name, and how to read it. "" leaves an option to the reader."""

    source: str
    column: str = ""
    encoding: str = ""
    split: str = "auto"
    language: str = ""
    stop_words: str = ""
    where: str = ""

    def __post_init__(self) -> None:
        if not all(isinstance(value, str) for value in vars(self).values()):
            raise TypeError("Every part of a choice is a string.")

    @property
    def is_upload(self) -> bool:
        return re.fullmatch(rf"{UPLOADS}/[\w-]+", self.source) is not None


@dataclass
class Memory:
    """`cells` has what the notebook's cells said when a saved folder was opened, "" once edited."""

    choice: Choice
    cells: dict[str, str] = field(default_factory=dict)


def remember(workspace: Path, named_in_cell: str, memory: Memory) -> None:
    """There is a file for each source that a cell names, so two notebooks can have two corpora."""
    if memory == (recall(workspace, named_in_cell, strict=False) or Memory(Choice(named_in_cell))):
        return
    make_folder(workspace / UPLOADS)
    record = {"format": FORMAT, "time": time.time(), **asdict(memory)}
    with replacing(workspace / UPLOADS / f"{_stem(named_in_cell)}.json") as draft:
        draft.write_text(json.dumps(record, indent=2), encoding="utf-8")


def recall(workspace: Path, named_in_cell: str, strict: bool = True) -> Memory | None:
    """The latest choice. Restoring a zip of work may have put a second file beside the first."""
    memories = {}
    for path in (workspace / UPLOADS).glob(f"{_stem(named_in_cell)}*.json"):
        try:
            record = json.loads(path.read_bytes())
            if record["format"] <= FORMAT:
                memory = Memory(Choice(**record["choice"]), dict(record["cells"]))
                memories[float(record["time"])] = memory
        except (OSError, ValueError, LookupError, TypeError, RecursionError):
            if strict:
                raise InputError(
                    f"{UPLOADS}/{path.name}, the note of which corpus you chose, is damaged. "
                    "Choose the corpus again."
                ) from None
    return memories[max(memories)] if memories else None


def _stem(named_in_cell: str) -> str:
    return "chosen-" + hashlib.sha256(named_in_cell.encode()).hexdigest()[:8]
