"""A learner's work as one zip: packing it, and restoring it somewhere else at no loss."""

import io
import json
import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from vsm_lessons.course.worked import parse
from vsm_lessons.errors import InputError
from vsm_lessons.files import archives
from vsm_lessons.files.sources import File, in_folder, is_hidden, on_disk
from vsm_lessons.support.paths import SOURCES
from vsm_lessons.support.writing import EARLIER, FORBIDDEN, RESERVED, free_place, replacing

NAME, MANIFEST, FORMAT = "vsm-work.zip", "vsm-work.json", 1
MAX_OTHER_BYTES = 20_000_000  # of a file that is not a notebook
_AS_SHIPPED, _RUN, _EDITED = range(3)

# What Windows cannot store in a part of a path. It is written as "_" there.
_NOT_ON_WINDOWS = re.compile(rf"[. ]$|{FORBIDDEN}|^(?={RESERVED})")
_COURSES_OWN = re.compile(r"vsm-work.*\.(zip|json)|diagrams/\d\d_\w+\.svg")


def pack(folder: Path) -> tuple[bytes, list[str]]:
    """A zip of the notebooks, progress and other files in a folder, and the names left out."""
    files = [
        file
        for file in in_folder(folder)[0]
        if not (_is_clutter(file.name) or _COURSES_OWN.fullmatch(file.name))
        and (folder / file.name).parent.resolve() != SOURCES.resolve()
    ]
    # If not everything fits, the notebooks and the progress come first.
    files.sort(key=lambda f: (f.suffix != ".ipynb", not f.name.startswith("progress/"), f.size))
    packed, left_out, room = io.BytesIO(), [], archives.MAX_BYTES - 1_000_000
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        archive.writestr(MANIFEST, json.dumps({"format": FORMAT}))
        for file in files:
            most = room if file.suffix == ".ipynb" else min(room, MAX_OTHER_BYTES)
            if file.size > most or len(archive.filelist) == archives.MAX_FILES:
                left_out.append(file.name)
            else:
                archive.writestr(file.name, file.read())
                room -= file.size
    return packed.getvalue(), left_out


@dataclass
class Restored:
    placed: list[str] = field(default_factory=list)  # under their own names
    beside: list[str] = field(default_factory=list)  # the new names of those that met other work
    refused: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        files = [name for name in self.placed if not name.startswith("progress/")]
        lines = []
        if files:
            lines.append(f"Restored: {names_of(files)}.")
        if len(files) < len(self.placed):
            lines.append("Your progress was added to what is here.")
        if self.beside:
            lines.append(
                f"Other work here had the same name, so see also: {names_of(self.beside)}."
            )
        if self.refused:
            lines.append(f"Cannot be stored under these names: {names_of(self.refused)}.")
        return "\n".join(lines) or "Everything in that zip is here already."


def restore(archive: str | Path | File, folder: str | Path = ".") -> Restored:
    """Add a zip's files to a folder. Only a lesson that nobody has changed is ever replaced."""
    archive = archive if isinstance(archive, File) else on_disk(Path(archive))
    # All is read first, so that a damaged zip changes nothing.
    contents = {f.name: f.read() for f in archives.members(archive) if not _is_clutter(f.name)}
    manifest = contents.pop(MANIFEST, None)
    _check_format(archive.name, manifest)
    if not manifest and not any(name.endswith(".ipynb") for name in contents):
        raise InputError(f"{archive.name} holds no notebooks. Choose the {NAME} that you saved.")
    folder, restored = Path(folder).resolve(), Restored()
    for name, content in sorted(contents.items()):
        try:
            parts = name.split("/")
            wanted = folder.joinpath(*map(_storable, parts))
            if {"", ".", ".."} & {*parts} or not wanted.parent.resolve().is_relative_to(folder):
                restored.refused.append(name)
            elif path := _place_for(wanted, content):
                path.parent.mkdir(parents=True, exist_ok=True)
                with replacing(path) as draft:
                    draft.write_bytes(content)
                done = restored.placed if path == wanted else restored.beside
                done.append(path.relative_to(folder).as_posix())
        except (OSError, InputError):
            restored.refused.append(name)
    return restored


def _storable(name: str, on_windows: bool = os.name == "nt") -> str:
    """A file's name as this system can store it.

    >>> _storable("Why no trucks?.ipynb", on_windows=True), _storable("nul.txt", on_windows=True)
    ('Why no trucks_.ipynb', '_nul.txt')
    """
    return _NOT_ON_WINDOWS.sub("_", name) if on_windows else name


def _place_for(path: Path, content: bytes) -> Path | None:
    """Where a file from the zip goes: in its own place, or else beside the work that is there.

    None if it would add nothing.
    """
    work, effort, there = _work(path.name, content), _effort(content), _read(path)
    if not os.path.lexists(path):
        return path
    if work == _work(path.name, _read(path.parent / EARLIER / path.name)):
        return None  # it was restored before, and has been updated since
    if _effort(there) < effort:
        return path
    if work == _work(path.name, there) or effort < _EDITED:
        return None
    beside = path.with_stem(f"{path.stem} (restored)")
    beside = free_place(beside, lambda copy: _work(copy.name, _read(copy)) == work)
    return None if beside.exists() else beside


def _read(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() else None


def _effort(content: bytes | None) -> int:
    """How much of the learner is in a file. Any file that is no lesson is wholly theirs."""
    worked = parse(content or b"")
    return (
        _EDITED if worked is None or worked.is_edited else _RUN if worked.was_run else _AS_SHIPPED
    )


def _work(name: str, content: bytes | None) -> object:
    """What was typed into a notebook: running it changes nothing here. Of other files, all."""
    try:
        cells = json.loads(content or b"")["cells"] if name.endswith(".ipynb") else None
        typed = ["".join(cell["source"]).strip() for cell in cells or []]
    except (ValueError, LookupError, TypeError, RecursionError):
        return content
    return list(filter(None, typed)) or content


def _check_format(name: str, manifest: bytes | None) -> None:
    try:
        known = manifest is None or json.loads(manifest)["format"] <= FORMAT
    except (ValueError, LookupError, TypeError, RecursionError):
        known = False
    if not known:
        raise InputError(
            f"{name} comes from a newer course, or its {MANIFEST} is damaged. Update this course, "
            "or unzip it by hand."
        )


def _is_clutter(name: str) -> bool:
    return is_hidden(name) or "__pycache__" in name.split("/")


def names_of(names: list[str]) -> str:
    return ", ".join(names[:20]) + (f" and {len(names) - 20:,} more" if names[20:] else "")
