"""A cell's text, and the digest by which the course knows it again."""

import hashlib
from collections.abc import Iterable
from typing import Any

FORMAT = 2  # of the course's part of a notebook's metadata
Cell = dict[str, Any]


def text_of(cell: Cell) -> str:
    return "".join(cell["source"]).strip()


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:10]


def digests(cells: Iterable[Cell]) -> dict[str, str]:
    """The digest of each cell, by its id."""
    return {cell["id"]: digest(text_of(cell)) for cell in cells}
