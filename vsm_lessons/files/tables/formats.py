"""CSV, TSV, JSON and xlsx files as tables. Every cell is text: "NA" is a word."""

import csv
import io
import warnings
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from itertools import islice

from vsm_lessons.errors import InputError
from vsm_lessons.files import limits
from vsm_lessons.files.decoding import decode
from vsm_lessons.files.sources import DAMAGED, File, Unreadable, open_zip
from vsm_lessons.files.tables.headers import (
    Rows,
    Table,
    are_labels,
    filled,
    find_header,
    names_a_column,
    under_header,
)
from vsm_lessons.files.tables.records import json_table
from vsm_lessons.support.wording import listed

_JSON = (".jsonl", ".ndjson", ".json")
WORKBOOKS = (".xlsx", ".xlsm")
SUFFIXES = (".csv", ".tsv", ".tab", *_JSON, *WORKBOOKS)

_ONE_COLUMN = "\0"  # a separator that no text holds


def read_table(file: File, content: bytes, column: str | None, encoding: str | None) -> Table:
    if file.format in WORKBOOKS:
        return _read_workbook(file, column)
    text = decode(file.name, content, encoding)
    return (
        json_table(file.name, text) if file.format in _JSON else delimited(file.name, text, column)
    )


def delimited(name: str, text: str, column: str | None) -> Table:
    return under_header(name, _csv_rows(name, text, column), column)


def is_table(text: str, column: str | None) -> bool:
    """Whether a text file is a table: as Excel saves one, with tabs and a header, or with `column`.

    >>> is_table('id\\ttext\\n1\\t"Red\\nsea"', None), is_table("Dear sir,\\n\\tI write", None)
    (True, False)
    """
    opening = text[:100_000]  # no longer than the csv module lets a cell be
    if not column and "\t" not in opening:
        return False
    separator = _separator(opening, column) if column else "\t"
    rows = list(islice(filter(filled, csv.reader(_lines(opening), delimiter=separator)), 200))
    header, *body = rows[find_header(rows, column) :] if rows else [[]]
    if filled(header) < 2 or sum(len(row) == len(header) for row in body) <= len(body) / 2:
        return False
    return names_a_column(header, column) or (are_labels(header) and not column)


def _csv_rows(name: str, text: str, column: str | None) -> Rows:
    csv.field_size_limit(limits.MAX_BYTES)  # a cell may hold a whole book
    separator = _separator(text[:1_000_000], column)
    limits.check_count(name, text.count(separator), limits.MAX_CELLS, "cells")
    if separator == "\t" and (plain := _unquoted_rows(text)):
        return plain
    reader = csv.reader(_lines(text), delimiter=separator, strict=True, skipinitialspace=True)
    rows: Rows = []
    line = 0
    try:
        for row in reader:
            rows.append(row)
            line = reader.line_num
    except csv.Error:
        raise InputError(
            f"{name}, line {line + 1}: a quotation mark is not closed, or text follows it. Save "
            'the file from a spreadsheet, or write each " inside a quoted cell as "".'
        ) from None
    return rows


def _lines(text: str) -> Iterator[str]:
    return (line + "\n" for line in text.split("\n"))


def _unquoted_rows(text: str) -> Rows | None:
    """Programs often write TSV with no quoting, where a cell may open a quotation and not close it.

    Such a file has the same number of tabs on every line, and a line that breaks CSV's rules.
    """
    lines = list(filter(None, text.split("\n")))
    if len({line.count("\t") for line in lines}) == 1:
        try:
            for line in lines:
                if '"' in line:
                    next(csv.reader([line], delimiter="\t", strict=True))
        except csv.Error:
            return [line.split("\t") for line in lines]
    return None


def _separator(opening: str, column: str | None) -> str:
    """The separator that gives a header with a known name, or else the most regular table."""

    def merit(separator: str) -> tuple[float, ...]:
        reader = csv.reader(_lines(opening), delimiter=separator, skipinitialspace=True)
        rows = list(islice(filter(filled, reader), 200)) or [[]]
        start = find_header(rows, column)
        header = rows[start]
        if len(header) < 2 and separator != _ONE_COLUMN:
            return (-1,)
        widths = Counter(map(len, rows[start:]))
        regular = widths[len(header)] / widths.total() if len(header) > 1 else 0.7
        labelled = not column and regular == 1 and widths.total() > 3 and are_labels(header)
        named = names_a_column(header, column)
        return named or labelled, named and len(header) > 1, regular, len(header)

    return max(["\t", ",", ";", "|", _ONE_COLUMN], key=merit)


def _read_workbook(file: File, column: str | None) -> Table:
    """The visible sheet with the most text, among those that have `column` if any has."""
    unpacked = sum(member.file_size for member in open_zip(file).infolist())
    limits.check_bytes(
        f"Unpacked, {file.name}", unpacked, limits.MAX_WORKBOOK_BYTES, "Save it as CSV UTF-8."
    )
    try:
        sheets = dict(_sheets(file))
    except (InputError, MemoryError):
        raise
    except Exception:  # openpyxl has no error of its own for a damaged workbook
        raise Unreadable(file.name, *DAMAGED) from None
    if not sheets:
        raise InputError(f"{file.name} is empty.")

    def merit(title: str) -> tuple[bool, int]:
        rows = sheets[title]
        has_column = bool(column) and any(names_a_column(row, column) for row in rows[:20])
        return has_column, sum(len(cell) for row in rows for cell in row)

    chosen = max(sheets, key=merit)
    table = under_header(f"{file.name} (sheet {chosen!r})", sheets[chosen], column)
    if others := [title for title in sheets if title != chosen]:
        return replace(table, notes=[*table.notes, f"Skipped other sheets: {listed(others)}"])
    return table


def _sheets(file: File) -> Iterator[tuple[str, Rows]]:
    import openpyxl
    from openpyxl.utils.escape import unescape

    cells = 0
    with warnings.catch_warnings(action="ignore"):  # about styles and other things we do not read
        book = openpyxl.load_workbook(io.BytesIO(file.content()), read_only=True, data_only=True)
        with closing(book):
            for sheet in (sheet for sheet in book.worksheets if sheet.sheet_state == "visible"):
                sheet.reset_dimensions()  # some programs record them wrongly
                rows = []
                for values in sheet.values:
                    cells += len(values) + 1
                    limits.check_count(file.name, cells, limits.MAX_CELLS, "cells")
                    if any(value is not None for value in values):
                        texts = ("" if value is None else str(value) for value in values)
                        rows.append([unescape(text).replace("\r\n", "\n") for text in texts])
                if rows:
                    width = max(map(len, rows))
                    limits.check_count(file.name, width * len(rows), limits.MAX_CELLS, "cells")
                    yield sheet.title, [row + [""] * (width - len(row)) for row in rows]
