"""Two rules for turning a gradient into a step downhill. Both change the parameter in place."""

import numpy as np

from vsm_lessons.nplm.gradients import Gradient
from vsm_lessons.support.loops import compiled

MEMORY = 0.999  # β: how much of its running mean RMSProp keeps from one step to the next


class SGD:
    """Stochastic gradient descent, the paper's rule: θ ← θ − rate·g.

    >>> theta = np.array([1.0, 1.0])
    >>> SGD(theta).step(Gradient(np.array([1]), np.array([4.0])), rate=0.125)
    >>> theta.tolist()
    [1.0, 0.5]
    """

    USUAL_RATE = 1.0
    USUAL_DECAY = 0.0  # a rare word's steps are too small to hold out against any

    def __init__(self, parameter: np.ndarray) -> None:
        self.parameter = parameter

    def step(self, gradient: Gradient, rate: float) -> None:
        self.parameter[gradient.rows] -= rate * gradient.values


class RMSProp:
    """θ ← θ − rate·g/√v, where v is a running mean of g². Here g is θ's derivative.

    Textbooks would call this form Adam without momentum. A rare word's gradient is zero at most
    steps, so its v is small, and it takes a long step when it does occur. That is why this rule
    needs far fewer epochs than SGD.

    >>> theta = np.array([1.0, 1.0])
    >>> RMSProp(theta).step(Gradient(np.array([0, 1]), np.array([0.5, -40.0])), rate=0.125)
    >>> theta.round(6).tolist()
    [0.875, 1.125]
    """

    USUAL_RATE = 0.01
    USUAL_DECAY = 0.002

    def __init__(self, parameter: np.ndarray) -> None:
        self.table = parameter[:, None] if parameter.ndim == 1 else parameter
        self.squares = np.zeros_like(self.table)
        self.last_step = np.zeros(len(parameter), dtype=np.int64)
        self.steps = 0

    def step(self, gradient: Gradient, rate: float) -> None:
        self.steps += 1
        rows, dtype = gradient.rows, self.table.dtype
        # A row's sum of squares fades only when the row is next used, for all the steps it missed.
        fade = (MEMORY ** (self.steps - self.last_step[rows])).astype(dtype)
        self.last_step[rows] = self.steps
        total_weight = (1 - MEMORY**self.steps) / (1 - MEMORY)  # v is the sum divided by this
        values = gradient.values.reshape(len(rows), self.table.shape[1])
        _step_rows(
            self.table, self.squares, rows, values, fade, dtype.type(rate * total_weight**0.5)
        )


@compiled(error_model="numpy")
def _step_rows(
    table: np.ndarray,
    squares: np.ndarray,
    rows: np.ndarray,
    gradient: np.ndarray,
    fade: np.ndarray,
    rate: np.floating,
) -> None:
    for i, row in enumerate(rows):
        theta, total, g, kept = table[row], squares[row], gradient[i], fade[i]
        for j in range(len(g)):
            total[j] = kept * total[j] + g[j] * g[j]
            theta[j] -= rate * g[j] / (np.sqrt(total[j]) + np.float32(1e-7))


OPTIMISERS: dict[str, type[SGD | RMSProp]] = {"rmsprop": RMSProp, "sgd": SGD}
