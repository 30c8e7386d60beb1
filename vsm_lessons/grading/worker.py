"""A grading kernel's own process, which passes the grader's requests to a `Session`."""

import builtins
import json
import multiprocessing
import os
import signal
import sys
import threading
from contextlib import suppress
from typing import Any, NoReturn

import psutil
from threadpoolctl import threadpool_limits

from vsm_lessons.grading.session import Session


def serve(connection: Any, is_hunt: dict[str, bool], folder: str) -> None:
    """Answer requests until the process is ended."""
    _detach(folder)
    session, own_id = Session(is_hunt), os.getpid()
    connection.send_bytes(b"{}")
    while True:
        action, arguments, seconds = json.loads(connection.recv_bytes())
        if sys.platform != "win32":  # in case the grader dies while compiled code holds the GIL
            signal.alarm(int(seconds) + 10)
        reply = session.reply(action, arguments)
        if os.getpid() != own_id:  # the learner's code forked
            os._exit(0)
        connection.send_bytes(reply.encode())


def _detach(folder: str) -> None:
    """Leave the grader's terminal, folder and process group."""
    if sys.platform != "win32":
        os.setsid()
    threading.Thread(target=_end_with_grader, daemon=True).start()
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8", errors="replace")  # noqa: SIM115
    sys.path[:] = [*map(os.path.abspath, sys.path), folder]
    sys.argv[:] = [""]  # the grader's, which name its files
    os.chdir(folder)
    builtins.input = _no_input
    threadpool_limits(1)  # each core has a kernel of its own


def _end_with_grader() -> None:
    if grader := multiprocessing.parent_process():
        grader.join()
        if sys.platform != "win32":
            os.killpg(0, signal.SIGKILL)
        for child in psutil.Process().children(recursive=True):  # Windows has no process groups
            with suppress(psutil.Error):
                child.kill()
        os._exit(1)


def _no_input(prompt: object = "", /) -> NoReturn:
    raise EOFError("nobody can answer input() during grading")
