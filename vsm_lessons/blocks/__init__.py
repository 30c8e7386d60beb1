"""What GloVe trains on: the cells of a table of counts, each with its logarithm and its weight."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from vsm_lessons.blocks.grid import GROUPS, MAX_WORDS, shuffled_blocks
from vsm_lessons.cooccurrence import check_counts
from vsm_lessons.errors import InputError
from vsm_lessons.matrix import TermMatrix
from vsm_lessons.support.checks import number
from vsm_lessons.support.work import in_threads
from vsm_lessons.training.settings import Settings


class Block(NamedTuple):
    """Some cells in random order. For each: its word i, its context j, log X_ij and f(X_ij)."""

    i: np.ndarray
    j: np.ndarray
    log_X: np.ndarray
    f: np.ndarray


@dataclass(frozen=True, eq=False)
class Cells:
    """The cells with X_ij > 0, in the blocks of `blocks.grid`. Many models can share them."""

    words: pd.Index
    commonness: np.ndarray  # log(1 + the sum of the word's counts)
    blocks: list[list[Block]]
    count: int
    first_loss: float  # the mean loss of a model whose numbers are all 0
    made_with: dict[str, Any]  # the settings that are built into the cells

    def __repr__(self) -> str:
        return f"<{self.count:,} cells of {len(self.words):,} words>"


def weight(
    x: np.ndarray, x_max: float = Settings.x_max, alpha: float = Settings.alpha
) -> np.ndarray:
    """f(x) = min(x / x_max, 1)^α: how much a cell matters. Equation 9 of the GloVe paper.

    >>> weight(np.array([0, 25, 100, 900]), x_max=100, alpha=0.5).tolist()
    [0.0, 0.5, 1.0, 1.0]
    """
    x_max, alpha = number("x_max", x_max), number("alpha", alpha, may_be_zero=True)
    return np.minimum(x / x_max, 1) ** alpha


def deal(
    counts: TermMatrix,
    x_max: float = Settings.x_max,
    alpha: float = Settings.alpha,
    threads: int | None = None,
) -> Cells:
    """Work out log X_ij and f(X_ij) for each cell above 0, and shuffle the cells. Words × words.

    >>> from vsm_lessons.cooccurrence import cooccurrences
    >>> deal(cooccurrences(encode(["to be or not to be"])))
    <8 cells of 4 words>
    """
    check_counts(counts)
    if not counts.documents.equals(counts.terms):
        raise InputError("GloVe needs counts of words × the same words: use cooccurrences().")
    return deal_rows(counts.terms, lambda words: counts.values[words], x_max, alpha, threads)


def deal_rows(
    words: pd.Index,
    rows_of: Callable[[np.ndarray], sparse.csr_array],
    x_max: float,
    alpha: float,
    threads: int | None,
) -> Cells:
    """`deal`, from a function that gives the rows of some words: the whole table need not exist."""
    if len(words) > MAX_WORDS:
        raise InputError(f"The limit is {MAX_WORDS:,} words. Raise the minimum count.")
    totals = np.zeros(len(words))

    def row_of_blocks(group: int) -> list[Block]:
        rows = rows_of(np.arange(group, len(words), GROUPS))
        totals[group::GROUPS] = rows.sum(axis=1)
        blocks = []
        for i, j, X_ij in shuffled_blocks(rows, group):
            f = weight(X_ij, x_max, alpha)
            blocks.append(Block(i, j, np.log(X_ij, out=X_ij), f))  # log X takes the place of X
        return blocks

    grid = in_threads(row_of_blocks, range(GROUPS), "Preparing the cells", threads)
    blocks = [block for row in grid for block in row]
    count = sum(len(block.i) for block in blocks)
    if not count:
        raise InputError(
            "No two words of the vocabulary stand together in one document. Bring running text, "
            "or lower the minimum count."
        )
    J = sum(float((block.f * block.log_X**2).sum()) for block in blocks)
    commonness = np.log1p(totals, dtype=np.float32)
    return Cells(words, commonness, grid, count, J / count, {"x_max": x_max, "alpha": alpha})
