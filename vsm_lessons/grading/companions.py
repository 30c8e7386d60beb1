"""The files that a notebook needs beside it: the student's modules, and the data that it names."""

import posixpath
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from vsm_lessons.errors import InputError
from vsm_lessons.files.sources import File
from vsm_lessons.grading.notebooks import MAX_CODE_BYTES, Notebook
from vsm_lessons.support.writing import FORBIDDEN

MAX_DATA_BYTES = 20_000_000  # for one notebook: a whole class's are in memory at once


def with_companions(notebook: Notebook, files: Iterable[tuple[File, str]]) -> Notebook:
    """`files` are all that its owner handed in, each with what a platform put before its name."""
    code = "\n".join(text for _, text in notebook.cells)
    found = _beside(notebook.name, files, code)
    taken = _read(
        {
            name: file
            for name, file in found.items()
            if file.suffix == ".py" and name[:-3].isidentifier() and file.size <= MAX_CODE_BYTES
        }
    )
    code = "\n".join([code, *(module.decode(errors="replace") for module in taken.values())])
    room, too_large = MAX_DATA_BYTES, []
    for name, file in sorted(found.items(), key=lambda item: (item[1].size, item[0])):
        if name in taken or not _is_named(name, code):
            continue
        if file.size > room:
            too_large.append(name)
        else:
            room -= file.size
            taken |= _read({name: file})
    notes = notebook.notes
    if too_large:
        limit = f"over the {MAX_DATA_BYTES // 1_000_000} MB of data that a notebook gets"
        notes += (f"It was run without {', '.join(too_large[:5])}: that is {limit}.",)
    return replace(notebook, modules=tuple(sorted(taken.items())), notes=notes)


def _beside(notebook: str, files: Iterable[tuple[File, str]], code: str) -> dict[str, File]:
    """By the path that the notebook's code would use. A later upload overwrites an earlier."""
    folder = notebook.removesuffix(posixpath.basename(notebook))
    found = {}
    for file, prefix in sorted(files, key=lambda pair: _first_upload(pair[0].name)[1]):
        top, *below = parts = file.name.removeprefix(folder).split("/")
        is_odd = any(not part.strip(". ") or re.search(FORBIDDEN, part) for part in below)
        name = top.removeprefix(prefix)
        if not file.name.startswith(folder) or is_odd or re.search(FORBIDDEN, name):
            continue
        if below and top.strip(". ") and not top.lower().endswith(".zip"):
            found["/".join(parts)] = file
        elif not below and name.strip(". "):
            found[name] = file
            # part-2.csv is a file in its own right, unless a platform may have numbered it.
            if file.suffix == ".py" or (name != top and name not in code):
                found[_first_upload(name)[0]] = file
    return found


def _first_upload(name: str) -> tuple[str, int]:
    """The name that a file had when it was first uploaded, and which upload of it this is.

    >>> _first_upload("helpers-1.py")
    ('helpers.py', 1)
    """
    stem, suffix = posixpath.splitext(name)
    again = re.fullmatch(r"(.+?)(?:-| ?\()(\d{1,9})\)?", stem)
    return (again[1] + suffix, int(again[2])) if again else (name, 0)


def _is_named(path: str, code: str) -> bool:
    """Whether a string in the code begins with the file, its folder, or a pattern of its kind.

    >>> _is_named("texts/a.txt", "Path('texts').iterdir()"), _is_named("a.txt", "glob('*.txt')")
    (True, True)
    >>> _is_named("texts/a.txt", "texts = []")
    False
    """
    top, suffix = path.split("/")[0], posixpath.splitext(path)[1]
    starts = [top, f"./{top}", *([f"*{suffix}"] if suffix and top == path else [])]
    return any(f"{quote}{start}{end}" in code for start in starts for quote, end in _ENDS)


_ENDS = [(quote, end) for quote in "'\"" for end in (quote, "/", "\\")]


def _read(files: dict[str, File]) -> dict[str, bytes]:
    contents = {}
    for name, file in files.items():
        with suppress(InputError, OSError):  # the statement that needs it will be reported
            contents[name] = file.read()
    return contents
