"""A fresh process for a notebook's code, watched for time and memory, and ended with its children.

Where the system allows, it is forked from a server that has imported the libraries and has run no
learner's code. That takes hundredths of a second, where a new Python takes a second or two.
"""

import json
import multiprocessing
import os
import signal
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache
from multiprocessing import forkserver, resource_tracker
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event, Lock
from typing import Any

import psutil

from vsm_lessons.course.sources import sources
from vsm_lessons.errors import InputError
from vsm_lessons.grading import entry

_START_SECONDS = 300
_GLANCE_SECONDS = 0.05
_MAX_REPLY_BYTES = 11_000_000  # a little more than the worker sends
_PROCESSES = Lock()  # starting one polls all the others, and two threads must not poll one at once


@dataclass(frozen=True)
class Limits:
    seconds: float = 30  # for one statement of the learner's, or one check
    megabytes: int = 2000
    cancelled: Event = field(default_factory=Event)


class Halted(Exception):
    """The kernel is lost. The message finishes a sentence that begins "It"."""

    def __init__(self, status: str, message: str) -> None:
        super().__init__(message)
        self.status = status


class Kernel:
    def __init__(self, is_hunt: dict[str, bool], folder: str, limits: Limits) -> None:
        self.limits = limits
        self.family: set[psutil.Process] = set()
        self.connection, theirs = _context().Pipe()
        self.process = _context().Process(target=entry.begin, args=(theirs, is_hunt, folder))
        with _PROCESSES, theirs:
            self.process.start()
        with suppress(psutil.Error):
            self.family.add(psutil.Process(self.process.pid))

    def ask(self, action: str, *arguments: object, seconds: float) -> dict[str, Any]:
        with suppress(OSError):  # a dead kernel shows in the reply
            self.connection.send_bytes(json.dumps([action, arguments, seconds]).encode())
        return self.reply(seconds)

    def reply(self, seconds: float) -> dict[str, Any]:
        deadline = time.monotonic() + seconds
        try:
            while not self.limits.cancelled.is_set():
                has_replied = self.connection.poll(_GLANCE_SECONDS)
                if not has_replied:
                    self._note_children()
                # After a reply too, or the next statement would get the blame.
                if self._megabytes() > self.limits.megabytes:
                    raise Halted("crashed", f"took over {self.limits.megabytes:,} MB of memory")
                if has_replied:
                    return {**json.loads(self.connection.recv_bytes(_MAX_REPLY_BYTES))}
                if time.monotonic() > deadline:
                    raise Halted("timeout", f"was still running after {seconds:g} s")
        except (EOFError, OSError, ValueError, TypeError, RecursionError):
            raise Halted("crashed", "killed the kernel") from None
        raise KeyboardInterrupt

    def _note_children(self) -> None:
        with suppress(psutil.Error):
            self.family.update(psutil.Process(self.process.pid).children(recursive=True))

    def _megabytes(self) -> float:
        total = 0
        for member in self.family:
            with suppress(psutil.Error):
                total += member.memory_info().rss
        return total / 1e6

    def end(self) -> None:
        self._note_children()
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self.process.pid, signal.SIGKILL)
        for member in self.family:
            with suppress(psutil.Error):
                member.kill()
        with _PROCESSES:
            self.process.join()
            self.process.close()
        self.connection.close()


@contextmanager
def fresh_kernel(
    is_hunt: dict[str, bool], files: Iterable[tuple[str, bytes]], limits: Limits
) -> Iterator[Kernel]:
    """A kernel in a scratch folder that holds only these files.

    `is_hunt` has the name of each exercise. The kernel is told nothing else about them.
    """
    with TemporaryDirectory(prefix="vsm-grade-", ignore_cleanup_errors=True) as folder:
        for name, content in files:
            with suppress(OSError):  # a name too long to store cannot be imported either
                Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
                Path(folder, name).write_bytes(content)
        kernel = Kernel(is_hunt, folder, limits)
        try:
            try:
                kernel.reply(_START_SECONDS)
            except Halted as halt:  # no student's fault, so no grade may come of it
                raise InputError(
                    f"A kernel could not start: it {halt}. Allow more --memory, or reinstall."
                ) from None
            yield kernel
        finally:
            kernel.end()


@cache
def _context() -> Any:
    if sys.platform != "linux":  # macOS's own libraries are not safe across a fork
        return multiprocessing.get_context("spawn")
    context = multiprocessing.get_context("forkserver")
    checks = [f"vsm_lessons.exercises.lesson{source.number}" for source in sources()]
    context.set_forkserver_preload(["vsm_lessons.grading.worker", *checks])
    # The server inherits this mask, so Ctrl+C cannot break into its imports. The tracker goes
    # first, since starting it lifts the mask.
    resource_tracker.ensure_running()
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        forkserver.ensure_running()
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
    return context
