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
    say: Callable[[str], object],
    kind: str = "",
    is_kind: Callable[[Path], bool] = lambda old: True,
    nothing_lost: Callable[[Path, Path], bool] = identical,
) -> Iterator[Path]:
    """`replacing`, under the rule that nothing of the user's is destroyed.

    A file that is not of the `kind` that we write was named by mistake, and is refused on entry.
    One of that kind is replaced if `nothing_lost(old, new)`. If not, it is set aside first, and
    `say` is told where.
    """
    path = Path(path)
    with replacing(path) as draft:
        if _has_content(path) and not is_kind(path):
            raise InputError(f"{path} exists, and is not {kind}. Name another file to write.")
        yield draft
        if _has_content(path) and not nothing_lost(path, draft):
            with suppress(OSError):
                shutil.copymode(path, draft)
            say(f"The earlier {path.name} is kept as {set_aside(path)}.")


def set_aside(path: Path, folder: Path | None = None) -> Path:
    """Move a file to `folder`, or to `earlier` beside it, under a name that is free there."""
    folder = folder or path.with_name(EARLIER)
    make_folder(folder, f"It is needed to keep the earlier {path.name}.")
    free = next(folder / name for name in numbered(path) if not os.path.lexists(folder / name))
    with _naming(path, "Close it, if it is open in a program."):
        return path.rename(free)


def numbered(path: Path) -> Iterator[str]:
    """Names for a file's versions: a.txt.gz, a-2.txt.gz, and so on."""
    stem, dot, suffixes = path.name.partition(".")
    return (f"{stem}-{turn}{dot}{suffixes}" if turn > 1 else path.name for turn in count(1))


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
