"""Visiting the light cells less often, and weighing them more when they are visited.

Most cells hold a count below 1, and so have a small weight f. Each still costs a whole step. A cell
of weight 0.1 adds as much to J if it is visited in every fifth epoch with the weight 0.5, at a
fifth of the cost. To drop such cells instead would lose most of what is known about rare words.
"""

import numpy as np

from vsm_lessons.blocks import Block
from vsm_lessons.support.loops import compiled

_GOLDEN = 0.6180339887498949  # the fractional parts of its multiples spread evenly from 0 to 1


def sampled(block: Block, least: float, epoch: int) -> Block:
    """The cells that an epoch visits. One with f < `least` is in the share f / `least` of epochs.

    >>> numbers = np.arange(3, dtype=np.uint16)
    >>> block = Block(numbers, numbers, np.zeros(3, np.float32), np.float32([1, 0.25, 0.125]))
    >>> [sampled(block, 0.5, epoch).i.tolist() for epoch in range(4)]
    [[0, 1], [0], [0, 1], [0, 2]]
    >>> sampled(block, 0.5, 3).f.tolist()
    [1.0, 0.5]
    """
    due = _due(block.f, least, epoch)
    i, j, log_X, f = (column.take(due) for column in block)
    return Block(i, j, log_X, np.maximum(f, np.float32(least)))


@compiled(error_model="numpy")
def _due(f: np.ndarray, least: float, epoch: int) -> np.ndarray:
    """Each cell saves up its share in every epoch, and is due when that passes a whole number.

    The cells start with different savings, so that every epoch has about as many of them.
    """
    is_due = np.empty(len(f), np.bool_)
    for cell in range(len(f)):
        share = min(f[cell] / least, 1.0)
        saved = cell * _GOLDEN + epoch * share
        is_due[cell] = np.floor(saved + share) > np.floor(saved)
    due, count = np.empty(len(f) + 1, np.int64), 0
    for cell in range(len(f)):
        due[count] = cell  # only a cell that is due makes the list longer (True is 1)
        count += is_due[cell]
    return due[:count]
