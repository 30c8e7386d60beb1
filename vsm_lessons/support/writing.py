"""Writing a file whole or not at all, and never at the cost of what was there."""

import errno
import hashlib
import os
import re
import shutil
import socket
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from itertools import count
from pathlib import Path
from zlib import crc32

from vsm_lessons.errors import InputError

# Patterns for what Windows, the strictest system, allows in no file's name and as no file's name.
FORBIDDEN = r'[\x00-\x1f<>:"/\\|?*]'
RESERVED = r"(?i:con|prn|aux|nul|com\d|lpt\d)(\.|$)"

EARLIER = "earlier"  # the folder, beside a file, that its older versions go to

# A folder of drafts is named after the machine and the process that write in it.
_DRAFTS = re.compile(r"\.draft-([0-9a-f]{8})-(\d{1,9})-[0-9a-f]{8}")
_MACHINE = f"{crc32(os.fsencode(socket.gethostname())):08x}"
_WEEK = 7 * 24 * 3600
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


@contextmanager
def replacing(path: str | Path) -> Iterator[Path]:
    """Give a draft's path to write to. The draft becomes `path` when the block ends without error.

    A path that cannot be written is refused on entry, so enter before the long work starts. A file
    that is replaced keeps its permissions. For a path that a user named, see `superseding`.
    """
    path = Path(path)
    if path.exists() and not path.is_file():
        raise InputError(
            f"{path} is a {'folder' if path.is_dir() else 'device'}. Name a file to write."
        )
    if path.exists() and not os.access(path, os.W_OK):
        raise InputError(f"{path} is read-only. Name another file to write.")
    with _naming(path, "Choose a folder that exists and is yours."):
        drafts = _make_drafts(path.parent)
    try:
        draft = drafts / path.name
        try:
            yield draft
        except OSError as error:  # a write to an open file fails without a name
            if error.errno in _NO_ROOM or drafts.name in str(error.filename):
                raise _cannot_write(path, error, "Choose another name or folder.") from None
            raise
        with suppress(OSError):  # there is no such file yet, or its disk has no permissions
            shutil.copymode(path, draft)
        with _naming(path, "Close it, if it is open in a program."):  # as in Excel, on Windows
            os.replace(draft, path)
    finally:
        shutil.rmtree(drafts, ignore_errors=True)


def identical(old: Path, new: Path) -> bool:
    return _digest(old) == _digest(new)


@contextmanager
def superseding(
    path: str | Path,
    say: Callable[[str], object] = lambda _: None,
    kind: str = "",
    is_kind: Callable[[Path], bool] = lambda old: True,
    nothing_lost: Callable[[Path, Path], bool] = identical,
    earlier: Path | None = None,
) -> Iterator[Path]:
    """`replacing`, under the course's one rule for a user's file: the old version is kept.

    Unless `nothing_lost(old, new)`, it is first copied to the folder `earlier`, which by default
    is beside it, and `say` is told. So no moment lacks the file. One that is not of the `kind`
    that we write was named by mistake, and is refused on entry.
    """
    path = Path(path)
    with replacing(path) as draft:
        if _has_content(path) and not is_kind(path):
            raise InputError(f"{path} exists, and is not {kind}. Name another file to write.")
        yield draft
        if _has_content(path) and not nothing_lost(path, draft):
            with replacing(kept := _place_among_earlier(path, earlier)) as copy:
                shutil.copy2(path, copy)
            say(f"The earlier {path.name} is kept as {kept}.")


def set_aside(path: Path, earlier: Path | None = None) -> Path:
    """The same rule for a file or a folder that has no successor: it is moved, and not deleted."""
    kept = _place_among_earlier(path, earlier)
    with _naming(path, "Close it, if it is open in a program."):
        return path.replace(kept)


def _place_among_earlier(path: Path, folder: Path | None) -> Path:
    """A version that is there already is not kept twice."""
    folder = folder or path.with_name(EARLIER)
    make_folder(folder, f"It is needed to keep the earlier {path.name}.")
    return free_place(
        folder / path.name, lambda kept: path.is_file() and kept.is_file() and identical(kept, path)
    )


def free_place(path: Path, will_do: Callable[[Path], bool] = lambda taken: False) -> Path:
    """The first of a path's `numbered` names that is free, or that is taken and `will_do`."""
    places = map(path.with_name, numbered(path.name))
    return next(place for place in places if not os.path.lexists(place) or will_do(place))


def numbered(name: str) -> Iterator[str]:
    """A name, and then names for its copies, without end.

    >>> [copy for copy, _ in zip(numbered("Mr. Darcy.txt.gz"), range(3))]
    ['Mr. Darcy.txt.gz', 'Mr. Darcy-2.txt.gz', 'Mr. Darcy-3.txt.gz']
    """
    stem = re.sub(r"(?<=.)(\.[A-Za-z]\w*){1,2}$", "", name)
    yield name
    yield from (f"{stem}-{turn}{name[len(stem) :]}" for turn in count(2))


def make_folder(folder: Path, cure: str = "Choose a folder that is yours.") -> None:
    """Make a folder if it is missing, and refuse one that cannot be written to."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        _make_drafts(folder).rmdir()
    except OSError as error:
        raise InputError(f"Cannot use {folder} as a folder: {error.strerror}. {cure}") from None


def _make_drafts(folder: Path) -> Path:
    """A new folder for drafts.

    Not from `tempfile`: on Windows that tries for ever in a folder that it may not write to, and
    what is moved out of its folders stays closed to all other accounts.
    """
    _clear_abandoned(folder.absolute(), second=int(time.monotonic()))
    drafts = folder / f".draft-{_MACHINE}-{os.getpid()}-{os.urandom(4).hex()}"
    drafts.mkdir(0o777 if os.name == "nt" else 0o700)  # Windows: with the rights of `folder`
    return drafts


@lru_cache(maxsize=16)  # once a second, so that a thousand writes do not list a folder each
def _clear_abandoned(folder: Path, second: int) -> None:
    """Remove the drafts of killed runs. Of another machine's, only the age can tell."""
    for drafts in folder.glob(".draft-*"):
        if named := _DRAFTS.fullmatch(drafts.name):
            from psutil import pid_exists

            with suppress(OSError):
                if named[1] == _MACHINE:
                    is_in_use = pid_exists(int(named[2]))
                else:
                    is_in_use = time.time() - drafts.stat().st_mtime < _WEEK
                if not is_in_use:
                    shutil.rmtree(drafts)


def _digest(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


def _has_content(path: Path) -> bool:
    return path.is_file() and path.stat().st_size > 0


@contextmanager
def _naming(path: Path, cure: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise _cannot_write(path, error, cure) from None


def _cannot_write(path: Path, error: OSError, cure: str) -> InputError:
    """Names the file as the user knows it, though `path` may itself lie within a draft."""
    known = Path(*(part for part in path.parts if not _DRAFTS.fullmatch(part)))
    cure = "Make room, or choose another disk." if error.errno in _NO_ROOM else cure
    return InputError(f"Cannot write {known}: {error.strerror}. {cure}")
