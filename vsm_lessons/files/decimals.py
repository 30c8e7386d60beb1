"""Millions of numbers as text. Python's own formatting would take as long as training them did."""

import math

import numpy as np

from vsm_lessons.support.loops import compiled

_LONGEST = 58  # bytes: a separator, "-0.", and the 53 decimals of the smallest float32
_POWERS_OF_TEN = 10.0 ** np.r_[0:60, -60:0]  # an index below 0 counts from the end
_TEN = np.uint64(10)  # without a sign, dividing is much quicker
_ZERO, _POINT, _MINUS = b"0.-"


def as_decimals(row: np.ndarray, separator: str) -> bytes:
    """Finite numbers with nine significant digits, which bring any float32 back exactly.

    >>> as_decimals(np.float32([0.1, -0.03125, 0, 1500]), " ")
    b'0.100000001 -0.03125 0 1500'
    """
    return _write_backwards(row, ord(separator)).tobytes()


@compiled
def _write_backwards(row: np.ndarray, separator: int) -> np.ndarray:
    """Dividing by ten gives the last digit first, so the text is filled in from its end."""
    text = np.empty(_LONGEST * len(row), np.uint8)
    at = len(text)
    for x in row[::-1]:
        power = math.floor(math.log10(abs(np.float64(x)))) - 8 if x else 0
        digits = np.uint64(abs(x) * _POWERS_OF_TEN[-power] + 0.5)  # |x| is digits × 10^power
        while power < 0 and not digits % _TEN:
            digits, power = digits // _TEN, power + 1
        place = min(power, 0)  # −1 for the tenths, 0 for the ones, 1 for the tens
        while digits or place <= 0:
            at -= 1
            text[at] = _ZERO
            if place >= power:
                text[at] += digits % _TEN
                digits //= _TEN
            place += 1
            if place == 0:
                at -= 1
                text[at] = _POINT
        if x < 0:
            at -= 1
            text[at] = _MINUS
        at -= 1
        text[at] = separator
    return text[at + 1 :]
