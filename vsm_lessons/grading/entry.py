"""The first thing that a grading kernel runs. It imports nothing that takes time."""

import signal
from typing import Any


def begin(connection: Any, is_hunt: dict[str, bool], folder: str) -> None:
    """Ctrl+C reaches every process of a terminal, and is for the grader alone to answer."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    from vsm_lessons.grading import worker

    worker.serve(connection, is_hunt, folder)
