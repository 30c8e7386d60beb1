"""Full arrays: from sparse ones, at a good address, and within the limit on their size."""

import numpy as np
from scipy import sparse

from vsm_lessons.errors import InputError

MAX_DENSE_CELLS = 50_000_000  # 400 MB of double precision


def dense(values: np.ndarray | sparse.sparray) -> np.ndarray:
    """An ordinary array, zeros included."""
    return values if isinstance(values, np.ndarray) else values.toarray()


def aligned_copy(values: np.ndarray) -> np.ndarray:
    """A copy that starts at a multiple of 64 bytes. The processor reads memory in such lines."""
    room = np.empty(values.nbytes + 64, np.uint8)
    copy = np.ndarray(values.shape, values.dtype, room, offset=-room.ctypes.data % 64)
    copy[...] = values
    return copy


def check_dense_size(rows: int, columns: int) -> None:
    """Refuse a full table that would not fit a laptop's memory, before trying to make it."""
    if rows * columns > MAX_DENSE_CELLS:
        raise InputError(
            f"A full table of {rows:,} × {columns:,} is past the limit of {MAX_DENSE_CELLS:,} "
            "cells. Choose fewer documents or terms."
        )
