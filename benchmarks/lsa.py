"""The truncated SVD of a TF-IDF matrix, against scikit-learn's TruncatedSVD at its fastest.

That is in single precision, with the quicker of its two algorithms. Fewer iterations than its
default would be quicker still, but on most corpora it is already less exact than we are. So it is
timed again at equal error: with the fewest of `ITERATIONS` that is as exact as we are, or by
ARPACK if that is quicker.

An error is the largest relative error of the k singular values. ARPACK gives the true ones.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import svds
from sklearn.decomposition import TruncatedSVD

from benchmarks.corpora import corpora
from benchmarks.settings import fastest
from benchmarks.timing import race, seconds
from vsm_lessons.matrix import count_terms
from vsm_lessons.svd import truncated_svd
from vsm_lessons.text import STEMS
from vsm_lessons.weighting import smooth_idf, sublinear, tfidf

K = 100
ROUNDING = 1e-4  # the peer need not be more exact than this, which single precision allows
ITERATIONS = [5, 7, 10, 14, 20, 28]


def compare(matrix: sparse.csr_array) -> dict[str, Any]:
    def ours() -> np.ndarray:
        return truncated_svd(matrix, K).s

    def by(algorithm: str, iterations: int = 5) -> np.ndarray:
        peer = TruncatedSVD(K, algorithm=algorithm, n_iter=iterations, random_state=0)
        return peer.fit(single).singular_values_

    def tried(work: Callable[[], np.ndarray]) -> tuple[float, float]:
        """Its seconds and its error."""
        found: list[np.ndarray] = []
        return seconds(lambda: found.append(work())), float(abs(found[0] / exact - 1).max())

    single = matrix.astype(np.float32)
    exact = np.sort(svds(matrix, K, return_singular_vectors=False, rng=0))[::-1]
    arpack = partial(by, "arpack")
    peer = fastest(partial(by, "randomized"), arpack)
    our_error, peer_error, arpack_s = tried(ours)[1], tried(peer)[1], seconds(arpack)
    figures = {**race(ours, peer), "our_error": our_error, "peer_error": peer_error}
    equal, setting = arpack, "arpack"
    for iterations in ITERATIONS:
        taken, error = tried(way := partial(by, "randomized", iterations))
        if taken > arpack_s:
            break
        if error <= max(our_error, ROUNDING):
            equal, setting = way, f"{iterations} iterations"
            break
    at_equal_error = race(ours, equal, rounds=3 if taken < 1 else 1)["times_as_fast"]
    return figures | {"times_at_equal_error": at_equal_error, "peer_at_equal_error": setting}


def run() -> dict[str, Any]:
    rows = []
    for name, texts in corpora():
        matrix = tfidf(count_terms(texts, STEMS), sublinear, smooth_idf).values
        rows.append({"corpus": name, "documents": len(texts), **compare(matrix)})
    return {"peer": "scikit-learn's TruncatedSVD", "k": K, "runs": rows}
