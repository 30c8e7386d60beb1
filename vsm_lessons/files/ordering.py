"""A field's cells as numbers or dates, set against one value.

People write these in several ways: 1,200 is a thousand and more, or else a little more than one.
Each way that fits every cell is tried, so that the caller can see whether the choice matters.
"""

import re
import warnings
from decimal import Decimal

import pandas as pd
from pandas.tseries.api import guess_datetime_format

from vsm_lessons.errors import OptionError

_UNIT = re.compile(r"\s*([$€£¥₹%])\s*")
_NUMBERS = {  # by the decimal sign. The other sign, or a space, may group the thousands.
    point: re.compile(
        rf"[-+]?(([1-9]\d{{0,2}}([{group}\s]\d{{3}})+|\d+)([{point}]\d*)?|[{point}]\d+)"
        r"([eE][-+]?\d{1,3})?"
    )
    for point, group in (".,", ",.")
}


def orders(name: str, cells: pd.Series, value: str) -> list[pd.Series]:
    """For each way to read them, −1, 0 or 1 as each cell is below, at or above the value.

    There is no way if the cells are text.

    >>> [order.tolist() for order in orders("likes", pd.Series(["1,200", "7"]), "500")]
    [[1, -1], [-1, -1]]
    """
    if cells.empty:
        return []
    if points := [point for point in _NUMBERS if _are_numbers([value, *cells], point)]:
        return [_order_of_numbers(cells, value, point) for point in points]
    if any(_are_numbers(cells.tolist(), point) for point in _NUMBERS):
        raise _unlike(name, "numbers", value, cells.iloc[-1])
    if not (readings := _dates(cells)):
        return []
    period = _period(name, value)
    return [
        (dates > period.end_time).astype(int) - (dates < period.start_time) for dates in readings
    ]


def _are_numbers(cells: list[str], point: str) -> bool:
    """Sums of money, or percentages, have to be of one unit."""
    fits = all(_NUMBERS[point].fullmatch(_UNIT.sub("", cell)) for cell in cells)
    return fits and len(set(_UNIT.findall("".join(cells)))) <= 1


def _order_of_numbers(cells: pd.Series, value: str, point: str) -> pd.Series:
    wanted = _number(value, point)
    return cells.map(lambda cell: int(_number(cell, point).compare(wanted)))


def _number(cell: str, point: str) -> Decimal:
    """A decimal and not a float, which cannot tell long ids apart."""
    return Decimal(re.sub(rf"[^\deE+{point}-]", "", cell).replace(point, "."))


def _dates(cells: pd.Series) -> list[pd.Series]:
    """The cells by each format that fits them all. Times with a zone become UTC."""
    with warnings.catch_warnings(action="ignore"):  # that a date cannot have the day first
        formats = {
            guess_datetime_format(cell[:100], dayfirst=day_first)
            for cell in cells.iloc[:: len(cells) // 20 + 1]
            for day_first in (False, not re.match(r"\d{4}", cell))  # after a year comes the month
        }
    readings = (
        pd.to_datetime(cells, format=form, errors="coerce", utc=True).dt.tz_localize(None)
        for form in ["ISO8601", *filter(None, formats)]
        if form == "ISO8601" or ("%Y" in form and not form.startswith("%m."))  # dots: day first
    )
    return [dates for dates in readings if dates.notna().all()]


def _period(name: str, value: str) -> pd.Period:
    """All the time that a value names, so that "date<=1900" takes in the whole of that year."""
    try:
        if re.search(r"\d{4}", value) and not re.match(r"\d\d?[./-]\d", value):
            return pd.Period(value)
    except ValueError:
        pass
    raise _unlike(name, "dates", value, "1900-12-31")


def _unlike(name: str, kind: str, value: str, example: str) -> OptionError:
    return OptionError(f"{name!r} holds {kind}. Write {value!r} as one, like {example!r}.", "where")
