"""Counts from 754 classic books and the speeches, 61 million words in all, made ahead of time."""

from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse

from vsm_lessons.matrix import TermMatrix
from vsm_lessons.support.paths import DATA
from vsm_lessons.support.writing import replacing

FOLLOWING_FILE = DATA / "following.npz"


def following_words() -> TermMatrix:
    """X[w, c]: how often c comes straight after w, for the 12,000 commonest words, in that order.

    Punctuation is dropped first, so a sentence's first word follows the last of the one before.
    """
    return unpack_counts(FOLLOWING_FILE)


def pack_counts(table: TermMatrix, path: Path) -> None:
    """Store a square table of counts. Steps between columns are small, and so compress well."""
    cells = table.values.sorted_indices()
    with replacing(path) as draft:
        np.savez_compressed(
            draft,
            words=np.frombuffer("\n".join(table.terms).encode(), np.uint8),
            starts=cells.indptr,
            # In Fortran order all the first bytes lie together, then all the second, and so on.
            steps=_bytes(np.diff(cells.indices, prepend=0)),
            counts=_bytes(cells.data),
        )


def unpack_counts(path: Path) -> TermMatrix:
    with np.load(path, allow_pickle=False) as stored:
        words = pd.Index(stored["words"].tobytes().decode().split("\n"), dtype=str)
        columns = _numbers(stored["steps"]).cumsum(dtype=np.int32)
        counts = _numbers(stored["counts"]).astype(np.int64)  # their squares pass 32 bits
        cells = sparse.csr_array((counts, columns, stored["starts"]), (len(words), len(words)))
    return TermMatrix(cells, words, words)


def _bytes(numbers: np.ndarray) -> np.ndarray:
    return np.asfortranarray(numbers.astype("<i4").view(np.uint8).reshape(-1, 4))


def _numbers(table: np.ndarray) -> np.ndarray:
    return np.ascontiguousarray(table).view("<i4").ravel()
