"""From rows of cells to a table: which row is the header, if any is."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field

from vsm_lessons.errors import InputError
from vsm_lessons.files import limits
from vsm_lessons.support.wording import counted, listed

Rows = list[list[str]]

TEXT_NAMES = frozenset(
    {"text", "body", "content", "document", "abstract", "blurb", "description", "message"}
    | {"review", "comment", "sentence", "tweet", "post", "answer", "response", "feedback"}
    | {"texte", "texto", "testo", "tekst", "full text", "fulltext", "transcript"}
)
ID_NAMES = ("id", "doc id", "docid", "document id", "docno", "identifier")


@dataclass(frozen=True)
class Table:
    """Every row of `body` is as long as `header`. With no header, columns are called 1, 2, 3 ..."""

    name: str
    header: list[str]
    body: Rows
    notes: list[str] = field(default_factory=list)
    has_header: bool = True


def key(name: str) -> str:
    """A column's name without its accidents of case, spacing and accents' storage.

    >>> key(" Review_Text ")
    'review text'
    """
    name = name.strip()[:500]  # normalising a long run of accents takes minutes
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("_", " ").split())


def filled(row: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


def names_a_column(row: list[str], column: str | None) -> bool:
    """Whether a row holds the column that was asked for, or a name that headers often have."""
    known = {key(column)} if column else TEXT_NAMES.union(ID_NAMES)
    return any(key(cell) in known for cell in row if len(cell) < 500)


def find_header(rows: Rows, column: str | None) -> int:
    """The place of the header among rows that are not empty. Any above it are titles."""
    usual = Counter(map(filled, rows[:200])).most_common(1)[0][0]
    for place, row in enumerate(rows[:20]):
        if usual == 1 and names_a_column(row, column or "text"):
            return place
    for place, row in enumerate(rows[:20]):
        if filled(row) >= max(2, usual - 1) and names_a_column(row, column):
            return place
        if filled(row) >= usual and are_labels(row) and not column:
            break
    for place, row in enumerate(rows[:20]):
        unnamed_first = len(row) > 1 and not row[0].strip()  # as pandas and R write row names
        if filled(row) + unnamed_first >= usual:
            return place
    return 0


def are_labels(row: list[str]) -> bool:
    """Short, and neither numbers nor sentences."""
    return all(
        len(cell.split()) <= 3 and re.match(r"[^\W\d].{0,40}(?<![.!?:。])$", cell)
        for cell in map(str.strip, row)
        if cell
    )


def _is_data(row: list[str], below: Rows, column: str | None) -> bool:
    """Whether the row that should be the header is of a kind with the rows below it."""
    if names_a_column(row, None) and are_labels(row):
        return False
    below = [other for other in below[:2000] if len(other) == len(row) and other != row]
    columns = list(zip(map(str.strip, row), zip(*below, strict=True), strict=False))
    numeric = [
        top for top, cells in columns if all(map(_is_number, filter(None, cells))) and any(cells)
    ]
    if any(numeric):  # numbers have a name above them, or else another number
        return all(map(_is_number, filter(None, numeric)))
    if any(top in cells for top, cells in columns if top):
        return True
    if names_a_column(row, None):
        return False
    by_number = bool(column and column.isdecimal() and not names_a_column(row, column))
    return by_number or any(map(_is_statement, row))


def _is_number(cell: str) -> bool:
    """Or a date, or a time."""
    return bool(re.fullmatch(r"[-+$€£]?\d[\d\s.,:/%TZ+-]*", cell.strip()))


def _is_statement(cell: str) -> bool:
    """A survey's header may ask a question, but no header tells anything."""
    cell = cell.strip()
    is_long = len(cell.split()) > 3 or len(cell) > 40
    return (is_long or cell.endswith(("。", "!"))) and not cell.endswith(("?", ":", "？", ")"))


def under_header(name: str, rows: Rows, column: str | None) -> Table:
    """Rows as people lay them out: with titles, empty rows, or the header again on every page."""
    rows = [row for row in rows if any(map(str.strip, row))]
    if not rows:
        raise InputError(f"{name} is empty.")
    start = find_header(rows, column)
    has_header = not _is_data(rows[start], rows[start + 1 :], column)
    if has_header:
        header = [cell.strip() for cell in rows[start]]
        body = [row for row in rows[start + 1 :] if row != rows[start] or len(header) == 1]
        notes = [f"Skipped {counted(start, 'row')} above the header."] if start else []
        if repeats := len(rows) - start - 1 - len(body):
            notes.append(f"Skipped {counted(repeats, 'row')} repeating the header.")
    else:
        header, body = [str(number + 1) for number in range(len(rows[start]))], rows
        notes = [f"Found no header: the first row, {listed(rows[0], 3)}, is a document too."]
    uneven = [row for row in body if len(row) != len(header)]
    for row in uneven:
        if filled(row[len(header) :]):
            raise InputError(
                f"In {name}, the row {listed(row, 3)} has more cells than the header "
                f"({listed(header)}). Name every column, and put quotes round text with commas."
            )
    if short := [row for row in uneven if len(row) < filled(header)]:
        notes.append(f"Found {counted(len(short), 'row')} short of cells: {listed(short[0], 3)}")
    limits.check_count(name, len(header) * len(body), limits.MAX_CELLS, "cells")
    for row in uneven:
        row.extend([""] * (len(header) - len(row)))
    return Table(name, header, body, notes, has_header)
