"""A learner's uploads. Each is a folder of its own, which is never changed once it is stored."""

import hashlib
import re
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from unicodedata import normalize

from vsm_lessons.files.sources import in_folder, is_hidden
from vsm_lessons.support.writing import (
    FORBIDDEN,
    RESERVED,
    free_place,
    make_folder,
    numbered,
    replacing,
)

UPLOADS = "my-corpora"
LONGEST_NAME = 200  # bytes: most disks allow 255

Files = dict[str, bytes]


class Uploads:
    """The uploads of a workspace, by their paths. One waits in memory until it is stored."""

    def __init__(self, workspace: Path) -> None:
        self.workspace = workspace
        self.waiting: dict[str, Files] = {}

    def receive(self, files: Files) -> str:
        """The path is made from the files' content, so that two machines' uploads never mix."""
        digest = hashlib.sha256()
        for name, content in sorted(files.items()):
            digest.update(f"{name}/{len(content)}/".encode() + content)
        wanted = self.workspace / UPLOADS / f"{slug(min(files))}-{digest.hexdigest()[:6]}"
        path = f"{UPLOADS}/{free_place(wanted, lambda taken: _stored(taken) == files).name}"
        self.waiting[path] = files
        return path

    def names(self, path: str) -> tuple[str, ...]:
        """Of the files of an upload. Any other path has none."""
        files = _stored(self.workspace / path) if re.fullmatch(rf"{UPLOADS}/[\w-]+", path) else {}
        return tuple(sorted(name for name in files if not is_hidden(name)))

    def files(self, path: str, names: Collection[str]) -> Files:
        """Those of the named files that the upload still has."""
        files = self.waiting.get(path) or (_stored(self.workspace / path) if names else {})
        return {name: files[name] for name in names if name in files}

    def store(self, path: str) -> None:
        """Write an upload that is waiting: all its files, or none."""
        folder = self.workspace / path
        if path in self.waiting and not folder.exists():
            make_folder(folder.parent)
            with replacing(folder) as draft:
                draft.mkdir()
                for name, content in self.waiting[path].items():
                    (draft / name).write_bytes(content)
        self.waiting.pop(path, None)


def new_files(given: Iterable[tuple[str, bytes]], present: Mapping[str, bytes]) -> Files:
    """The `given` files that are not `present` yet, under names that any disk can keep apart.

    >>> given = [("Notes.txt", b"b"), ("notes.txt", b"a"), ("a:b", b"")]
    >>> list(new_files(given, {"notes.txt": b"a"}))
    ['Notes-2.txt', 'a_b']
    """
    taken = {name.casefold(): content for name, content in present.items()}
    files = {}
    for wanted, content in given:
        names = numbered(_storable(wanted))
        name = next(name for name in names if taken.get(name.casefold(), content) == content)
        if name.casefold() not in taken:
            files[name] = taken[name.casefold()] = content
    return files


def slug(name: str) -> str:
    """A file's name as the start of a folder's.

    >>> slug("My notes (2).txt")
    'My-notes-2'
    """
    return re.sub(r"[^\w-]+", "-", Path(name).stem)[:40].strip("-") or "corpus"


def _stored(folder: Path) -> Files:
    files = in_folder(folder)[0] if folder.is_dir() else []
    return {file.name: file.read() for file in files}


def _storable(name: str) -> str:
    name = normalize("NFC", name.encode(errors="replace").decode())
    path = Path(re.sub(rf"{FORBIDDEN}|[. ]$|^$|^(?={RESERVED})", "_", name))
    stem = path.stem.encode()[:LONGEST_NAME].decode(errors="ignore")
    return stem + path.suffix[:10]
