"""From counts to weights.

A weight is local × global: a function of tf, the term's count in this document, times a function
of df, the number of the N documents that hold the term. Logarithms are natural ones.
"""

import math
from collections.abc import Callable

import numpy as np
from scipy import sparse

from vsm_lessons.errors import InputError
from vsm_lessons.matrix import TermMatrix
from vsm_lessons.vocabulary import document_frequency

LocalWeight = Callable[[np.ndarray], np.ndarray]
GlobalWeight = Callable[[np.ndarray, int], np.ndarray]


def raw(tf: np.ndarray) -> np.ndarray:
    """The count itself."""
    return np.asarray(tf, dtype=float)


def binary(tf: np.ndarray) -> np.ndarray:
    """1 if the term occurs at all, else 0."""
    return (np.asarray(tf) > 0).astype(float)


def sublinear(tf: np.ndarray, base: float = math.e) -> np.ndarray:
    """1 + log tf, and 0 where tf is 0: each repeat adds less than the one before.

    >>> sublinear([0, 1, 10, 100], base=10).tolist()
    [0.0, 1.0, 2.0, 3.0]
    """
    return binary(tf) + np.log(np.maximum(tf, 1)) / np.log(base)


def no_idf(df: np.ndarray, n_documents: int) -> np.ndarray:
    """1 for every term, rare or common."""
    return np.ones(len(df))


def idf(df: np.ndarray, n_documents: int, base: float = math.e) -> np.ndarray:
    """log(N / df): 0 for a term that is in every document, and for one that is in none.

    >>> idf([100, 10, 1], 100, base=10).tolist()
    [0.0, 1.0, 2.0]
    """
    return binary(df) * np.log(n_documents / np.maximum(df, 1)) / np.log(base)


def smooth_idf(df: np.ndarray, n_documents: int) -> np.ndarray:
    """1 + log((1 + N) / (1 + df)): scikit-learn's IDF, which never falls below 1."""
    return 1 + np.log((1 + n_documents) / (1 + np.asarray(df)))


def bm25_idf(df: np.ndarray, n_documents: int) -> np.ndarray:
    """log(1 + (N − df + ½) / (df + ½)): BM25's IDF, as in the Lucene search library."""
    df = np.asarray(df)
    return np.log(1 + (n_documents - df + 0.5) / (df + 0.5))


def saturate(
    tf: np.ndarray, relative_length: np.ndarray | float, k1: float, b: float
) -> np.ndarray:
    """tf / (tf + k1·(1 − b + b·L)), where L is the document's length over the mean length.

    It rises towards 1 and never gets there. The textbook multiplies it by k1 + 1, which changes
    no ranking; like Lucene, we leave that out.

    >>> saturate(np.array([1, 3, 99]), 1.0, k1=1, b=0.75).tolist()
    [0.5, 0.75, 0.99]
    """
    L = relative_length
    return tf / (tf + k1 * (1 - b + b * L))


def row_lengths(values: sparse.sparray | np.ndarray) -> np.ndarray:
    """The norm of each row: the square root of the sum of its squares."""
    return np.sqrt((values**2).sum(axis=1))


def unit_rows(values: sparse.csr_array | np.ndarray) -> sparse.csr_array | np.ndarray:
    """Each row divided by its norm. A row of zeros has no direction, and stays as it is.

    >>> unit_rows(np.array([[3, 4], [0, 0]])).tolist()
    [[0.6, 0.8], [0.0, 0.0]]
    """
    lengths = row_lengths(values)
    lengths[lengths == 0] = 1
    if isinstance(values, np.ndarray):
        return values / lengths[:, None]
    cells = _for_each_cell(values, lengths)
    return _with_cells(values, np.divide(values.data, cells, out=cells))


def weigh(counts: sparse.csr_array, local: LocalWeight, by_term: np.ndarray) -> sparse.csr_array:
    """local(tf) × the term's global weight, in every stored cell.

    `counts.data` holds those cells, and `counts.indices` the term of each: see `TermMatrix`.
    """
    return _with_cells(counts, local(counts.data) * by_term[counts.indices])


def tfidf(
    counts: TermMatrix, tf: LocalWeight = raw, idf: GlobalWeight = idf, normalise: bool = True
) -> TermMatrix:
    """w(d, t) = tf(d, t) × idf(t), each row then divided by its norm. Documents × terms.

    With `idf=smooth_idf` this is scikit-learn's TfidfTransformer.

    >>> tfidf(count_terms(["red red sea", "blue sea"]), normalise=False).table().round(2)
       blue   red  sea
    0  0.00  1.39  0.0
    1  0.69  0.00  0.0
    """
    df, N = document_frequency(counts).to_numpy(), counts.shape[0]
    w = weigh(counts.values, tf, idf(df, N))  # tf(count) × idf, wherever the count is not 0
    return counts.with_values(unit_rows(w) if normalise else w)


def bm25(counts: TermMatrix, k1: float = 1.5, b: float = 0.75) -> TermMatrix:
    """w(d, t) = tf / (tf + k1·(1 − b + b·L)) × bm25_idf(t). Documents × terms.

    L is the length of d over the mean length.
    k1 says how slowly repeats stop counting, and b how much a long document's weights are lowered.

    >>> bm25(count_terms(["red red sea", "blue sea"])).table().round(2)
       blue   red   sea
    0   0.0  0.37  0.07
    1   0.3  0.00  0.08
    """
    if not (0 <= k1 < np.inf and 0 <= b <= 1):
        raise InputError(f"BM25 needs k1 ≥ 0 and b from 0 to 1, not k1={k1} and b={b}.")
    lengths = counts.values.sum(axis=1)
    L = _for_each_cell(counts.values, lengths) / lengths.mean()
    return tfidf(counts, lambda tf: saturate(tf, L, k1, b), bm25_idf, normalise=False)


def _for_each_cell(matrix: sparse.csr_array, by_row: np.ndarray) -> np.ndarray:
    """A row's number, once for each of the row's stored cells."""
    return np.repeat(by_row, np.diff(matrix.indptr))


def _with_cells(matrix: sparse.csr_array, cells: np.ndarray) -> sparse.csr_array:
    """A new matrix with other numbers in the same stored cells."""
    return sparse.csr_array((cells, matrix.indices.copy(), matrix.indptr.copy()), matrix.shape)
