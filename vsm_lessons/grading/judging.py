"""Checking an assignment's answer from outside its kernel: inputs go in, plain results come out."""

from collections.abc import Callable
from threading import Lock
from typing import Any

from vsm_lessons.exercises.checks import Exercise, Hunt, Verdict
from vsm_lessons.exercises.values import as_data, from_data
from vsm_lessons.grading.scheme import Scheme

_ONE_AT_A_TIME = Lock()  # a hunt's check redirects the whole process's output
_UNREADABLE = Verdict("wrong", "The answer's result could not be read, or is far too large.")


def judge(scheme: Scheme, exercise: Exercise | Hunt, ask: Callable[..., dict[str, Any]]) -> Verdict:
    """`ask` puts a request to the kernel. Nothing in its reply is trusted."""
    name = exercise.name
    if isinstance(exercise, Hunt):
        reply = ask("value", name)
    else:  # the kernel has a lesson's own cases, which need not be plain
        lesson = scheme.taken.get(name)
        visible = scheme.exercises[name]
        known = len(visible.cases) if lesson and isinstance(visible, Exercise) else 0
        reply = ask("call", name, lesson, as_data(list(exercise.cases[known:])))
    with _ONE_AT_A_TIME:
        try:
            if isinstance(exercise, Hunt) or "value" in reply:
                return exercise.check(from_data(reply["value"]))
            borrowed = [str(function)[:100] for function in reply["borrowed"]]
            return exercise.judge(list(from_data(reply["results"])), borrowed)
        except Exception:
            return _UNREADABLE
