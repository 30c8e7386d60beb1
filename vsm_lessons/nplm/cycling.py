"""The cycling architecture: one output, and a pass through the network for each candidate word."""

import numpy as np

from vsm_lessons.nplm.gradients import Gradient, Gradients, sum_by_row, whole
from vsm_lessons.nplm.network import EVERY_WORD, Backward, Candidates, Dropout, Network, no_dropout
from vsm_lessons.support.loops import compiled, step

# Sums may be reordered, which lets them run eight at a time. NaN and inf keep their meaning.
_compiled = compiled(fastmath={"reassoc", "contract"}, error_model="numpy")


class CyclingNetwork(Network):
    """The score of word i is yᵢ = bᵢ + u·tanh(d + H·x + G·C(i)) + C(i)·W·x.

    The candidate goes in beside the context, as its own row of the same table C, so the only other
    number that a word owns is its bias. G is (h, m), u is (h,), and W, the direct connections, is
    (m, k·m). They multiply by C(i) because a term in x alone would cancel in the softmax.

    >>> from vsm_lessons.nplm import Shape
    >>> from vsm_lessons.streams import make_splits
    >>> network = CyclingNetwork(make_splits("to be or not to be"), Shape(2, features=3, hidden=4))
    >>> {name: values.shape for name, values in network.parameters.items()}
    {'C': (5, 3), 'b': (5,), 'H': (4, 6), 'd': (4,), 'G': (4, 3), 'u': (4,)}
    """

    WORD_TABLES = ("C", "b")

    def start_layers(self, random: np.random.Generator) -> dict[str, np.ndarray]:
        features, hidden = self.shape.features, self.shape.hidden
        inputs = self.context * features
        # Context and candidate affect each other only where tanh bends, so d starts away from 0.
        layers = {
            "H": random.normal(0, inputs**-0.5, (hidden, inputs)),
            "d": random.normal(0, 0.5, hidden),
            "G": random.normal(0, features**-0.5, (hidden, features)),
            "u": random.normal(0, 0.5, hidden),
        }
        if self.shape.direct_connections:
            layers["W"] = np.zeros((features, inputs))
        return layers

    def forward(
        self,
        contexts: np.ndarray,
        candidates: Candidates = EVERY_WORD,
        dropout: Dropout = no_dropout,
    ) -> tuple[np.ndarray, Backward]:
        C, b, H, d, G, u = (self.parameters[name] for name in "CbHdGu")
        W = self.parameters.get("W")

        c = C[candidates]
        x = self.inputs(contexts)
        keep_x = dropout(x)
        x *= keep_x
        left = np.exp(2 * (x @ H.T + d))  # (N, h): the context's part in each hidden unit
        right = np.exp(2 * (G @ c.T))  # (h, L): the candidate's part
        keep_a = dropout(left)
        kept_u = np.broadcast_to(u, left.shape) * keep_a
        y = _pair_scores(left, right, kept_u)
        y += b[candidates]
        if W is not None:
            y += (x @ W.T) @ c.T

        def backward(dy: np.ndarray) -> Gradients:
            rows = np.arange(len(self.words))[candidates]
            dz_left, dz_right, du = _pair_gradients(left, right, kept_u, dy)
            gradients = {
                "b": Gradient(rows, dy.sum(axis=0)),
                "u": whole((du * keep_a).sum(axis=0)),
                "d": whole(dz_left.sum(axis=0)),
                "H": whole(dz_left.T @ x),
                "G": whole(dz_right @ c),
            }
            dx, dc = dz_left @ H, dz_right.T @ G
            if W is not None:
                gradients["W"] = whole((dy @ c).T @ x)
                dx += (dy @ c) @ W
                dc += dy.T @ (x @ W.T)
            dx *= keep_x
            uses = np.concatenate([contexts.ravel(), rows])
            gradients["C"] = sum_by_row(uses, np.vstack([dx.reshape(contexts.size, -1), dc]))
            return gradients

        return y, backward


@step
def _tanh_of_sum(left: float, right: float) -> float:
    """tanh(p + q) = 1 − 2/(1 + e²ᵖ·e²ᑫ). Given those two powers, a pair costs one division."""
    return np.float32(1) - np.float32(2) / (np.float32(1) + left * right)  # type: ignore[return-value]


@_compiled
def _pair_scores(left: np.ndarray, right: np.ndarray, u: np.ndarray) -> np.ndarray:
    """u·tanh(…) for each context n and candidate i, without an array of all N·L·h units."""
    y = np.zeros((len(left), right.shape[1]), dtype=left.dtype)
    for n in range(len(left)):
        for unit in range(len(right)):
            weight, context = u[n, unit], left[n, unit]
            for i in range(right.shape[1]):
                y[n, i] += weight * _tanh_of_sum(context, right[unit, i])
    return y


@_compiled
def _pair_gradients(
    left: np.ndarray, right: np.ndarray, u: np.ndarray, dy: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The gradient of each unit's input, summed over candidates and over contexts; and of u."""
    dz_left, dz_right, du = np.zeros_like(left), np.zeros_like(right), np.zeros_like(left)
    for n in range(len(left)):
        for unit in range(len(right)):
            weight, context = u[n, unit], left[n, unit]
            dz_sum = du_sum = left.dtype.type(0)
            for i in range(right.shape[1]):
                a = _tanh_of_sum(context, right[unit, i])
                dz = dy[n, i] * weight * (np.float32(1) - a * a)
                dz_right[unit, i] += dz
                dz_sum += dz
                du_sum += dy[n, i] * a
            dz_left[n, unit], du[n, unit] = dz_sum, du_sum
    return dz_left, dz_right, du
