"""Hidden cases for lesson 07."""

from numpy.random import Generator

from vsm_lessons.exercises.checks import Case
from vsm_lessons.exercises.drawers.parts import clear, numbers, one, shares, some, text, whole


def hidden_layer(random: Generator) -> Case | None:
    V, m, h = (whole(random, 2, 4) for _ in range(3))
    context = text(random, 1, 4, range(V))
    C, H, d = numbers(random, V, m), numbers(random, h, len(context) * m), numbers(random, h)
    case = {"context": context, "C": C, "H": H, "d": d}
    return case if clear(d + H @ C[context].ravel()) else None


def softmax(random: Generator) -> Case:
    scores = random.integers(-12, 13, whole(random, 2, 6)) / 4
    return {"scores": scores + one(random, [0, 0, 1000])}


def descend(random: Generator) -> Case | None:
    theta, rate, steps = whole(random, -20, 20) / 2, whole(random, 1, 45) / 100, whole(random, 1, 8)
    case = {"theta": theta, "rate": rate, "steps": steps}
    return case if clear(3 + (theta - 3) * (1 - 2 * rate) ** steps) else None


def output_slopes(random: Generator) -> Case:
    p = shares(random, whole(random, 2, 5))
    return {
        "p": p,
        "answer": whole(random, 0, len(p) - 1),
        "a": numbers(random, whole(random, 2, 4)),
    }


def train(random: Generator) -> Case:
    V, size, m, h = (
        whole(random, 4, 5),
        whole(random, 1, 3),
        whole(random, 2, 3),
        whole(random, 2, 4),
    )
    examples = [
        (some(random, size, size, range(V)), answer) for answer in text(random, 3, 5, range(V))
    ]
    shapes = {"C": (V, m), "H": (h, size * m), "d": (h,), "U": (V, h), "b": (V,)}
    network = {name: numbers(random, *shape) for name, shape in shapes.items()}
    return {"examples": examples, **network, "rate": whole(random, 1, 5) / 10}
