"""The fork server. It has imported the libraries, and knows nothing of the grader or any student.

A fork takes hundredths of a second, where a new Python takes a second or two.
"""

import gc
import os
import signal
import socket
from contextlib import suppress
from importlib import import_module

from vsm_lessons.exercises import LESSONS, exercises_of
from vsm_lessons.grading import worker
from vsm_lessons.support import loops


def serve() -> None:
    """For each pair of pipes that comes over standard input, fork a kernel, and send its id."""
    loops.store_nothing()  # which also loads numba, once for all kernels
    for lesson in LESSONS:
        exercises_of(lesson)
    with suppress(Exception):  # a kernel that needs it will say why it cannot be had
        import_module("vsm_lessons.grading.confinement.linux")
    gc.freeze()  # or each kernel would copy the memory that its collector looks at
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # nobody waits for a kernel
    grader = socket.socket(fileno=0)
    with suppress(ConnectionError):
        while pipes := socket.recv_fds(grader, 1, 2)[1]:
            if not (kernel := os.fork()):
                _become_kernel(pipes)
            for pipe in pipes:
                os.close(pipe)
            grader.sendall(b"%d" % kernel)


def _become_kernel(pipes: list[int]) -> None:
    try:
        os.setsid()
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        for stream, pipe in enumerate(pipes):
            os.dup2(pipe, stream)
            os.close(pipe)
        worker.serve()
    finally:
        os._exit(1)


if __name__ == "__main__":
    serve()
