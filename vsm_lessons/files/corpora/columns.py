"""From a table to documents: which column is the text, which the title, and which are fields."""

import re
from dataclasses import replace

import pandas as pd

from vsm_lessons.errors import InputError, OptionError
from vsm_lessons.files.corpora.ids import find_ids
from vsm_lessons.files.corpora.reading import Reading
from vsm_lessons.files.options import NO_IDS, Options
from vsm_lessons.files.tables import names
from vsm_lessons.files.tables.headers import SAMPLE, Table, usual_kind
from vsm_lessons.files.tables.names import name_key
from vsm_lessons.support.wording import counted, listed

# The columns of a literature export that are long, and yet say nothing of their own.
_APPARATUS = re.compile(r"\b(references?|cited|citations?|bibliography|authors?|affiliations?)\b")
_LONG = 80  # characters a cell, on average: a sentence or more
_WHOLE_NUMBER = re.compile(r"(0|-?[1-9][0-9]{0,14})(\.0)?")  # JSON's readers round longer ones
_AFTER_TITLE = re.compile(r"[.,:;!?]?(\s|$)")


def documents_of(table: Table, options: Options) -> Reading:
    """One document for each row. One whose text is empty keeps its place, if it has an id.

    Unless a column was chosen, a title goes before the text.
    """
    header, column, id_column = table.header, options.column, options.id_column
    if not table.body:
        raise InputError(f"{table.name} has no rows below its header: {listed(header)}.")
    place = _named_column(table, column, "column") if column else _text_column(table)
    texts, what = table.cells(place), f"the column {header[place]!r}"
    titles = [at for at, name in enumerate(header) if name_key(name) in names.TITLE]
    if titles and titles[0] != place and not column:
        texts = list(map(_titled, table.cells(titles[0]), texts))
        what = f"the columns {header[titles[0]]!r} and {header[place]!r}"

    id_place, doubt = None, None
    if id_column != NO_IDS:
        chosen = _named_column(table, id_column, "id_column") if id_column else None
        id_place, doubt = find_ids(table, texts, place, chosen)
    notes = list(table.notes)
    index, how = pd.RangeIndex(1, len(texts) + 1), "numbered from 1"
    if id_place is not None:
        kept = [number for number, id in enumerate(table.cells(id_place)) if id]
        if others := len(texts) - len(kept):  # such as a row of units below the header
            notes.append(f"Skipped {counted(others, 'row')} with neither text nor id.")
            table, texts = (
                replace(table, body=[table.body[n] for n in kept]),
                [texts[n] for n in kept],
            )
        index = pd.Index(table.cells(id_place), dtype=str)
        how = f"with ids from {header[id_place]!r}" if header[id_place] else "with its rows' labels"
    used = {place, id_place if table.has_header else None}  # without a name, it may be a field too
    return Reading(
        pd.Series(texts, index=index, dtype=object),
        f"{what} of {table.name}, {how}",
        notes,
        columns=list(filter(None, header)),
        fields=fields_of(table, used).set_axis(index),
        id_doubt=doubt,
    )


def fields_of(table: Table, used: set[int | None]) -> pd.DataFrame:
    """The named columns that are not `used`. Whole numbers become numbers, but "007" stays text."""
    fields: dict[str, pd.Series] = {}
    for place, name in enumerate(table.header):
        if name and place not in used:
            cells = [cell or None for cell in table.cells(place)]
            whole = any(cells) and all(map(_WHOLE_NUMBER.fullmatch, set(filter(None, cells))))
            values = [cell and int(cell.removesuffix(".0")) for cell in cells] if whole else cells
            name = f"{name} ({place + 1})" if name in fields else name
            fields[name] = pd.Series(values, dtype="Int64" if whole else object)
    return pd.DataFrame(fields, index=pd.RangeIndex(len(table.body)))


def _titled(title: str, text: str) -> str:
    r"""The title and the text, unless the text opens with the title as words of their own.

    >>> _titled("Car", "Careful drivers"), _titled("Car", "Car: a history")
    ('Car\nCareful drivers', 'Car: a history')
    """
    is_there = text.startswith(title) and _AFTER_TITLE.match(text, len(title))
    return text if is_there else f"{title}\n{text}".strip()


def _named_column(table: Table, column: str, option: str) -> int:
    """By its name as it is written, or in any case, or else by its number."""
    header = table.header
    places = (
        [place for place, name in enumerate(header) if name == column]
        or [place for place, name in enumerate(header) if name_key(name) == name_key(column)]
        or [place for place in range(len(header)) if str(place + 1) == column]
    )
    if len(places) > 1:
        raise InputError(f"{table.name} has more than one column {column!r}. Rename one.")
    if not places:
        raise _which(table, f"{table.name} has no column {column!r}.", option)
    return places[0]


def _text_column(table: Table) -> int:
    """The one called "text", or the only one; else the abstract; else the one with much prose."""
    keys = list(map(name_key, table.header))
    if keys.count("text") > 1:
        raise InputError(f"{table.name} has more than one column 'text'. Rename one.")
    if "text" in keys:
        return keys.index("text")
    if len(keys) == 1 and usual_kind(table.cells(0)[:SAMPLE]) == "words":
        return 0
    sample = table.body[:: len(table.body) // 2000 + 1]
    prose = [  # a cell that comes again, such as an answer from a list, counts once
        0 if _APPARATUS.search(name) else sum(map(_prose, {r[place] for r in sample})) / len(sample)
        for place, name in enumerate(keys)
    ]
    usual = [place for place, name in enumerate(keys) if name.removesuffix("s") in names.TEXT]
    abstracts = [place for place, name in enumerate(keys) if name in names.ABSTRACT]
    if len(abstracts) == 1 and all(prose[place] <= prose[abstracts[0]] for place in usual):
        return abstracts[0]

    *_, second, most = sorted([0, *prose])
    place = prose.index(most)
    if usual == [place] and most > second:
        return place
    if keys[place] and most > 3 * second and (place in usual if usual else second < _LONG):
        return place
    raise _which(table, f"Cannot tell which column of {table.name} holds the text.", "column")


def _which(table: Table, fault: str, option: str) -> OptionError:
    named = list(filter(None, table.header))
    if table.has_header:
        return OptionError(f"{fault} Its columns are {listed(named)}. Choose one.", option, named)
    first = f"It has no header, and its first row is {listed(table.body[0])}"
    return OptionError(f"{fault} {first}. Choose a column by its number, from 1.", option, named)


def _prose(cell: str) -> int:
    """The length of a cell, unless it is a number, a date, a code or an address."""
    cell = cell.strip()
    several_words = " " in cell or not cell.isascii()
    letters, digits = (sum(map(test, cell[:200])) for test in (str.isalpha, str.isdigit))
    return len(cell) if several_words and letters > digits else 0
