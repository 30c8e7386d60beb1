"""A table's cells dealt into a grid of blocks, so that threads can train side by side.

Words are dealt into 16 groups, like cards: word 35 is in group 35 % 16 = 3, at place 35 // 16 = 2.
Block (g, h) holds the cells whose word is in group g and whose context is in group h. Blocks that
share no row and no column of the grid touch different vectors: they can run at the same time, in
any order, and the result is always the same.
"""

import numpy as np
from scipy import sparse

from vsm_lessons.support.arrays import aligned_copy
from vsm_lessons.support.draws import draw
from vsm_lessons.support.loops import compiled

GROUPS = 16
MAX_WORDS = 1_000_000  # so that a word's place in its group fits in two bytes


def shuffled_blocks(rows: sparse.csr_array, g: int) -> list[tuple[np.ndarray, ...]]:
    """Group g's rows as blocks. For each: its cells' word places, context places and counts."""
    rows.eliminate_zeros()
    counts = rows.data.astype(np.float32, copy=False)
    *columns, edges = _deal_cells(rows.indptr, rows.indices, counts, g)
    return list(zip(*(np.split(column, edges[1:-1]) for column in columns), strict=True))


def rounds(random: np.random.Generator) -> list[np.ndarray]:
    """Every block once, 16 at a time. In a round r, the words of group g meet the contexts r[g]."""
    partners = random.permutation(GROUPS)
    return [np.roll(partners, shift) for shift in random.permutation(GROUPS)[::-1]]


def by_group(rows: np.ndarray) -> np.ndarray:
    """Deal rows out: row i goes to [i % 16, i // 16]. Their number must be a multiple of 16."""
    return aligned_copy(rows.reshape(-1, GROUPS, *rows.shape[1:]).swapaxes(0, 1))


def by_word(groups: np.ndarray) -> np.ndarray:
    """Gather dealt rows into a new array, in the order of the vocabulary."""
    return groups.swapaxes(0, 1).copy().reshape(-1, *groups.shape[2:])


@compiled
def _deal_cells(
    row_starts: np.ndarray, columns: np.ndarray, counts: np.ndarray, seed: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """Put each cell into its context's block, and then shuffle each block (Fisher and Yates)."""
    edges = np.zeros(GROUPS + 1, np.int64)
    for column in columns:
        edges[column % GROUPS + 1] += 1
    for group in range(GROUPS):
        edges[group + 1] += edges[group]
    words, contexts = np.empty(len(counts), np.uint16), np.empty(len(counts), np.uint16)
    values, filled = np.empty_like(counts), edges.copy()
    for word in range(len(row_starts) - 1):
        for cell in range(row_starts[word], row_starts[word + 1]):
            context, group = divmod(columns[cell], GROUPS)
            place = filled[group]
            words[place], contexts[place], values[place] = word, context, counts[cell]
            filled[group] += 1
    state = np.uint64(seed)
    for group in range(GROUPS):
        for last in range(edges[group] + 1, edges[group + 1]):
            state, other = draw(state, last - edges[group] + 1)
            other += edges[group]
            words[last], words[other] = words[other], words[last]
            contexts[last], contexts[other] = contexts[other], contexts[last]
            values[last], values[other] = values[other], values[last]
    return words, contexts, values, edges
