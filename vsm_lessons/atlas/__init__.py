"""Several maps of the same words: by PCA, by t-SNE, and along axes that words define."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist
from threadpoolctl import threadpool_limits

from vsm_lessons.atlas.flattening import flatten
from vsm_lessons.errors import InputError
from vsm_lessons.support.arrays import dense
from vsm_lessons.support.blas import one_blas_thread
from vsm_lessons.support.checks import as_words, one_of, whole_number
from vsm_lessons.vectors import WordVectors
from vsm_lessons.weighting import unit_rows

MOST_WORDS = 1000


class Atlas:
    """Some words of a vocabulary, laid out once by PCA and once by t-SNE.

    >>> vectors = WordVectors(pd.Index(list("abcde")), np.random.default_rng(0).random((5, 3)))
    >>> atlas = Atlas(vectors, list("abcd"))
    >>> atlas.maps["t-SNE"].shape, atlas.with_word("PCA", "e").shape
    ((4, 2), (5, 2))
    """

    def __init__(self, vectors: WordVectors, words: Sequence[str], seed: int = 0) -> None:
        words = list(dict.fromkeys(as_words(words)))
        if not 3 <= len(words) <= MOST_WORDS:
            raise InputError(f"Choose from 3 to {MOST_WORDS:,} words to map, not {len(words):,}.")
        self.vectors, self.mapped = vectors, vectors.take(words)
        flat = flatten(self.mapped)
        self.variance_kept = flat.kept
        self.maps = {"PCA": flat.points, "t-SNE": tsne(self.mapped, seed)}

    def with_word(self, method: str, word: str) -> pd.DataFrame:
        """A map with any word of the vocabulary on it. The other words stay where they are.

        PCA has a formula for a newcomer. t-SNE has none, so it stands beside its nearest word.
        """
        one_of("method", method, self.maps)
        points = self.maps[method]
        if word in self.mapped:
            return points
        spots, direction = points.to_numpy(), self.vectors.direction(word)
        if method == "PCA":
            middle = np.asarray(self.mapped.unit.mean(axis=0)).ravel()
            products = self.mapped.unit @ (direction - middle)
            spot = products @ spots / (spots**2).sum(axis=0).clip(min=1e-12)
        else:
            spot = spots[np.argmax(self.mapped.unit @ direction)] + np.ptp(spots, axis=0) / 100
        return pd.concat([points, pd.DataFrame([spot], [word], points.columns)])


def tsne(vectors: WordVectors, seed: int = 0) -> pd.DataFrame:
    """Points that keep each word near its neighbours (van der Maaten and Hinton, 2008). Words × 2.

    They start at random, so each seed gives another map.
    """
    from sklearn.manifold import TSNE

    seed = whole_number("seed", seed, least=0, most=2**32 - 1)
    reach = min(15, (len(vectors) - 1) / 3)  # about how many neighbours each word attends to
    model = TSNE(perplexity=reach, metric="precomputed", init="random", random_state=seed)
    with one_blas_thread(), threadpool_limits(1, "openmp"):
        points = model.set_params(max_iter=500).fit_transform((1 - _cosines(vectors)).clip(min=0))
    return pd.DataFrame(points.astype(float), vectors.words, ["t-SNE 1", "t-SNE 2"])


def axis(vectors: WordVectors, start: str, end: str) -> np.ndarray:
    """The direction from one word to another, at length 1. A word's place is its cosine with it.

    >>> compass = WordVectors(pd.Index(["east", "north"]), np.array([[2.0, 0], [0, 5.0]]))
    >>> axis(compass, "east", "north").round(2).tolist()
    [-0.71, 0.71]
    """
    step = vectors.direction(end) - vectors.direction(start)
    if not step.any():
        raise InputError(f"{start} and {end} point the same way. Choose two words that differ.")
    return unit_rows(step[None])[0]


def neighbours_kept(vectors: WordVectors, points: pd.DataFrame, top: int = 5) -> float:
    """The share of each mapped word's `top` nearest mapped words that are also nearest on the map.

    >>> line = WordVectors(pd.Index(list("abc")), np.array([[1, 0], [1, 0.1], [0, 1]]))
    >>> round(neighbours_kept(line, pd.DataFrame([[0, 0], [5, 0], [6, 0]], line.words), top=1), 2)
    0.67
    """
    top = min(whole_number("top", top), len(points) - 1)

    def nearest(distances: np.ndarray) -> np.ndarray:
        np.fill_diagonal(distances, np.inf)
        return np.argpartition(distances, top - 1)[:, :top]

    true = nearest(1 - _cosines(vectors.take(points.index.tolist())))
    drawn = nearest(cdist(points, points))
    return float((true[:, :, None] == drawn[:, None, :]).any(axis=2).mean())


def _cosines(vectors: WordVectors) -> np.ndarray:
    return dense(vectors.unit @ vectors.unit.T).astype(float)
