"""A permutation test of many words at once: is a difference larger than shuffled groups give?

A *unit* is what is shuffled whole: a document, or documents that belong together. A *permutation*
puts each unit in one of two groups. Permutation 0 is always the real one.
"""

import numpy as np
from scipy import sparse

LEVEL = 0.05  # the chance of one or more false findings, among all the words that are tested


def permute(in_first: np.ndarray, shuffles: int, seed: int) -> np.ndarray:
    """The real groups, and then shuffled ones of the same sizes. Units × (1 + shuffles).

    >>> permute(np.array([True, False, False]), shuffles=4, seed=0).sum(axis=0).tolist()
    [1, 1, 1, 1, 1]
    """
    permutations = np.repeat(in_first[:, None], 1 + shuffles, axis=1)
    np.random.default_rng(seed).permuted(permutations[:, 1:], axis=0, out=permutations[:, 1:])
    return permutations


def evened(x: sparse.csr_array, n: np.ndarray, most: float) -> tuple[sparse.csr_array, np.ndarray]:
    """Counts and lengths, weighted so that no unit counts more than one of `most` tokens.

    Shuffling takes the units to be alike. If a few long ones outweighed the rest, the shuffles
    would be no guide to a real group that held them all.

    >>> x, n = evened(sparse.csr_array([[1, 20]]), np.array([10, 100]), most=10)
    >>> (x.toarray() / n).round(2).tolist(), bool(np.isclose(*n))
    ([[0.1, 0.2]], True)
    """
    weights = most / np.maximum(n, most)
    weights *= (weights @ n + 1) / (weights**2 @ n + 1)  # so that the sums vary as counts do
    return sparse.csr_array(
        (x.data * weights[x.indices], x.indices, x.indptr), x.shape
    ), weights * n


def share_gaps(
    x: sparse.csr_array, n: np.ndarray, permutations: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Each term's share of the first group minus its share of the second, and the standard error.

    The standard error is the size of gap that chance usually makes.
    Unit u has n[u] tokens, of which x[t, u] are term t. Both results are terms × permutations.

    The error comes from e[t, u] = x[t, u] − p[t] n[u], where p is the share in both groups. So it
    is large for a term that comes in bursts. It is estimated twice, from all the units and from
    each group's own, and the larger is used. The first is too small if the groups' units differ
    in length, and the second if a group is too small to hold the term even once.

    >>> x = sparse.csr_array([[3.0, 5, 1, 1]])
    >>> gap, error = share_gaps(x, np.full(4, 10.0), np.array([[1], [1], [0], [0]]))
    >>> round(gap.item(), 2), round(error.item(), 2)
    (0.3, 0.17)
    """
    x, n = x.astype(np.float32), n.astype(np.float32)
    first = permutations.astype(np.float32, copy=False)
    total = x.sum(axis=1)[:, None]
    p = total / n.sum()
    n_first, n_second = n @ first, n @ (1 - first)
    per_first, per_second = 1 / np.maximum(n_first, 1), 1 / np.maximum(n_second, 1)
    gap = (x @ first - p * n_first) * ((per_first + per_second) * (n_first * n_second > 0))

    # e² = x (x − 2 p n) + p² n², whose first part is as sparse as x.
    part = x.copy()
    part.data *= x.data - 2 * np.repeat(p, np.diff(x.indptr)) * n[x.indices]
    squares = part.sum(axis=1)[:, None] + p**2 * (n @ n)
    squares_first = part @ first + p**2 * (n**2 @ first)
    from_each = squares_first * (per_first**2 - per_second**2) + squares * per_second**2
    from_all = np.maximum(squares, total * (1 - p)) / n.sum() * (per_first + per_second)
    return gap, np.sqrt(np.maximum(from_each, from_all + np.finfo(np.float32).tiny))


def p_values(scores: np.ndarray) -> np.ndarray:
    """For each word, the share of permutations whose best word scores as much as it really does.

    The more words are tested, the higher the best score of a permutation, and the stricter the
    test (Westfall and Young's max-T). `scores` is words × permutations. Column 0 is the real
    groups, which gives the 1 in (1 + count) / (1 + shuffles).

    >>> p_values(np.array([[5, 1, 2, 0], [2, 3, 1, 1]])).tolist()
    [0.25, 0.75]
    """
    rounding = 1e-3  # a shuffle that repeats the real groups must count as a tie
    return (scores.max(axis=0, initial=0) >= scores[:, :1] - rounding).mean(axis=1)
