"""Keeping a learner's vectors, in a new folder each time, and opening such a folder again."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from vsm_lessons.datasets.vector_export import write_projector, write_vectors
from vsm_lessons.errors import InputError
from vsm_lessons.files.decoding import decode
from vsm_lessons.files.uploads import slug
from vsm_lessons.files.vectors import read_vectors
from vsm_lessons.glove import Settings
from vsm_lessons.support.writing import free_place, make_folder, replacing
from vsm_lessons.vectors import WordVectors

FORMAT = 2
VECTORS, ABOUT, QUESTIONS = "vectors.txt", "about.json", "questions.txt"


@dataclass(frozen=True, eq=False)
class Kept:
    """What a saved folder holds. `about` is all of about.json."""

    vectors: WordVectors
    settings: Settings
    questions: str
    about: dict[str, Any]


def keep_vectors(
    vectors: WordVectors,
    folder: str | Path,
    name: str,
    about: Mapping[str, Any],
    questions: str = "",
) -> Path:
    """Write word2vec's text, the Projector's files, about.json and any questions: all or none.

    They go to the first of NAME, NAME-2 ... in `folder` that does not exist, which is returned.
    """
    folder = Path(folder).expanduser()
    make_folder(folder)
    free = free_place(folder / slug(name))
    with replacing(free) as draft:
        write_projector(vectors, draft)
        write_vectors(vectors, draft / VECTORS)
        record = json.dumps({"format": FORMAT, **about}, indent=2, ensure_ascii=False)
        (draft / ABOUT).write_text(record, encoding="utf-8")
        if questions:
            (draft / QUESTIONS).write_bytes(questions.encode())
    return free


def is_kept(folder: Path) -> bool:
    return (folder / ABOUT).is_file() and (folder / VECTORS).is_file()


def open_kept(folder: str | Path) -> Kept:
    folder = Path(folder).expanduser()
    try:
        about = json.loads((folder / ABOUT).read_bytes())
        if about["format"] > FORMAT:
            raise ValueError
        settings = Settings(**about["settings"])
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        raise InputError(
            f"Cannot open {folder}: its {ABOUT} is missing, damaged or from a newer course. "
            f"`vsm neighbours` can still read its {VECTORS}."
        ) from None
    path = folder / QUESTIONS
    questions = decode(str(path), path.read_bytes(), None) if path.is_file() else ""
    return Kept(read_vectors(folder / VECTORS), settings, questions, about)
