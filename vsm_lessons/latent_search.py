"""Three searches on the same weights: term matching, the generalised model, and LSA."""

from copy import copy
from functools import cached_property

import numpy as np

from vsm_lessons import weighting
from vsm_lessons.entropy import entropy_weights
from vsm_lessons.errors import InputError
from vsm_lessons.lsa import LatentSpace, lsa
from vsm_lessons.retrieval import Documents, TermEngine, TfidfSearch
from vsm_lessons.similarity import dot
from vsm_lessons.text import STEMS, Pipeline
from vsm_lessons.weighting import row_lengths, unit_rows

_ROUNDING = 1e-6  # a cosine or a share of a length below this is zero, but for rounding errors


# For each name, the weight of a count. `TermMatching.term_weights` has the weight of a term.
WEIGHTINGS: dict[str, weighting.LocalWeight] = {
    "counts": weighting.raw,
    "tfidf": weighting.sublinear,
    "log-entropy": np.log1p,
}


class TermMatching(TfidfSearch):
    """Lesson 02's cosine of d and q, with the weights chosen by name.

    >>> TermMatching(["car road", "lorry road"], weights="counts").scores("car").round(2).tolist()
    [0.71, 0.0]
    """

    def __init__(
        self, texts: Documents, pipeline: Pipeline = STEMS, weights: str = "log-entropy"
    ) -> None:
        if weights not in WEIGHTINGS:
            raise InputError(f"Choose the weights from {', '.join(WEIGHTINGS)}; not {weights!r}.")
        self.scheme = weights
        idf = weighting.smooth_idf if weights == "tfidf" else weighting.no_idf
        super().__init__(texts, pipeline, WEIGHTINGS[weights], idf)

    def index(self) -> None:
        """LSA wants only its weights, so its postings wait for the first query."""

    @cached_property
    def term_weights(self) -> np.ndarray:
        return (
            entropy_weights(self.counts) if self.scheme == "log-entropy" else super().term_weights
        )


class _BeyondMatching(TermEngine):
    """A model that starts from term matching's D and q. Plain counts are not scaled to length 1."""

    def __init__(self, texts: Documents, pipeline: Pipeline, weights: str) -> None:
        self.matching = TermMatching(texts, pipeline, weights)
        super().__init__(self.matching, pipeline)
        self._scaled = weights != "counts"
        self.weights = self.matching.weights
        if not self._scaled:
            self.weights = self.counts.with_values(self.counts.values.astype(float))

    def query_vector(self, query: str) -> np.ndarray:
        """q: one weight for each term of the vocabulary, weighed and scaled as a row of D is."""
        if self._scaled:
            return self.matching.query_vector(query)
        return np.bincount(*self.count_query(query), minlength=self.counts.shape[1])


class GVSMSearch(_BeyondMatching):
    """The generalised vector space model: terms are no longer at right angles to each other.

    A term is its column of the matrix, scaled to length 1, and a text is the weighted sum of its
    terms. So the score is d·G·q / √(d·G·d × q·G·q), where G holds the terms' cosines. The lengths
    need a table of documents × documents, which limits a collection to about 7,000.

    >>> GVSMSearch(["car road", "lorry road"], weights="counts").scores("car").round(2).tolist()
    [0.92, 0.38]
    """

    def __init__(
        self, texts: Documents, pipeline: Pipeline = STEMS, weights: str = "log-entropy"
    ) -> None:
        super().__init__(texts, pipeline, weights)
        self._terms = unit_rows(self.weights.values.T.tocsr())
        self._documents = unit_rows(dot(self.weights.values, self._terms.T))

    def scores(self, query: str) -> np.ndarray:
        q = self.query_vector(query) @ self._terms
        return _cosines(self._documents @ q, np.linalg.norm(q))


class LSASearch(_BeyondMatching):
    """The score is cos(d·W, q·W): the cosine in the k dimensions of the latent space.

    A query of which those dimensions keep nothing at all is answered by term matching.

    >>> engine = LSASearch(["car road", "lorry road", "rose garden"], k=2)
    >>> engine.scores("car").round(2).tolist()
    [1.0, 1.0, 0.0]
    """

    def __init__(
        self,
        texts: Documents,
        pipeline: Pipeline = STEMS,
        weights: str = "log-entropy",
        k: int | None = None,
    ) -> None:
        super().__init__(texts, pipeline, weights)
        self.space: LatentSpace = lsa(self.weights, k)
        self._computed = self.space

    @property
    def k(self) -> int:
        return self.space.k

    def with_k(self, k: int) -> "LSASearch":
        """The same engine with any k up to the one it was built with, and no new SVD."""
        engine = copy(self)
        engine.space = self._computed.first(k)
        vars(engine).pop("_latent_lengths", None)
        return engine

    def place(self, query: str) -> np.ndarray:
        """q·W: where the query lies among `space.documents`, weighted and scaled as they are."""
        return self.space.fold_in(self.query_vector(query))

    @cached_property
    def _latent_lengths(self) -> np.ndarray:
        """‖d·W‖ for each document. Infinite, for a cosine of 0, where nothing of it is kept."""
        u, s, _ = self.space.svd
        lengths = np.sqrt(np.einsum("dk,dk,k->d", u, u, s * s))  # the norm of each row of U·S
        whole = row_lengths(self.weights.values)
        lengths[(whole == 0) | (lengths < _ROUNDING * whole)] = np.inf
        return lengths

    def scores(self, query: str) -> np.ndarray:
        place = self.place(query)
        if (length := np.linalg.norm(place)) < _ROUNDING:
            return self.matching.weights.values @ self.matching.query_vector(query)
        u, s, _ = self.space.svd  # d·W is the document's row of U·S
        return _cosines(u @ (s * place), self._latent_lengths * length)


def _cosines(products: np.ndarray, lengths: np.ndarray | np.floating) -> np.ndarray:
    cosines = products / np.where(lengths > 0, lengths, 1)
    return np.where(np.abs(cosines) < _ROUNDING, 0, cosines).clip(-1, 1)
