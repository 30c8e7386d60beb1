"""Proof that a kernel is confined: it must be refused a file and a socket of the grader's."""

import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

from vsm_lessons.errors import InputError

_LOOPBACK = "127.0.0.1"


class Unconfined(InputError):
    def __init__(self, why: str) -> None:
        super().__init__(
            f"Students' code cannot be confined here, so none was run: {why.rstrip('.')}. Grade on "
            "Linux 5.13 or newer, or add --trust to run that code with your own rights."
        )


@contextmanager
def targets(folder: Path) -> Iterator[tuple[str, int]]:
    """In the grader: a file and a port, which any process of the same user's could reach."""
    with NamedTemporaryFile(dir=folder) as file, socket.create_server((_LOOPBACK, 0)) as server:
        yield file.name, server.getsockname()[1]


def attempt(file: str, port: int) -> None:
    """In the kernel. Raises an error unless the system refuses each."""
    ways: dict[str, Callable[[], Any]] = {
        "read a file of the grader's": lambda: open(file, "rb"),  # noqa: SIM115
        "write to a file of the grader's": lambda: open(file, "ab"),  # noqa: SIM115
        "connect to a socket": lambda: socket.create_connection((_LOOPBACK, port)),
    }
    for what, way in ways.items():
        with suppress(PermissionError), way():
            raise RuntimeError(f"a kernel could {what}")
