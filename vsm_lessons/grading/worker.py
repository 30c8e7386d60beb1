"""A grading kernel's own process, which passes the grader's requests to a `Session`.

Requests come on standard input and replies go to standard output, as a line of JSON each.
"""

import builtins
import json
import os
import sys
import tempfile
from typing import Any, NoReturn

from vsm_lessons.grading.confinement import proof
from vsm_lessons.grading.session import Session
from vsm_lessons.support import loops


def serve() -> None:
    """The first request sets the kernel up. No code is run in one that fails its proof."""
    with open(os.dup(0), "rb") as requests, open(os.dup(1), "wb") as replies:

        def send(reply: str) -> None:
            replies.write(f"{reply}\n".encode())
            replies.flush()

        order = json.loads(requests.readline())
        _detach(order["folder"], order["environment"], order["path"], order["bytes"])
        try:
            if order["confinement"]:
                _confine(**order["confinement"])
        except Exception as error:
            send(json.dumps({"unconfined": str(getattr(error, "reason", None) or error)}))
            return
        session, own_id = Session(order["is_hunt"]), os.getpid()
        send("{}")
        for request in requests:
            reply = session.reply(*json.loads(request))
            if os.getpid() != own_id:  # the learner's code forked
                os._exit(0)
            send(reply)


def _detach(folder: str, environment: dict[str, str], path: list[str], most_bytes: int) -> None:
    """Leave the grader's terminal and folder."""
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8", errors="replace")  # noqa: SIM115
    builtins.input = _no_input
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    tempfile.tempdir = folder
    sys.path[:] = [*path, folder]
    sys.argv[:] = [""]
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (most_bytes, most_bytes))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def _confine(targets: tuple[str, int], **rules: Any) -> None:
    if sys.platform == "linux":  # on macOS it was confined from its start
        from vsm_lessons.grading.confinement import linux

        linux.confine(**rules)
    proof.attempt(*targets)
    loops.store_nothing()


def _no_input(prompt: object = "", /) -> NoReturn:
    raise EOFError("nobody can answer input() during grading")


if __name__ == "__main__":
    serve()
