"""From rows of cells to a table.

The header is the first row that is neither empty nor a title, and no later row is ever taken for
it. If that row is plainly data, there is no header. If it could be either, the user is asked.
"""

import re
from collections import Counter
from dataclasses import dataclass, field
from statistics import median_high

from vsm_lessons.errors import InputError, OptionError
from vsm_lessons.files import limits
from vsm_lessons.files.options import Options
from vsm_lessons.files.tables.names import GAPS, KNOWN, key, name_key
from vsm_lessons.support.wording import counted, listed

Rows = list[list[str]]

SAMPLE = 200  # rows, by which a table's shape is judged
_KINDS = {
    "year": re.compile(r"(19|20)\d\d"),
    "number": re.compile(r"[-+$€£]?\d[\d\s.,:/%TZ+-]*"),  # or a date, or a time
    "code": re.compile(r"(?=\D*\d)[!-~]+"),
}
_ASKING = ("?", "？", "؟", ":")


@dataclass(frozen=True)
class Table:
    """Every row of `body` is as long as `header`. With no header, columns are called 1, 2, 3 ...

    `has_gaps` says that rows within the body were skipped, so the others have moved up.
    """

    name: str
    header: list[str]
    body: Rows
    notes: list[str] = field(default_factory=list)
    has_header: bool = True
    has_gaps: bool = False

    def cells(self, place: int) -> list[str]:
        return [row[place].strip() for row in self.body]


def table_of(name: str, rows: Rows, options: Options) -> Table:
    """Rows as people lay them out: with titles, empty rows, or the header again on every page."""
    places = [place for place, row in enumerate(rows) if any(map(str.strip, row))]
    rows = [rows[place] for place in places]
    if not rows:
        raise InputError(f"{name} is empty.")
    titles = count_titles(rows)
    first = rows[titles]
    has_header = options.header
    if has_header is None:
        has_header = is_header(rows[titles : titles + SAMPLE], options.column)
        # Above a single column, a title differs from a header only by the empty row below it.
        is_apart = len(first) == 1 and places[0] + 1 not in places[:2] and len(rows) > 1
        may_be_title = is_apart and key(first[0]) != key(options.column or "text")
        if has_header is None or may_be_title or (titles and not has_header):
            raise OptionError(
                f"Cannot tell whether the row {listed(first, 4)} of {name} is its header. Say "
                "whether it is, or delete any titles and further header rows.",
                "header",
            )
    if has_header:
        header, places = [cell.strip() for cell in first], places[titles + 1 :]
        body = [row for row in rows[titles + 1 :] if row != first or filled(first) == 1]
        notes = [f"Skipped {counted(titles, 'row')} above the header."] if titles else []
        if repeats := len(places) - len(body):
            notes.append(f"Skipped {counted(repeats, 'row')} repeating the header.")
    else:
        header, body = [str(place + 1) for place in range(len(first))], rows
        notes = [f"Read with no header: the first row, {listed(rows[0], 3)}, is a document too."]
    notes += _even_out(name, header, body)
    has_gaps = bool(body) and places[-1] - places[0] >= len(body)
    return Table(name, header, body, notes, has_header, has_gaps)


def count_titles(rows: Rows) -> int:
    """How many of the first rows are titles. No row is empty.

    A title ends before the last column. It fills half the cells at most, or is like "Date:,May 5".

    >>> count_titles([["Survey", "", ""], ["Date:", "May 5", ""], *[["a", "b", "c"]] * 3])
    2
    """
    sample = rows[:SAMPLE]
    usual_end, usually_filled = median_high(map(_end, sample)), median_high(map(filled, sample))

    def is_title(row: list[str]) -> bool:
        is_sparse = 2 * filled(row) <= usually_filled or row[0].strip().endswith(":")
        return _end(row) < usual_end and is_sparse

    return next(place for place, row in enumerate(sample) if not is_title(row))


