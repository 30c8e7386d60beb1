"""Inside a grading kernel: an IPython shell that runs statements, and checks answers on request.

A lesson's checks are taken from the package, so the notebook's own `lesson` plays no part. An
assignment's are not here at all: see `judging`. What the learner's code prints is thrown away.
"""

import builtins
import json
import multiprocessing
import os
import signal
import sys
import threading
from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any, NoReturn

import psutil
from IPython.core.interactiveshell import InteractiveShell
from threadpoolctl import threadpool_limits
from traitlets.config import Config

from vsm_lessons.exercises import Exercise, exercises_of
from vsm_lessons.exercises.values import from_data, result_as_data

_MOST_BYTES = {"call": 10_000_000, "value": 100_000}  # of a reply to each


class _Shell(InteractiveShell):
    def enable_gui(self, gui: str | None = None) -> None:
        """There is no screen."""


class Session:
    def __init__(self, is_hunt: dict[str, bool]) -> None:
        self.is_hunt = is_hunt
        self.answers: dict[str, Any] = {}
        settings = Config({"HistoryManager": {"enabled": False}})
        self.shell = _Shell.instance(config=settings, ipython_dir=os.getcwd())

    def run(self, code: str, own: bool) -> dict[str, Any]:
        """Run a statement. Says which answers it gave, and the error that it ended in."""
        names, compiler, error = self.shell.user_ns, self.shell.compile, ""
        before = {name: names[name] for name in self.is_hunt if name in names}
        try:
            exec(compiler(f"{code}\n", compiler.cache(code), "exec"), names)
        except BaseException as failure:
            error = _describe(failure)
        given = {
            name: names[name]
            for name, is_hunt in self.is_hunt.items()
            if own and name in names and (name not in before or names[name] is not before[name])
            # `for rank in ...`, further down, is not a new attempt at the function `rank`.
            if name not in self.answers or is_hunt or callable(names[name])
        }
        self.answers |= given
        return {"given": list(given), "error": error}

    def check(self, name: str, lesson: str) -> dict[str, Any]:
        return asdict(exercises_of(lesson)[name].check(self.answers[name]))

    def value(self, name: str) -> dict[str, Any]:
        return {"value": result_as_data(self.answers[name])}

    def call(self, name: str, lesson: str | None, cases: list[Any]) -> dict[str, Any]:
        """An answer's results: on the cases of the lesson that it is from, if any, and on these."""
        if not callable(self.answers[name]):
            return self.value(name)
        known: Any = exercises_of(lesson)[name] if lesson else Exercise(name, "", [], print)
        trial = replace(known, cases=[*known.cases, *from_data(cases)])
        results, borrowed = trial.attempt(self.answers[name])
        return {"results": [result_as_data(result) for result in results], "borrowed": borrowed}

    def reply(self, action: str, arguments: list[Any]) -> str:
        try:
            reply = json.dumps(getattr(self, action)(*arguments), default=str)
        except BaseException as failure:  # such as sys.exit() within the answer
            return json.dumps({"error": _describe(failure)})
        is_too_long = len(reply) > _MOST_BYTES.get(action, len(reply))
        return json.dumps({"error": "a result that is far too large."}) if is_too_long else reply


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


def _describe(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}".removesuffix(": ")[:300]
