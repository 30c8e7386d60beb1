"""Remembering an engine's latest results, in a way that lets the engine be sent to a worker."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any

import numpy as np


class Remembered:
    """A function that remembers its last `size` results. Unlike `lru_cache`, it can be pickled."""

    def __init__(self, function: Callable[[Any], np.ndarray], size: int) -> None:
        self._function, self._size, self._recall = function, size, lru_cache(size)(function)

    def __call__(self, argument: Hashable) -> np.ndarray:
        return self._recall(argument)

    def __reduce__(self) -> tuple[Any, ...]:
        return Remembered, (self._function, self._size)
