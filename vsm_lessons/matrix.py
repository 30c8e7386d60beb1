"""The document-term matrix: a sparse table of numbers that keeps its labels."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from vsm_lessons.corpus import Corpus, encode
from vsm_lessons.errors import InputError, describe_unknown
from vsm_lessons.support.arrays import check_dense_size
from vsm_lessons.support.checks import as_words
from vsm_lessons.support.sharing import bands, map_on_cores
from vsm_lessons.text import WORDS, Pipeline
from vsm_lessons.text.texts import Texts, labelled

_BAND = 500_000  # tokens that one core counts at a time: so few stay in its cache


@dataclass(frozen=True, eq=False)
class TermMatrix:
    """`values[d, t]` is the count or weight of `terms[t]` in `documents[d]`.

    Only the cells that are not zero are stored, row after row, in three flat arrays. This form is
    called CSR, "compressed sparse rows". Much of the course's code works on those arrays:

    >>> values = count_terms(["red sea red", "sea sky"]).values
    >>> values.toarray().tolist()
    [[2, 1, 0], [0, 1, 1]]
    >>> values.data.tolist()  # the stored cells; `values.nnz` says how many there are
    [2, 1, 1, 1]
    >>> values.indices.tolist()  # the column of each
    [0, 1, 1, 2]
    >>> values.indptr.tolist()  # where each row starts in those two arrays, and where the last ends
    [0, 2, 4]
    """

    values: sparse.csr_array
    documents: pd.Index
    terms: pd.Index

    def __repr__(self) -> str:
        documents, terms = self.shape
        return f"<{documents:,} documents × {terms:,} terms, {self.values.nnz:,} cells not zero>"

    @property
    def shape(self) -> tuple[int, int]:
        return self.values.shape

    @cached_property
    def column_of(self) -> dict[str, int]:
        return {term: column for column, term in enumerate(self.terms.tolist())}

    def with_values(self, values: sparse.sparray | np.ndarray) -> "TermMatrix":
        """The same labels on other numbers."""
        return replace(self, values=sparse.csr_array(values))

    def take(
        self, documents: Sequence[Hashable] | None = None, terms: Sequence[str] | None = None
    ) -> "TermMatrix":
        """The matrix of the named rows and columns; all of them where none are named."""
        part = self
        if documents is not None:
            documents = documents if pd.api.types.is_list_like(documents) else [documents]
            rows = self.documents.get_indexer_for(documents)
            if (rows < 0).any():
                missing = next(name for name in documents if name not in self.documents)
                raise InputError(f"There is no document {missing!r}. See `.documents` for names.")
            part = TermMatrix(part.values[rows], self.documents[rows], part.terms)
        if terms is not None:
            terms = as_words(terms)
            for term in terms:
                if term not in self.column_of:
                    raise InputError(describe_unknown(term, self.column_of))
            columns = np.array([self.column_of[term] for term in terms], dtype=int)
            part = TermMatrix(part.values[:, columns], part.documents, self.terms[columns])
        return part

    def table(
        self, documents: Sequence[Hashable] | None = None, terms: Sequence[str] | None = None
    ) -> pd.DataFrame:
        """Some rows and columns as an ordinary table, zeros included."""
        part = self.take(documents, terms)
        check_dense_size(*part.shape)
        return pd.DataFrame(part.values.toarray(), index=part.documents, columns=part.terms)

    def top_terms(self, document: Hashable, n: int = 10) -> pd.Series:
        """The n largest entries of one row, largest first."""
        row = self.table([document]).iloc[0]
        return row[row != 0].nlargest(n)


def labels_of(vectors: Any) -> pd.Index | None:
    """What the entries of a vector, or the columns of a table, stand for. 0, 1, 2 … say nothing."""
    if isinstance(vectors, TermMatrix):
        return vectors.terms
    if not isinstance(vectors, pd.Series | pd.DataFrame):
        return None
    labels = vectors.axes[-1]
    return None if isinstance(labels, pd.RangeIndex) and labels.start == 0 else labels


def aligned(vectors: Any, terms: pd.Index) -> Any:
    """Labelled vectors on just these terms, with 0 for any that they lack. Others stay as they are.

    >>> aligned(pd.Series({"sea": 2, "red": 1}), pd.Index(["blue", "red", "sea"])).tolist()
    [0, 1, 2]
    """
    if (labels := labels_of(vectors)) is None:
        return vectors
    if labels.has_duplicates:
        raise InputError(f"The label {labels[labels.duplicated()][0]!r} is there twice.")
    if not isinstance(vectors, TermMatrix):
        return vectors.reindex(terms, axis=vectors.ndim - 1, fill_value=0)
    new_column = terms.get_indexer(labels)
    old = np.flatnonzero(new_column >= 0)
    moves = sparse.csr_array((np.ones(len(old)), (old, new_column[old])), (len(labels), len(terms)))
    return vectors.values @ moves


def count_terms(texts: Texts, pipeline: Pipeline = WORDS) -> TermMatrix:
    """The bag of words of each text: documents × terms, with the terms in alphabetical order.

    `encode` runs the pipeline and gives each term a column number. `count_corpus` then counts.

    >>> count_terms({"A": "Red sky, red sea", "B": "Blue sea"}).table()
       blue  red  sea  sky
    A     0    2    1    1
    B     1    0    1    0
    """
    texts = labelled(texts)
    return count_corpus(encode(texts.tolist(), pipeline), texts.index)


def count_corpus(corpus: Corpus, documents: pd.Index) -> TermMatrix:
    """tf(d, t): put a 1 in row d and column t for every token, and add up the 1s in each cell.

    A corpus is already in the sparse form that `TermMatrix` explains: its `ids` are the columns,
    and its `starts` say where each row starts. A large one is counted in bands of rows.
    """
    corpus = corpus.closed_up()  # a gap has no column

    def count(rows: slice) -> sparse.csr_array:
        starts = corpus.starts[rows.start : rows.stop + 1]
        ids = corpus.ids[starts[0] : starts[-1]]
        ones, starts = np.ones(len(ids), dtype=np.int32), (starts - starts[0]).astype(np.int32)
        tf = sparse.csr_array((ones, ids, starts), shape=(len(starts) - 1, len(corpus.words)))
        by_column = tf.tocsc()  # stored column after column, the 1s of one cell lie side by side
        by_column.sum_duplicates()
        return by_column.tocsr().astype(np.int64)

    some_rows = bands(corpus.starts, max(_BAND, len(corpus.words)))
    with map_on_cores(worth_it=len(some_rows) > 1) as each:
        tf = sparse.vstack(list(each(count, some_rows)), format="csr")
    return TermMatrix(tf, documents, corpus.words)
