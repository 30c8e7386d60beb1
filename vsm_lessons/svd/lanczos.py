"""The top eigenvectors of Dᵀ·D: all at once for a small D, and step by step for a large one.

The numbers here only balance speed against accuracy.
"""

import numpy as np

from vsm_lessons.support.work import progress
from vsm_lessons.svd.products import Banded

# To find k directions, `_lanczos` collects 3k + 48 vectors, and finds the best mixtures of them.
# In the benchmark, the weakest singular value is then right to about 1%. Fewer are less exact.
_ROOM_PER_DIRECTION, _SPARE_ROOM = 3, 48
_EXACT_UP_TO = 1.5  # × that number: with so few columns, the exact answer is as quick
# It multiplies about k / 6 vectors at a time, in fours, which a processor takes in one step. Wider
# blocks make better use of each pass over the matrix, but leave fewer passes to converge in.
_DIRECTIONS_PER_VECTOR, _NARROWEST, _WIDEST = 6, 4, 32
# Single precision (float32) is twice as fast as float64, but keeps only 7 digits. If the largest s²
# is over 10,000 times the smallest, too few digits are left for the smallest.
_SINGLE_PRECISION_SPAN = 1e-4
_ROUNDING_STEPS = 10  # a length within this many roundings of 0 is noise
_SHORT = 0.1  # scaling up a column this much shorter than the rest costs two digits
_NOISE_AT_LENGTH_ONE = 1e-3  # what is noise once the columns have been scaled to length 1


def top_eigenvectors_of_gram(D: Banded, k: int) -> np.ndarray:
    """The eigenvectors of Dᵀ·D with the k largest eigenvalues, as columns."""
    size = _ROOM_PER_DIRECTION * k + _SPARE_ROOM
    if D.width <= _EXACT_UP_TO * size:
        _, W = _top_eigenvectors(D.gram(), k)
    else:
        squares, W = _lanczos(D.astype(np.float32), k, size)
        if squares[-1] < _SINGLE_PRECISION_SPAN * squares[0]:
            _, W = _lanczos(D, k, size)
    return np.ascontiguousarray(W, dtype=float)


def _top_eigenvectors(symmetric: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
    """The k largest eigenvalues and their vectors. Only the upper triangle is read."""
    values, vectors = np.linalg.eigh(symmetric, UPLO="U")
    return values[::-1][:k], np.ascontiguousarray(vectors[:, ::-1][:, :k])


def _lanczos(D: Banded, k: int, size: int) -> tuple[np.ndarray, np.ndarray]:
    """The k largest eigenvalues of Dᵀ·D and their vectors, by the block Lanczos method.

    As in lesson 05, a vector that is multiplied by Dᵀ·D again and again turns towards the strongest
    direction. Here a block of a few random vectors is multiplied, and every result is kept:

    1. Make the block orthogonal to the vectors so far, and add it to `basis`.
    2. Multiply it by Dᵀ·D, to get the next block. Repeat until `basis` has `size` vectors.
    3. The strong directions are now very nearly mixtures of those vectors. The eigenvectors of
       `small`, which is Dᵀ·D measured on those vectors as axes, say which mixtures.

    Dᵀ·D is symmetric, so but for rounding a product is orthogonal to all but the last two blocks.
    """
    rng = np.random.default_rng(0)
    width = int(
        np.clip(k // _DIRECTIONS_PER_VECTOR // _NARROWEST * _NARROWEST, _NARROWEST, _WIDEST)
    )
    size -= size % width
    basis = np.empty((D.width, size), D.dtype, order="F")
    small = np.zeros((size, size), D.dtype)  # basisᵀ·(Dᵀ·D)·basis
    block = rng.standard_normal((len(basis), width), D.dtype)
    for start in progress(range(0, size, width), "SVD"):
        new, last_two = slice(start, start + width), slice(max(0, start - width), start + width)
        noise = _ROUNDING_STEPS * np.finfo(D.dtype).eps * small.diagonal().max()
        block = basis[:, new] = _new_directions(D, block, basis[:, :start], noise, rng)
        block = D.gram_times(block)
        small[last_two, new] = _subtract_projections(D, block, basis[:, last_two])
    squares, vectors = _top_eigenvectors(small, k)
    return squares, np.vstack([*D.each(lambda B: B @ vectors, np.array_split(basis, len(D.parts)))])


def _subtract_projections(D: Banded, block: np.ndarray, known: np.ndarray) -> np.ndarray:
    """block −= known·(knownᵀ·block), in bands of rows. Gives the dot products, knownᵀ·block."""
    blocks, knowns = np.array_split(block, len(D.parts)), np.array_split(known, len(D.parts))
    dots = np.sum([*D.each(lambda K, B: K.T @ B, knowns, blocks)], axis=0)
    list(D.each(lambda K, B: np.subtract(B, K @ dots, out=B), knowns, blocks))
    return dots


def _new_directions(
    D: Banded, block: np.ndarray, known: np.ndarray, noise: float, rng: np.random.Generator
) -> np.ndarray:
    """The block's columns, made into unit vectors that are orthogonal to each other and to `known`.

    Subtract their projections onto `known`. Then turn them to the block's own singular vectors.
    """
    _subtract_projections(D, block, known)
    squares, turn = np.linalg.eigh(block.T @ block)
    if squares[0] > max(noise**2, _SHORT**2 * squares[-1]):
        return block @ (turn / np.sqrt(squares))
    # Scaling a short column up scales up its rounding errors, so repeat the work. A column that
    # holds only errors is replaced by a random one.
    block = block @ turn
    spent = np.linalg.norm(block, axis=0) <= noise
    block[:, spent] = rng.standard_normal((len(block), spent.sum()))
    block /= np.linalg.norm(block, axis=0)
    return _new_directions(D, block, known, _NOISE_AT_LENGTH_ONE, rng)
