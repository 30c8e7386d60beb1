"""A CSV file that a spreadsheet may have saved, and that is written back as it was found."""

import csv
import io
import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path

from vsm_lessons.errors import InputError
from vsm_lessons.files.spreadsheet import as_text, cells_as_csv
from vsm_lessons.grading.report import rounded

Row = list[str]


@dataclass
class Sheet:
    """Columns are found by name, in any case and order. Text is never left to be a formula."""

    header: Row
    rows: list[Row] = field(default_factory=list)
    separator: str = ","

    def __post_init__(self) -> None:
        self.header += [""] * (max(map(len, self.rows), default=0) - len(self.header))
        self._places = {_plain(name): n for n, name in reversed(list(enumerate(self.header)))}

    @property
    def decimal(self) -> str:
        return "," if self.separator == ";" else "."

    def has(self, column: str) -> bool:
        return column in self._places

    def add_column(self, column: str) -> None:
        if not self.has(column):
            self._places[column] = len(self.header)
            self.header.append(column)

    def get(self, row: Row, column: str) -> str:
        place = self._places.get(column, len(row))
        text = unicodedata.normalize("NFC", row[place].strip()) if place < len(row) else ""
        return text[1:] if as_text(text[1:]) == text else text

    def set(self, row: Row, column: str, value: str | float | None) -> None:
        """A column is added when it first has something to hold."""
        if isinstance(value, str | None):
            text = as_text(value or "")
        else:
            text = str(rounded(value)).replace(".", self.decimal)
        if text:
            self.add_column(column)
        if self.has(column):
            row += [""] * (len(self.header) - len(row))
            row[self._places[column]] = text

    def write(self, path: Path) -> None:
        rows = (row + [""] * (len(self.header) - len(row)) for row in [self.header, *self.rows])
        path.write_bytes(cells_as_csv(rows, self.separator))


def read_sheet(path: Path, columns: Collection[str]) -> Sheet | None:
    """None if the file's first line does not name these columns."""
    if not (separator := separator_of(path, columns)):
        return None
    try:
        lines = io.StringIO(path.read_bytes().decode("utf-8-sig"), newline="")
        header, *rows = csv.reader(lines, delimiter=separator, strict=True)
    except (UnicodeError, csv.Error):
        raise InputError(f'{path} cannot be read. Open it, and save it as "CSV UTF-8".') from None
    return Sheet(header, rows, separator)


def separator_of(path: Path, columns: Collection[str]) -> str | None:
    """Excel uses semicolons wherever the comma is the decimal sign."""
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        header = file.readline(100_000)
    for separator in ",;\t":
        if set(columns) <= set(map(_plain, header.split(separator))):
            return separator
    return None


def number(text: str) -> float | None:
    """Points, with either decimal sign. They are never negative, and never reach the thousands.

    >>> number("0,5"), number("2.00"), number(".5"), number("1/2"), number("nan")
    (0.5, 2.0, 0.5, None, None)
    """
    is_number = re.fullmatch(r"[0-9]{1,9}([.,][0-9]*)?|[.,][0-9]+", text)
    return float(text.replace(",", ".")) if is_number else None


def _plain(name: str) -> str:
    return name.strip().strip('"').strip().lower()
