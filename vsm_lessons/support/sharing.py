"""Sharing the rows of a large table among the cores, for work that takes under a second.

How the rows are cut depends on the table alone. So the results are the same on any number of cores.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np

from vsm_lessons.support.work import thread_pool

Map: TypeAlias = Callable[..., Iterable[Any]]


@contextmanager
def map_on_cores(worth_it: bool) -> Iterator[Map]:
    """A `map` that does its jobs side by side. For a little work, Python's own is quicker.

    >>> with map_on_cores(worth_it=True) as each:
    ...     list(each(len, ["red", "gull"]))
    [3, 4]
    """
    if not worth_it:
        yield map
        return
    with thread_pool() as pool:
        yield pool.map


def bands(starts: np.ndarray, size: int) -> list[slice]:
    """Cut rows into 1, 2, 4 or more bands, with equal numbers of cells, and about `size` at most.

    Row r has the cells from `starts[r]` to `starts[r + 1]`.

    >>> bands(np.array([0, 6, 8, 10, 12]), size=10)
    [slice(0, 1, None), slice(1, 4, None)]
    """
    count, rows = 1 << int(starts[-1] // size).bit_length(), len(starts) - 1
    cuts = np.searchsorted(starts, np.arange(1, count) * int(starts[-1]) // count)
    return [slice(*ends) for ends in pairwise([0, *sorted({*cuts.tolist(), rows})])]
