"""The sweeper. However the grader ends, it then ends the kernels and deletes their folders."""

import os
import signal
import sys
from contextlib import suppress
from tempfile import TemporaryDirectory

import psutil


def kill(kernel: int) -> None:
    """End a kernel, and the processes that it started."""
    family = []
    with suppress(psutil.Error):
        family.append(psutil.Process(kernel))
        if sys.platform == "win32":  # which has no process groups
            family += family[0].children(recursive=True)
    with suppress(OSError):
        if sys.platform != "win32":
            os.killpg(kernel, signal.SIGKILL)
    for member in family:
        with suppress(psutil.Error):
            member.kill()


def serve(parent: str) -> None:
    """Make a folder in `parent`, and print its name. A line of input says that the kernel with
    that id has started or has ended. After the last, or an empty one, sweep."""
    with TemporaryDirectory(prefix="vsm-grade-", dir=parent, ignore_cleanup_errors=True) as folder:
        os.chmod(folder, 0o711)  # a kernel that runs as another user has to reach its own
        print(os.path.basename(folder), flush=True)
        running: set[int] = set()
        while line := sys.stdin.readline().strip():
            running ^= {int(line)}
        for kernel in running:
            kill(kernel)


if __name__ == "__main__":
    with suppress(BrokenPipeError):
        serve(sys.argv[1])
