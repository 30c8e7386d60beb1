"""The best few of many scores, without sorting them all."""

import heapq

import numpy as np

from vsm_lessons.support.checks import whole_number
from vsm_lessons.support.loops import compiled


def best(scores: np.ndarray, top: int | None = None, above: float = -np.inf) -> np.ndarray:
    """The places of the `top` highest scores that are `above` a floor, best first.

    Of equal scores the earlier comes first, so a ranking is the same on every machine.

    >>> best(np.array([0.2, 0.9, 0.2, 0.5]), top=3).tolist()
    [1, 3, 0]
    """
    return _best(np.ascontiguousarray(scores, dtype=float), how_many(top, len(scores)), above)


def how_many(top: int | None, available: int) -> int:
    """The number of results to give. None asks for all."""
    return available if top is None else min(whole_number("top", top), available)


@compiled(or_python=True)
def _best(scores: np.ndarray, top: int, to_beat: float) -> np.ndarray:
    """Keep the leaders in a heap, whose first entry is always the weakest of them."""
    leaders = [(0.0, 0) for _ in range(0)]  # an empty list whose type the compiler can see
    for place in range(len(scores)):
        if scores[place] > to_beat:
            heapq.heappush(leaders, (scores[place], -place))
            if len(leaders) > top:
                to_beat = heapq.heappop(leaders)[0]
    places = np.empty(len(leaders), np.int64)
    for rank in range(len(leaders) - 1, -1, -1):
        places[rank] = -heapq.heappop(leaders)[1]
    return places
