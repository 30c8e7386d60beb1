"""The products that an SVD spends its time on, with the rows of D shared among the cores.

If D is cut into bands of rows, then D·X is the bands' products one below the other, and Dᵀ·D is
the sum of each band's own.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import reduce
from operator import iadd
from typing import TypeAlias

import numpy as np
from scipy import sparse

from vsm_lessons.support.blas import one_blas_thread
from vsm_lessons.support.sharing import Map, bands, map_on_cores

Matrix: TypeAlias = np.ndarray | sparse.sparray

_BAND = 200_000  # stored cells: fewer are not worth a thread
_PER_COLUMN = 40  # or adding up the bands' products, each as large as X, would cost too much
_FULL = 1 / 20  # with this share of its cells in use, a row is multiplied faster with its zeros in


@dataclass(frozen=True)
class Banded:
    """A matrix D as `parts`, which hold its `rows`. `each` maps a function over them."""

    parts: list[Matrix]
    rows: list[slice]
    each: Map

    @property
    def width(self) -> int:
        return self.parts[0].shape[1]

    @property
    def dtype(self) -> np.dtype:
        return self.parts[0].dtype

    def astype(self, dtype: type) -> "Banded":
        return Banded([part.astype(dtype) for part in self.parts], self.rows, self.each)

    def __matmul__(self, X: np.ndarray) -> np.ndarray:
        """D·X."""
        product = np.empty((self.rows[-1].stop, X.shape[1]))
        list(self.each(lambda B, rows: np.copyto(product[rows], B @ X), self.parts, self.rows))
        return product

    def gram(self) -> np.ndarray:
        """Dᵀ·D, the Gram matrix: the dot products of all the columns."""
        return reduce(iadd, self.each(_gram, self.parts))

    def gram_times(self, X: np.ndarray) -> np.ndarray:
        """Dᵀ·D·X, without making Dᵀ·D."""
        return reduce(iadd, self.each(lambda B: B.T @ (B @ X), self.parts))


@contextmanager
def on_all_cores(D: Matrix) -> Iterator[Banded]:
    """D in bands, and threads to multiply them. numpy's own threads would get in their way."""
    rows, parts = [slice(0, D.shape[0])], [D]
    if not isinstance(D, np.ndarray):
        D = D.tocsr()
        rows = bands(D.indptr, max(_BAND, _PER_COLUMN * D.shape[1]))
        parts = [_band_of(D, its) for its in rows]
    with one_blas_thread(), map_on_cores(len(rows) > 1) as each:
        yield Banded(parts, rows, each)


def _band_of(matrix: sparse.csr_array, rows: slice) -> sparse.csr_array:
    """`matrix[rows]`, several times as fast: the cells of a band lie side by side."""
    starts = matrix.indptr[rows.start : rows.stop + 1]
    cells = slice(starts[0], starts[-1])
    stored = matrix.data[cells], matrix.indices[cells], starts - starts[0]
    return sparse.csr_array(stored, (len(starts) - 1, matrix.shape[1]))


def _gram(B: Matrix) -> np.ndarray:
    """Bᵀ·B. A row with n cells costs n² steps, so a few common terms are most of the work."""
    if isinstance(B, np.ndarray):
        return B.T @ B
    is_full = np.diff(B.indptr) > _FULL * B.shape[1]
    full, thin = B[is_full].toarray(), B[~is_full]
    return full.T @ full + (thin.T @ thin).toarray()
