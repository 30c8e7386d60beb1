"""Choosing documents by their fields: "party=Whig", "year>=1900"."""

import operator
import re
from collections import defaultdict
from collections.abc import Iterable

import numpy as np
import pandas as pd

from vsm_lessons.errors import OptionError
from vsm_lessons.files.ordering import orders
from vsm_lessons.files.tables.headers import kind_of
from vsm_lessons.files.tables.names import GAPS, key
from vsm_lessons.support.wording import listed

_SIGNS = {"=": operator.eq, "!=": operator.ne, "<": operator.lt, ">": operator.gt}
_SIGNS |= {"==": operator.eq, "<=": operator.le, ">=": operator.ge}


def meeting(fields: pd.DataFrame, conditions: Iterable[str]) -> np.ndarray:
    """Whether each row meets all the conditions. Of several "=" on one column, any will do.

    >>> fields = pd.DataFrame({"year": [1841, 1849, 1861], "party": ["Whig", "Whig", "Union"]})
    >>> meeting(fields, ["party=whig", "party=union", "year>1845"]).tolist()
    [False, True, True]
    """
    conditions = list(conditions)
    alternatives: defaultdict[object, list[np.ndarray]] = defaultdict(list)
    for number, condition in enumerate(conditions):
        column, sign, value = _parse(fields, condition)
        met = _compare(fields[column], sign, value)
        if not met.any():
            values = list(map(str, fields[column].dropna().unique()))
            raise OptionError(
                f"No document has {condition!r}. Its values are {listed(values, 20)}.",
                "where",
                values,
            )
        alternatives[column if _SIGNS[sign] is operator.eq else number].append(met)
    kept = np.all([np.any(group, axis=0) for group in alternatives.values()], axis=0)
    if not kept.any():
        raise OptionError(f"No document meets all of {listed(conditions)}. Drop one.", "where")
    return kept


def _parse(fields: pd.DataFrame, condition: str) -> tuple[str, str, str]:
    names = list(fields.columns)
    parts = re.fullmatch(r"(.+?)([=!<>]=|[=<>])(.*)", condition, re.DOTALL)
    if not parts:
        raise OptionError(f"Write {condition!r} as COLUMN=VALUE, such as year=1900.", "where")
    column, sign, value = map(str.strip, parts.groups())
    found = [column] if column in names else [name for name in names if key(name) == key(column)]
    if not found:
        known = f"They have {listed(names)}" if names else "They have none: bring a table"
        raise OptionError(f"The documents have no field {column!r}. {known}.", "where", names)
    return found[0], sign, value


def _compare(cells: pd.Series, sign: str, value: str) -> np.ndarray:
    """As numbers or as dates, if the field holds those. Text can only be equal, in any case."""
    places, distinct = pd.factorize(cells.astype(object).map(str).where(cells.notna(), ""))
    texts, compare = pd.Series(distinct, dtype=object), _SIGNS[sign]
    keys = texts.map(key)
    filled = texts[~keys.isin(GAPS)]
    is_equality = compare in (operator.eq, operator.ne)
    is_text = key(value) in GAPS or (is_equality and filled.str.fullmatch(r"0\d+").any())  # as 007
    ways = [] if is_text else orders(str(cells.name), filled, value)
    if not ways and not is_equality:
        odd_first = sorted(filled, key=lambda cell: kind_of(cell) in ("number", "year"))
        raise OptionError(
            f"Cannot put {cells.name!r} and {value!r} in order: {sign} needs a field of numbers, "
            f"or of dates in one usual form such as 2020-12-31. It has {listed(odd_first, 5)}.",
            "where",
        )
    answers = [compare(order.reindex(texts.index), 0) for order in ways]
    if not all(answer.equals(answers[0]) for answer in answers):
        raise OptionError(
            f"The values of {cells.name!r}, such as {listed(filled.tolist(), 3)}, can "
            "be read in two ways. If they are dates, save them with the year first. If they are "
            "numbers, show the decimal sign in the condition, as in 500.0 or 500,0.",
            "where",
        )
    return (answers[0] if answers else compare(keys, key(value))).to_numpy()[places]
