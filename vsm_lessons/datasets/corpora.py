"""One reader for users' own texts, which serves every command and the notebooks."""

import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from vsm_lessons.datasets.named import CORPORA
from vsm_lessons.errors import InputError, OptionError
from vsm_lessons.files import sources
from vsm_lessons.files.corpora.collection import read_files
from vsm_lessons.files.corpora.reading import Reading
from vsm_lessons.files.corpora.single import Options, read_file
from vsm_lessons.support.wording import counted, listed

Source = str | os.PathLike[str] | Mapping[str, bytes | memoryview]


def read_corpus(
    source: Source,
    column: str | None = None,
    encoding: str | None = None,
    split: str = "auto",
    leave_out: Iterable[str | os.PathLike[str]] = (),
) -> Reading:
    r"""Read the documents of a path, a data set's name, or uploaded files as {name: bytes}.

    `column` names a table's text. `encoding` is UTF-8 unless given. `split` says what one document
    is in text files: "lines", "paragraphs", "passages" or "files". `leave_out` holds paths not to
    read from a folder, such as a command's own output.

    >>> reading = read_corpus({"sea.csv": b"id;text\na;Red sea\nb;NA\n"})
    >>> reading
    Read 2 documents: the column 'text' of sea.csv, with ids from 'id'.
    >>> reading.documents.to_dict()
    {'a': 'Red sea', 'b': 'NA'}
    """
    options = Options(column, encoding, split)
    try:
        if isinstance(source, Mapping):
            files = [sources.in_memory(name, content) for name, content in source.items()]
            reading = _read_given(files, options)
        else:
            reading = _read_named(os.fspath(source), options, leave_out)
    except OSError as error:
        raise InputError(f"Cannot read {error.filename or source}: {error.strerror}.") from None

    documents = reading.documents.rename("text").rename_axis("id")
    texts = documents.tolist()
    if not any(texts):
        where = "the upload" if isinstance(source, Mapping) else source
        raise InputError(f"There is no text in {where}. Check the file, or the column.")
    notes = list(reading.notes)
    if empty := texts.count(""):
        notes.append(f"Kept {counted(empty, 'empty document')}.")
    if encoding and (words := _words_beyond_ascii(texts)):
        notes.append(f"Decoded as {encoding}. If these look wrong, so is that: {listed(words)}")
    return replace(
        reading, documents=documents, fields=reading.fields.rename_axis("id"), notes=notes
    )


def _words_beyond_ascii(texts: list[str]) -> list[str]:
    """A few, from all over the corpus. The wrong encoding often raises no error, but shows here."""
    texts = [text for text in texts if not text.isascii()]
    words = []
    for text in texts[:: len(texts) // 5 + 1]:
        if found := re.search(r"[^\0-\x7f]\S{0,9}", text):
            before = text[max(0, found.start() - 9) : found.start()]
            words.append(before.rpartition(" ")[2] + found[0])
    return list(dict.fromkeys(words))


def _read_named(
    name: str, options: Options, leave_out: Iterable[str | os.PathLike[str]]
) -> Reading:
    path = Path(os.path.expanduser(name))
    if not name or not path.exists():
        if name not in CORPORA:
            raise InputError(
                f"There is no file or folder {name!r}. Give a path, or the name of a data set: "
                f"{', '.join(CORPORA)}."
            )
        if options.column or options.split != "auto":
            raise OptionError(
                f"{name!r} is a data set. Only files have a column or a split to choose.",
                "column" if options.column else "split",
            )
        table = CORPORA[name]()
        return Reading(table["text"], f"the data set {name!r}", fields=table.drop(columns="text"))
    if not path.is_dir():
        return _read_given([sources.on_disk(path)], options)
    files, others = sources.in_folder(path)
    inside = [Path(os.path.expanduser(other)).resolve() for other in leave_out]
    inside = [p.relative_to(path.resolve()) for p in inside if path.resolve() in p.parents]
    left_out = (
        {f.name for f in files if any(map(Path(f.name).is_relative_to, inside))}
        if inside
        else set()
    )
    reading = read_files(
        f"the folder {name}", [f for f in files if f.name not in left_out], options
    )
    if left_out:
        reading.skipped["left out"] = sorted(left_out)
    for other in others:
        reason = "hidden" if sources.is_hidden(other) else "a link or a device"
        reading.skipped.setdefault(reason, []).append(other)
    return reading


def _read_given(given: list[sources.File], options: Options) -> Reading:
    """Files that the user picked one by one. A zip among them stands for what it holds."""
    if len(given) == 1:
        if given[0].suffix != ".zip":
            return read_file(given[0], options)
        return read_files(given[0].name, sources.in_zip(given[0]), options)
    files = []
    for file in given:
        files += _members(file) if file.suffix == ".zip" else [file]
    return read_files("the upload", files, options)


def _members(archive: sources.File) -> list[sources.File]:
    """A zip that cannot be opened stands for itself, and so is named among the files skipped."""
    try:
        members = sources.in_zip(archive)
    except sources.Unreadable:
        return [archive]
    return [replace(file, name=f"{archive.name}/{file.name}") for file in members]
