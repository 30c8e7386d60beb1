"""Clusters of any number of documents: k-means by cosine (Dhillon and Modha, 2001).

Each document is compared with k centres and never with another document, so nothing here has the
size documents × documents.
"""

import numpy as np
import pandas as pd
from scipy import sparse

from vsm_lessons.errors import InputError
from vsm_lessons.matrix import TermMatrix
from vsm_lessons.support.arrays import dense
from vsm_lessons.support.checks import whole_number
from vsm_lessons.weighting import unit_rows

NOWHERE = -1  # the group of a document that shares no weighted term with any centre
SAMPLE = 4_000  # documents that place the centres; all are then sorted among them
ROUNDS = 15
_ALIKE = 1 - 1e-6  # a cosine above this is 1, but for rounding


def nearest_centres(rows: sparse.csr_array, centres: np.ndarray) -> np.ndarray:
    """Step 1, assign: for each of N rows, the number of the centre with the highest cosine.

    >>> nearest_centres(sparse.csr_array([[0.6, 0.8], [1, 0], [0, 0]]), np.eye(2)).tolist()
    [1, 0, -1]
    """
    cosines = rows @ centres.T
    return np.where(cosines.max(axis=1) > 0, cosines.argmax(axis=1), NOWHERE)


def centres_of(rows: sparse.csr_array, groups: np.ndarray, k: int) -> np.ndarray:
    """Step 2, move: each new centre is the sum of its group's rows, scaled to norm 1. k × V.

    >>> centres_of(sparse.csr_array([[3, 0], [0, 4], [0, 2]]), np.array([0, 0, 1]), 2).tolist()
    [[0.6, 0.8], [0.0, 1.0]]
    """
    members = groups[:, None] == np.arange(k)  # N × k: is this row in this group?
    return unit_rows((rows.T @ members.astype(float)).T)  # the product adds up each group's rows


def kmeans(weights: TermMatrix, k: int, seed: int = 0) -> tuple[pd.Series, pd.DataFrame]:
    """Each document's group, and the k × V centres, from any weights of documents × terms.

    It starts from k random documents. Then it assigns (`nearest_centres`) and moves (`centres_of`)
    until no document changes its group, or for ROUNDS rounds. For speed, this uses at most SAMPLE
    documents, and all are assigned at the end. Every group gets at least one document.

    >>> from vsm_lessons.weighting import tfidf
    >>> groups, _ = kmeans(tfidf(count_terms(["salt sea", "red wine", "sea air"])), 2, seed=1)
    >>> bool(groups[0] == groups[2] != groups[1])
    True
    """
    filled = np.flatnonzero(abs(weights.values).sum(axis=1) > 0)  # a row of zeros has no direction
    if not len(filled):
        raise InputError("Every weight is 0, so nothing can be grouped. Add documents that differ.")
    if whole_number("k", k, least=0) not in range(1, min(len(filled), SAMPLE) + 1):
        raise InputError(f"Ask for 1 to {min(len(filled), SAMPLE):,} groups, not {k}.")
    sample = unit_rows(weights.values[np.random.default_rng(seed).permutation(filled)[:SAMPLE]])
    centres, groups = _assign(sample, dense(sample[:k]))
    for _ in range(ROUNDS):
        before = groups
        centres = centres_of(sample, groups, k)
        centres, groups = _assign(sample, centres)
        # A document that shares no term with any centre joins the smallest group.
        groups[groups == NOWHERE] = np.bincount(groups[groups != NOWHERE]).argmin()
        if (groups == before).all():
            break
    everyone = pd.Series(nearest_centres(weights.values, centres), weights.documents, name="group")
    return everyone, pd.DataFrame(centres, columns=weights.terms)


def _assign(rows: sparse.csr_array, centres: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """`nearest_centres`, but a centre that gets no row moves to the row farthest from any centre.

    That happens where two centres start on copies of one text.
    """
    groups = nearest_centres(rows, centres)
    for _ in range(len(centres) + 1):  # a centre that has moved keeps its row, so it moves once
        if not len(empty := np.setdiff1d(range(len(centres)), groups)):
            return centres, groups
        cosines = (rows @ centres.T).max(axis=1)
        if cosines.min() > _ALIKE:
            break
        centres[empty[0]] = dense(rows[[cosines.argmin()]])
        groups = nearest_centres(rows, centres)
    different = len(centres) - len(empty)
    raise InputError(
        f"Only {different} of the documents differ in their terms, so there cannot be "
        f"{len(centres)} groups. Ask for {different} at most."
    )
