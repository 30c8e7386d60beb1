"""Passages' vectors, kept on disk by text and model, so that each is worked out once.

The file holds digests, vectors and the places of cuts. A vector tells much of its text, so only the
file's owner may read it.
"""

import hashlib
import os
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from math import ceil
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from vsm_lessons.errors import InputError

_FILE = "passages.sqlite"
_WAIT_SECONDS = 60  # for another search that is writing


def folder() -> Path:
    """The folder that VSM_CACHE names, or else one in the user's cache."""
    from platformdirs import user_cache_path

    default = user_cache_path("vsm-lessons") / "passages"
    return Path(os.environ.get("VSM_CACHE") or default).expanduser()


def size() -> int:
    """In bytes."""
    return sum(file.stat().st_size for file in _files())


def listing() -> list[dict[str, object]]:
    """A row with the columns of the data sets."""
    held = {"name": "cache", "present": size() > 0, "megabytes": ceil(size() / 1e6)}
    return [held | {"holds": "the vectors of passages that you searched", "terms": "yours alone"}]


def clear() -> None:
    """Forget every vector. Whatever else is in the folder stays."""
    for file in _files():
        file.unlink()


def recall(maker: str, texts: Sequence[str], kind: type) -> Iterator[tuple[int, np.ndarray]]:
    """The number of each text for which that maker's array is kept, and the array."""
    with _opened() as database:
        database.execute("BEGIN")  # one lock for all the reads
        for row, text in enumerate(texts):
            query = "SELECT array FROM kept WHERE key = ?"
            for (array,) in database.execute(query, [_key(maker, text)]):
                yield row, np.frombuffer(array, kind)


def keep(maker: str, texts: Sequence[str], arrays: Iterable[ArrayLike], kind: type) -> None:
    """An array for each text: all of them or none, even if the program is killed."""
    pairs = zip(texts, arrays, strict=True)
    rows = ((_key(maker, text), np.asarray(array, kind).tobytes()) for text, array in pairs)
    with _opened() as database:
        database.executemany("INSERT OR REPLACE INTO kept VALUES (?, ?)", rows)


def _key(maker: str, text: str) -> bytes:
    return hashlib.sha256(f"{maker}\0{text}".encode(errors="surrogatepass")).digest()


def _files() -> list[Path]:
    return [file for end in ("", "-journal") if (file := folder() / f"{_FILE}{end}").is_file()]


@contextmanager
def _opened() -> Iterator[sqlite3.Connection]:
    path = folder() / _FILE
    try:
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        if not path.exists():  # closing a file would drop another thread's lock on it
            path.touch(0o600)  # SQLite gives its journal the same rights
        path.chmod(0o600)
        with closing(sqlite3.connect(path, timeout=_WAIT_SECONDS)) as database, database:
            database.execute("PRAGMA page_size = 16384")  # less room is lost between vectors
            database.execute("CREATE TABLE IF NOT EXISTS kept (key BLOB PRIMARY KEY, array BLOB)")
            yield database
    except (OSError, sqlite3.Error) as error:
        raise InputError(
            f"Cannot use the cache of vectors {path}: {getattr(error, 'strerror', error)}. "
            "Empty it with `vsm data clear`, or set VSM_CACHE to a folder of yours."
        ) from None
