"""Loops that numba compiles. It is loaded when the first of them runs, and not before."""

import sys
from collections.abc import Callable
from functools import partial, wraps
from threading import Lock
from typing import Any, TypeVar, overload

import numpy as np

Loop = TypeVar("Loop", bound=Callable[..., Any])

_SMALL = 400_000  # entries of arrays, in all: Python gets through them while numba would load
_allowance = 0
_loading = Lock()
_steps: list[Callable[..., Any]] = []
_machine_code: dict[Callable[..., Any], Callable[..., Any]] = {}


def start_uncompiled() -> None:
    """For a short command: let Python run the `or_python` loops, for as long as the work is small.

    Loading numba takes about half a second, even when the machine code is ready on disk. A search
    of a few hundred short texts is over sooner than that.
    """
    global _allowance
    _allowance = 0 if "numba" in sys.modules else _SMALL


def store_nothing() -> None:
    """For a process that may not write to the install: load its machine code, and add none.

    numba has no setting for that.
    """
    from numba.core import caching

    caching.Cache.save_overload = lambda *_: None  # type: ignore[method-assign]
    caching._CacheLocator.ensure_cache_path = lambda *_: None  # type: ignore[method-assign]


@overload
def compiled(loop: Loop, /) -> Loop: ...
@overload
def compiled(**options: Any) -> Callable[[Loop], Loop]: ...
def compiled(loop: Any = None, /, or_python: bool = False, **options: Any) -> Any:
    """Turn a loop into fast machine code, which is kept on disk, and lets other threads run.

    The `options` are those of numba's `njit`, such as `fastmath`. A loop that is marked `or_python`
    heeds `start_uncompiled`. As in numba, `py_func` is the function as it was written.
    """
    if loop is None:
        return partial(compiled, or_python=or_python, **options)

    @wraps(loop)
    def run(*arguments: Any, **keywords: Any) -> Any:
        global _allowance
        if or_python and _allowance > 0:
            _allowance -= sum(a.size for a in arguments if isinstance(a, np.ndarray))
            if _allowance > 0:
                return loop(*arguments, **keywords)
        with _loading:  # or threads that start together would each load a copy of their own
            if loop not in _machine_code:
                _machine_code[loop] = _compile(loop, options)
        return _machine_code[loop](*arguments, **keywords)

    run.py_func = loop  # type: ignore[attr-defined]
    return run


def step(function: Loop) -> Loop:
    """Mark a function that a compiled loop calls. It is compiled as a part of that loop."""
    _steps.append(function)
    return function


def _compile(loop: Callable[..., Any], options: dict[str, Any]) -> Callable[..., Any]:
    from numba import njit
    from numba.extending import register_jitable

    while _steps:
        register_jitable(forceinline=True)(_steps.pop())
    return njit(cache=True, nogil=True, **options)(loop)
