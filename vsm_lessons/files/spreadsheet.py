"""A table as a CSV file that a spreadsheet opens rightly."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from numbers import Real

import pandas as pd
from markupsafe import Markup

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")


def rows_of(frame: pd.DataFrame) -> Iterator[Iterable[object]]:
    """The header, and then every row with its name."""
    yield [frame.index.name or "", *frame.columns]
    yield from frame.itertuples(name=None)


def as_csv(rows: Iterable[Iterable[object]], decimal: str = ".") -> bytes:
    """UTF-8 with the mark by which Excel knows it.

    Where numbers are written with a decimal comma, Excel expects semicolons between the columns.

    >>> print(as_csv([["=1+1", -0.5]]).decode("utf-8-sig").strip())
    "'=1+1","-0.5"
    """
    cells = ([_cell(value, decimal) for value in row] for row in rows)
    return cells_as_csv(cells, ";" if decimal == "," else ",", quote_all=True)


def cells_as_csv(
    rows: Iterable[Iterable[object]],
    separator: str = ",",
    encoding: str = "utf-8-sig",
    quote_all: bool = False,
) -> bytes:
    """Each cell just as it is: for a user's own sheet, or for a program. See also `as_text`."""
    file = io.StringIO()
    writer = csv.writer(
        file, delimiter=separator, quoting=csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL
    )
    writer.writerows(rows)
    return file.getvalue().encode(encoding, errors="replace")


def as_text(text: str) -> str:
    """With an apostrophe before it, if a spreadsheet would take it for a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def _cell(value: object, decimal: str) -> str:
    if pd.isna(value) is True:
        return ""
    if isinstance(value, Real):
        return str(value).replace(".", decimal)
    return as_text(value.striptags() if isinstance(value, Markup) else str(value))
