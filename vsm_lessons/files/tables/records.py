"""JSON as a table: a record on each line, a list of records, or such a list under a key."""

import json
import re
from collections.abc import Iterator
from typing import Any

from vsm_lessons.errors import InputError
from vsm_lessons.files import limits
from vsm_lessons.files.tables.headers import TEXT_NAMES, Table, key

_NOT_SPACE = re.compile(r"\S")


def json_table(name: str, text: str) -> Table:
    """The records' keys make the header. A key within a key is named like "user.name".

    >>> table = json_table("posts", '{"data": [{"text": "Red sea", "user": {"name": "Ann"}}]}')
    >>> table.header, table.body
    (['text', 'user.name'], [['Red sea', 'Ann']])
    """
    try:
        found = list(_values(text))
        found = _records(found[0]) if len(found) == 1 else found
        records = [dict(_cells(r if isinstance(r, dict) else {"text": r}, "")) for r in found]
    except json.JSONDecodeError as error:
        raise InputError(
            f"{name}, line {error.lineno}: this is not JSON Lines or a JSON list. "
            'Write one whole record a line, like {"id": 1, "text": "..."}.'
        ) from None
    except RecursionError:
        raise InputError(
            f"{name} is nested past the limit of {limits.MAX_DEPTH} levels. "
            'Write one flat record a line, like {"id": 1, "text": "..."}.'
        ) from None
    header = list(dict.fromkeys(column for record in records for column in record))
    if not header:
        raise InputError(f"{name} is empty.")
    limits.check_count(name, len(header) * len(records), limits.MAX_CELLS, "cells")
    return Table(
        name, header, [[record.get(column, "") for column in header] for record in records]
    )


def _values(text: str) -> Iterator[Any]:
    """One after another, however they are laid out. Numbers stay as they were written."""
    decoder = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda _: None)
    end = 0
    while start := _NOT_SPACE.search(text, end):
        value, end = decoder.raw_decode(text, start.start())
        yield value


def _records(whole: Any) -> list[Any]:
    """The records of a file that is one value. A value with a text of its own is one record."""
    if not isinstance(whole, dict):
        return whole if isinstance(whole, list) else [whole]
    texts = [value for name, value in whole.items() if key(name) == "text"]
    if texts and not isinstance(texts[0], dict):
        return [whole]
    if lists := list(_lists_of_records(whole)):
        return max(lists, key=lambda records: len(str(records)))
    if whole and all(isinstance(value, dict) for value in whole.values()):
        if TEXT_NAMES.isdisjoint(map(key, whole)):  # records by their ids
            return [{"id": name} | record for name, record in whole.items()]
        rows = dict.fromkeys(row for column in whole.values() for row in column)  # as pandas saves
        return [{name: column.get(row) for name, column in whole.items()} for row in rows]
    return [whole]


def _lists_of_records(record: dict[str, Any]) -> Iterator[list[Any]]:
    for value in record.values():
        if isinstance(value, dict):
            yield from _lists_of_records(value)
        elif isinstance(value, list) and value and isinstance(value[0], dict):
            yield value


def _cells(record: dict[str, Any], prefix: str, depth: int = 0) -> Iterator[tuple[str, str]]:
    for name, value in record.items():
        if isinstance(value, dict) and depth < limits.MAX_DEPTH:
            yield from _cells(value, f"{prefix}{name}.", depth + 1)
        else:
            yield _cell(prefix + name, 0), _cell(value, depth)


def _cell(value: Any, depth: int) -> str:
    if isinstance(value, list | dict):  # such as a document's words or paragraphs
        if depth >= limits.MAX_DEPTH:
            raise RecursionError
        parts = value.values() if isinstance(value, dict) else value
        return " ".join(filter(None, (_cell(part, depth + 1) for part in parts)))
    text = "" if value is None else str(value)
    # JSON can hold half of an emoji, as in a post that was cut short. No notebook can show that.
    return text if text.isascii() else text.encode(errors="replace").decode()
