"""A learner's uploads, each in a folder of its own. Files are added to it, and never replaced."""

import hashlib
import re
from collections.abc import Iterable, Mapping
from itertools import count
from pathlib import Path
from unicodedata import normalize

from vsm_lessons.datasets.keeping import slug
from vsm_lessons.files.sources import in_folder, is_hidden
from vsm_lessons.support.writing import FORBIDDEN, RESERVED, make_folder, replacing

UPLOADS = "my-corpora"
LONGEST_NAME = 200  # bytes: most disks allow 255


def joined(files: Mapping[str, bytes], more: Iterable[tuple[str, bytes]]) -> dict[str, bytes]:
    """All the files, under names that any disk can keep apart. An exact copy counts once.

    >>> list(joined({"notes.txt": b"a"}, [("Notes.txt", b"b"), ("notes.txt", b"a"), ("a:b", b"")]))
    ['Notes (2).txt', 'a_b', 'notes.txt']
    """
    taken = {name.casefold(): (name, content) for name, content in files.items()}
    for given, content in more:
        wanted = Path(_storable(given))
        for turn in count(1):
            name = wanted.name if turn == 1 else f"{wanted.stem} ({turn}){wanted.suffix}"
            if taken.setdefault(name.casefold(), (name, content))[1] == content:
                break
    return dict(sorted(taken.values()))


def place_for(files: Mapping[str, bytes], workspace: Path) -> str:
    """A folder named after the files' content, so that two machines' uploads never mix."""
    digest = hashlib.sha256()
    for name, content in files.items():
        digest.update(f"{name}/{len(content)}/".encode() + content)
    name = f"{UPLOADS}/{slug(min(files))}-{digest.hexdigest()[:6]}"
    places = (name if turn == 1 else f"{name}-{turn}" for turn in count(1))
    return next(place for place in places if stored(workspace / place) in ({}, files))


def stored(folder: Path) -> dict[str, bytes]:
    files = in_folder(folder)[0] if folder.is_dir() else []
    return dict(sorted((file.name, file.read()) for file in files if not is_hidden(file.name)))


def store(files: Mapping[str, bytes], folder: Path) -> None:
    make_folder(folder)
    for name, content in files.items():
        if not (folder / name).exists():
            with replacing(folder / name) as draft:
                draft.write_bytes(content)


def _storable(name: str) -> str:
    name = normalize("NFC", name.encode(errors="replace").decode())
    path = Path(re.sub(rf"{FORBIDDEN}|[. ]$|^$|^(?={RESERVED})", "_", name))
    stem = path.stem.encode()[:LONGEST_NAME].decode(errors="ignore")
    return stem + path.suffix[:10]
