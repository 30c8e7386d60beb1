"""Adding a source to a choice. The sources that are there keep their files and their options."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from vsm_lessons.errors import InputError
from vsm_lessons.explorers.own.choice import Choice, Source, choice_of
from vsm_lessons.explorers.own.loading import read_source
from vsm_lessons.files.tables import SUFFIXES
from vsm_lessons.files.uploads import Files, Uploads, new_files


def add_path(choice: Choice, path: str, uploads: Uploads) -> Choice:
    new = choice_of(path, uploads)
    if new.saved:
        raise InputError(f"{path} holds saved vectors, and no text to add. Read it by itself.")
    if choice.source(path):
        raise InputError(f"{path} is in the corpus already.")
    return choice.with_sources(choice.sources + new.sources)


def add_upload(choice: Choice, given: Iterable[tuple[str, bytes]], uploads: Uploads) -> Choice:
    """The files become a source. But a table that lists an upload's files joins that upload."""
    present: Files = {}
    for old in choice.sources:
        present |= uploads.files(old.path, old.files)
    files = new_files(given, present)
    if not files:
        raise InputError("Those files are in the corpus already.")
    if len(files) == 1 and Path(min(files)).suffix.lower() in SUFFIXES:
        for old in (source for source in choice.sources if len(source.files) > 1):
            both = _source(uploads.files(old.path, old.files) | files, old.options, uploads)
            if _adds_only_fields(old, both, uploads):
                return choice.with_sources(both if each is old else each for each in choice.sources)
    return choice.with_sources([*choice.sources, _source(files, {}, uploads)])


def _source(files: Files, options: dict, uploads: Uploads) -> Source:
    return Source(uploads.receive(files), tuple(sorted(files)), options)


def _adds_only_fields(old: Source, new: Source, uploads: Uploads) -> bool:
    with suppress(InputError):
        before, after = read_source(old, uploads), read_source(new, uploads)
        return after.documents.equals(before.documents) and after.fields.size > before.fields.size
    return False
