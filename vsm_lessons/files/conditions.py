"""Choosing documents by their fields: "party=Whig", "year>=1900"."""

import operator
import re
from collections import defaultdict
from collections.abc import Iterable

import numpy as np
import pandas as pd

from vsm_lessons.errors import OptionError
from vsm_lessons.files.tables.headers import key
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
    """As numbers where the value and the cells are numbers, and otherwise as text in any case."""
    places, distinct = pd.factorize(cells.astype(object).fillna("").map(str))
    texts = pd.Series(distinct, dtype=object)
    numbers, number = pd.to_numeric(texts, errors="coerce"), pd.to_numeric(value, errors="coerce")
    compare = _SIGNS[sign]
    if sign in ("=", "==", "!="):  # 4 is 4.0, but a float cannot tell long ids apart
        same = (texts.map(key) == key(value)) | ((numbers == number) & (abs(number) < 1e15))
        return compare(same, True).to_numpy()[places]
    if numbers.notna().any():
        if pd.isna(number):
            raise OptionError(f"{cells.name!r} holds numbers, and {value!r} is not one.", "where")
        return compare(numbers, number).to_numpy()[places]
    if (
        texts.str.fullmatch(r"\d+([./,-])\d\d?(\1\d+.*)?").any()
        and not texts.str.match(r"\d{4}-|$").all()
    ):
        raise OptionError(
            f"Cannot put {cells.name!r} in order. Write dates as 1900-12-31, and numbers as 1.5.",
            "where",
        )
    # By as much of the cell as the value spells out, so that "date<=1900" takes in all that year.
    openings = texts.map(key).str[: len(key(value))]
    return (compare(openings, key(value)) & (texts != "")).to_numpy()[places]
