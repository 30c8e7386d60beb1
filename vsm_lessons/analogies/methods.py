"""The ways to score a candidate x for "a is to a* as b is to what?", from its three cosines."""

from typing import Any, NamedTuple

import numpy as np

from vsm_lessons.errors import InputError
from vsm_lessons.support.loops import step


class Method(NamedTuple):
    """The sign of each input in the target: (−1, 1, 1) is a* − a + b."""

    a: float
    a_star: float
    b: float
    multiply: bool = False


METHODS = {
    "3CosAdd": Method(-1.0, 1.0, 1.0),  # the offset method
    "3CosMul": Method(-1.0, 1.0, 1.0, multiply=True),  # Levy and Goldberg (2014)
    "only-b": Method(0.0, 0.0, 1.0),  # this and the next two are the baselines of Linzen (2016)
    "ignore-a": Method(0.0, 1.0, 1.0),
    "add-opposite": Method(1.0, -1.0, 1.0),
}

_f32 = np.float32  # in compiled code, a plain 1 or 0.5 would make a sum double precision, and slow


def method_named(name: str) -> Method:
    for known, method in METHODS.items():
        if known.lower() == str(name).lower():
            return method
    raise InputError(f"There is no method {name!r}. Choose from: {', '.join(METHODS)}.")


@step  # plain Python for arrays, and usable inside a compiled loop
def cos_add(sign: Method, cos_a: Any, cos_a_star: Any, cos_b: Any) -> Any:
    """x · (a* − a + b) = cos(x, a*) − cos(x, a) + cos(x, b), or the same with other signs."""
    return _f32(sign.a) * cos_a + _f32(sign.a_star) * cos_a_star + _f32(sign.b) * cos_b


@step
def cos_mul(cos_a: Any, cos_a_star: Any, cos_b: Any) -> Any:
    """s(x, a*) × s(x, b) / (s(x, a) + 0.000001), where s = (1 + cos) / 2.

    >>> round(float(cos_mul(cos_a=0.0, cos_a_star=1.0, cos_b=0.5)), 4)
    1.5
    """
    s_a = (_f32(1) + cos_a) / _f32(2)
    s_a_star = (_f32(1) + cos_a_star) / _f32(2)
    s_b = (_f32(1) + cos_b) / _f32(2)
    return s_a_star * s_b / (s_a + _f32(0.000001))
