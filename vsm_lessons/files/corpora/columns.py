"""From a table to documents: which column is the text, which the title and which the id."""

import re

import pandas as pd

from vsm_lessons.errors import InputError, OptionError
from vsm_lessons.files.corpora.reading import Reading
from vsm_lessons.files.tables.headers import (
    ID_NAMES,
    TEXT_NAMES,
    Table,
    are_labels,
    key,
    names_a_column,
)
from vsm_lessons.support.wording import counted, listed

_TITLE_NAMES = ("title", "article title", "document title", "headline", "titre", "titel", "título")
_ABSTRACT_NAMES = ("abstract", "abstracts", "abstract note")
# The columns of a literature export that are long, and yet say nothing of their own.
_APPARATUS = re.compile(r"\b(references?|cited|citations?|bibliography|authors?|affiliations?)\b")
_LONG = 80  # characters a cell, on average: a sentence or more
_WHOLE_NUMBER = re.compile(r"(0|-?[1-9][0-9]{0,14})(\.0)?")  # JSON's readers round longer ones


def documents_of(table: Table, column: str | None) -> Reading:
    """One document for each row. One whose text is empty keeps its place.

    Unless `column` asks for that column alone, a title goes before the text.
    """
    header, body, notes = table.header, table.body, list(table.notes)
    if not body:
        raise InputError(f"{table.name} has no rows below its header: {listed(header)}.")
    place = _named_column(table, column) if column else _likely_column(table)
    titles = [] if column else [at for at, name in enumerate(header) if key(name) in _TITLE_NAMES]
    texts = [row[place].strip() for row in body]
    what = f"the column {header[place]!r}"
    if titles and titles[0] != place:
        texts = [_titled(row[titles[0]].strip(), t) for row, t in zip(body, texts, strict=True)]
        what = f"the columns {header[titles[0]]!r} and {header[place]!r}"

    used, id_places = {place}, [other for other in _id_columns(header) if other != place]
    for id_place in id_places:
        # Units below the header and totals below the table have no text, and no id of their own.
        kept = [n for n, r in enumerate(body) if texts[n] or key(r[id_place]) not in ("", "total")]
        ids = [body[n][id_place].strip() for n in kept]
        if all(ids) and len(set(ids)) == len(ids):
            if others := len(body) - len(kept):
                notes.append(f"Skipped {counted(others, 'row')} with neither text nor id.")
            body, texts = [body[n] for n in kept], [texts[n] for n in kept]
            index, how = pd.Index(ids, dtype=str), f"with ids from {header[id_place]!r}"
            used.add(id_place)
            break
    else:
        why = f" ({header[id_places[0]]!r} has gaps or repeats)" if id_places else ""
        index, how = pd.RangeIndex(1, len(body) + 1), f"numbered from 1{why}"
    return Reading(
        pd.Series(texts, index=index, dtype=object),
        f"{what} of {table.name}, {how}",
        notes,
        columns=list(filter(None, header)),
        fields=fields_of(Table(table.name, header, body), used).set_axis(index),
    )


def fields_of(table: Table, used: set[int]) -> pd.DataFrame:
    """The named columns that are not `used`. Whole numbers become numbers, but "007" stays text."""
    fields: dict[str, pd.Series] = {}
    for place, name in enumerate(table.header):
        if name and place not in used:
            cells = [row[place].strip() or None for row in table.body]
            whole = any(cells) and all(map(_WHOLE_NUMBER.fullmatch, set(filter(None, cells))))
            values = [cell and int(cell.removesuffix(".0")) for cell in cells] if whole else cells
            name = f"{name} ({place + 1})" if name in fields else name
            fields[name] = pd.Series(values, dtype="Int64" if whole else object)
    return pd.DataFrame(fields, index=pd.RangeIndex(len(table.body)))


def _titled(title: str, text: str) -> str:
    return text if text.startswith(title) else f"{title}\n{text}".strip()


def _named_column(table: Table, column: str) -> int:
    """By its name or else its number. Where there is no header, also by its first cell."""
    header = table.header
    places = [place for place, name in enumerate(header) if key(name) == key(column)]
    if len(places) > 1:
        places = [place for place in places if header[place] == column] or places
    if not places and not table.has_header:
        cells = (enumerate(row) for row in table.body[:20])
        places = [place for row in cells for place, cell in row if key(cell) == key(column)][:1]
    places = places or [place for place in range(len(header)) if str(place + 1) == column]
    if len(places) > 1:
        raise InputError(f"{table.name} has more than one column {column!r}. Rename one.")
    if not places:
        raise _which(table, f"{table.name} has no column {column!r}.")
    return places[0]


def _likely_column(table: Table) -> int:
    """The one called "text"; else the abstract; else the only one that holds much prose."""
    keys = list(map(key, table.header))
    if keys.count("text") > 1:
        raise InputError(f"{table.name} has more than one column 'text'. Rename one.")
    if "text" in keys:
        return keys.index("text")
    sample = table.body[:: len(table.body) // 2000 + 1]
    prose = [
        0 if _APPARATUS.search(name) else sum(_prose(row[place]) for row in sample) / len(sample)
        for place, name in enumerate(keys)
    ]
    usual = [place for place, name in enumerate(keys) if name.removesuffix("s") in TEXT_NAMES]
    abstracts = [place for place, name in enumerate(keys) if name in _ABSTRACT_NAMES]
    if len(abstracts) == 1 and all(prose[place] <= prose[abstracts[0]] for place in usual):
        return abstracts[0]

    *_, second, most = sorted([0, *prose])
    place = prose.index(most)
    if usual == [place] and (most > second or len(keys) == 1):
        return place
    name = table.header[place]
    is_sure = (
        not table.has_header
        or names_a_column(table.header, None)
        or (are_labels(table.header) and most > 2 * len(name))
    )
    if is_sure and name and most > 3 * second and (second < _LONG or place in usual):
        return place
    raise _which(table, f"Cannot tell which column of {table.name} holds the text.")


def _which(table: Table, fault: str) -> OptionError:
    named = list(filter(None, table.header))
    if table.has_header:
        return OptionError(f"{fault} Its columns are {listed(named)}. Choose one.", "column", named)
    first = f"It has no header, and its first row is {listed(table.body[0])}"
    return OptionError(f"{fault} {first}. Choose a column by its number, from 1.", "column", named)


def _prose(cell: str) -> int:
    """The length of a cell, unless it is a number, a date, a code or an address."""
    cell = cell.strip()
    several_words = " " in cell or not cell.isascii()
    return len(cell) if several_words and re.search(r"[^\W\d]{2}", cell) else 0


def _id_columns(header: list[str]) -> list[int]:
    """The columns called "id" or the like; failing those, such as "review_id" and "reviewId"."""
    keys = [key(re.sub(r"(?<=[a-z])(?=I[Dd]$)", " ", cell)) for cell in header]
    plain = [place for place, name in enumerate(keys) if name in ID_NAMES]
    return plain or [place for place, name in enumerate(keys) if name.endswith(" id")]
