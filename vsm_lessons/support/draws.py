"""Random numbers for tight loops, where numpy's better generators would take most of the time."""

import numpy as np

from vsm_lessons.support.loops import step


@step
def draw(state: np.uint64, below: int) -> tuple[np.uint64, np.int64]:
    """The next state of Knuth's linear congruential generator, and a number from 0 to below − 1."""
    state = state * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return state, np.int64((state >> np.uint64(32)) * np.uint64(below) >> np.uint64(32))