def is_header(rows: Rows, column: str | None = None) -> bool | None:
    """Whether the first of these rows names the columns, or is data. None if that is in doubt.

    >>> is_header([["Room", "Stars"], ["Blue", "5"]]), is_header([["Red", "4"], ["Blue", "5"]])
    (True, False)
    >>> is_header([["Ann", "Too cold"], ["Bo", "A fine view"]]) is None
    True
    """
    first, below = rows[0], [row for row in rows[1:] if row != rows[0]]
    columns = [
        (top, [cell for row in below if place < len(row) and (cell := row[place].strip())])
        for place, top in enumerate(map(str.strip, first))
        if top
    ]
    known = KNOWN | ({name_key(column)} if column and not column.isdecimal() else set())
    is_named = any(name_key(top) in known or _names_numbers(top, cells) for top, cells in columns)
    if any(_is_one_of(top, cells) for top, cells in columns):
        return None if is_named or any(_stands_out(*each) for each in columns) else False
    if below and _end(first) < min(len(first) - 1, median_high(map(_end, below))):
        return None  # it leaves the last column without a name, as a title does
    if _is_second_header(below):
        return None
    is_by_number = bool(column and column.isdecimal())  # as if the user sees no names
    return is_named or (all(_reads_as_name(*each) for each in columns) and not is_by_number) or None


def _is_second_header(rows: Rows) -> bool:
    """Whether the first of these has words in every column of numbers or codes."""
    last = [row for row in rows[1:][len(rows) // 2 - 1 :] if len(row) == len(rows[0])]
    if not last or filled(rows[0]) < filled(last[-1]):
        return False
    columns = zip(rows[0], zip(*last, strict=True), strict=True)
    tops = [top.strip() for top, cells in columns if usual_kind(list(cells)) != "words"]
    return bool(tops) and all(kind_of(top) == "words" and key(top) not in GAPS for top in tops)


def _names_numbers(top: str, cells: list[str]) -> bool:
    return kind_of(top) == "words" != usual_kind(cells)


def _is_one_of(top: str, cells: list[str]) -> bool:
    """A number above numbers, a code above codes, or one of a few labels that come again."""
    if (usual := usual_kind(cells)) != "words":
        return kind_of(top) == usual
    return top in cells and 3 * len(set(cells)) <= 2 * (len(cells) + 1)


def _stands_out(top: str, cells: list[str]) -> bool:
    """A question above answers, or one word above sentences."""
    is_prose = bool(cells) and all(cell.count(" ") > 1 for cell in cells)
    return _reads_as_name(top, cells) and (is_prose or top.endswith(_ASKING))


def _reads_as_name(top: str, cells: list[str]) -> bool:
    """One word, or a question that stands above answers."""
    if top.endswith(_ASKING):
        return 2 * sum(cell.endswith(_ASKING) for cell in cells) <= len(cells)
    longest = 40 if top.lower() != top.upper() else 6  # Chinese has sentences with no space in them
    return len(top) <= longest and bool(re.fullmatch(r"[\w#-]+(\.\w+)*", top))


def kind_of(cell: str) -> str:
    """What a cell holds, by its form.

    >>> [kind_of(cell) for cell in ["2019", "4,5", "doc-17", "4 stars"]]
    ['year', 'number', 'code', 'words']
    """
    return next((kind for kind, form in _KINDS.items() if form.fullmatch(cell)), "words")


def usual_kind(cells: list[str]) -> str:
    return Counter(map(kind_of, cells or [""])).most_common(1)[0][0]


def filled(row: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _end(row: list[str]) -> int:
    """The place of the last cell that is filled."""
    return max(place for place, cell in enumerate(row) if cell.strip())


def _even_out(name: str, header: list[str], body: Rows) -> list[str]:
    """Fill out the short rows, and give a note on them. A long row is refused."""
    limits.check_count(name, len(header) * len(body), limits.MAX_CELLS, "cells")
    uneven = [row for row in body if len(row) != len(header)]
    if long := [row for row in uneven if filled(row[len(header) :])]:
        raise InputError(
            f"In {name}, the row {listed(long[0], 3)} has more cells than the first row, "
            f"which has {len(header)}. Give every column a name, and quote any text with commas."
        )
    short = [listed(row, 3) for row in uneven if len(row) < filled(header)]
    for row in uneven:
        row[:] = [*row, *[""] * len(header)][: len(header)]
    return [f"Found {counted(len(short), 'row')} short of cells: {short[0]}"] if short else []
