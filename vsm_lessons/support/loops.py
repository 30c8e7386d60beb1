"""Loops that numba compiles. It is loaded when the first of them runs, and not before."""

import sys
from collections.abc import Callable
from functools import cache, wraps
from threading import Lock
from typing import Any, TypeVar, cast

import numpy as np

Loop = TypeVar("Loop", bound=Callable[..., Any])

_SMALL = 400_000  # entries of arrays, in all: Python gets through them while numba would load
_allowance = 0
_loading = Lock()
_steps: list[Callable[..., Any]] = []


def start_uncompiled() -> None:
    """For a short command: let Python run the loops itself, for as long as the work is small.

    Loading numba takes about half a second, even when the machine code is ready on disk. A search
    of a few hundred short texts is over sooner than that.
    """
    global _allowance
    _allowance = 0 if "numba" in sys.modules else _SMALL


def compiled(loop: Loop) -> Loop:
    """Turn a loop into fast machine code, as numba's `njit` does. Give arguments by position."""

    @wraps(loop)
    def run(*arguments: Any) -> Any:
        global _allowance
        if _allowance > 0:
            _allowance -= sum(a.size for a in arguments if isinstance(a, np.ndarray))
            if _allowance > 0:
                return loop(*arguments)
        with _loading:  # or threads that start together would each load a copy of their own
            machine_code = _machine_code(loop)
        return machine_code(*arguments)

    return cast(Loop, run)


def step(function: Loop) -> Loop:
    """Mark a function that a compiled loop calls. It is compiled as a part of that loop."""
    _steps.append(function)
    return function


@cache
def _machine_code(loop: Callable[..., Any]) -> Callable[..., Any]:
    from numba import njit
    from numba.extending import register_jitable

    while _steps:
        register_jitable(forceinline=True)(_steps.pop())
    return njit(cache=True, nogil=True)(loop)
