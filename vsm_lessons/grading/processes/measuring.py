"""What a kernel has used: time, memory and disk."""

import os
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from stat import S_ISREG
from threading import Lock

import psutil

_PAUSE_SECONDS = 0.5  # ten times as long as a kernel goes unwatched
_ENTRY_BYTES = 4096  # what a file or a folder takes, even an empty one


class _Clock:
    """Seconds for which the grader has run. Ctrl+Z stops this clock, and so does a laptop's sleep.

    It is read all the while that a kernel works, so a long gap between readings was a pause.
    """

    def __init__(self) -> None:
        self._seconds, self._last_read, self._lock = 0.0, time.monotonic(), Lock()

    def __call__(self) -> float:
        with self._lock:
            now = time.monotonic()
            self._seconds += min(now - self._last_read, _PAUSE_SECONDS)
            self._last_read = now
            return self._seconds


clock = _Clock()


def memory(processes: Iterable[psutil.Process]) -> int:
    """In bytes."""
    total = 0
    for process in processes:
        with suppress(psutil.Error):
            total += process.memory_info().rss
    return total


def disk(folder: Path, processes: Iterable[psutil.Process] = ()) -> float:
    """The bytes in a folder, and on Linux in the deleted files that these processes hold open."""
    deleted = {}
    for process in processes:
        with suppress(OSError), os.scandir(f"/proc/{process.pid}/fd") as links:
            for file in map(os.stat, links):
                if S_ISREG(file.st_mode) and not file.st_nlink:
                    deleted[file.st_ino] = file.st_size
    try:
        return sum(deleted.values()) + sum(_sizes(str(folder)))
    except (OSError, RecursionError):  # a folder that cannot be listed could hold any amount
        return float("inf")


def _sizes(folder: str) -> Iterator[int]:
    with suppress(FileNotFoundError, NotADirectoryError), os.scandir(folder) as entries:
        for entry in entries:
            with suppress(FileNotFoundError):
                yield _ENTRY_BYTES + entry.stat(follow_symlinks=False).st_size
            if entry.is_dir(follow_symlinks=False):
                yield from _sizes(entry.path)
