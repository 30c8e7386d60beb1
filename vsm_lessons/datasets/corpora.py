"""One reader for users' own texts, which serves every command and the notebooks."""

import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from vsm_lessons.datasets.named import CORPORA
from vsm_lessons.errors import InputError, OptionError
from vsm_lessons.files import sources
from vsm_lessons.files.corpora import read_given, read_path
from vsm_lessons.files.corpora.reading import Reading
from vsm_lessons.files.options import Options
from vsm_lessons.support.wording import counted, listed

Source = str | os.PathLike[str] | Mapping[str, bytes | memoryview]


def read_corpus(
    source: Source,
    column: str | None = None,
    encoding: str | None = None,
    split: str = "auto",
    leave_out: Iterable[str | os.PathLike[str]] = (),
    *,
    header: bool | None = None,
    id_column: str | None = None,
    sheet: str | None = None,
) -> Reading:
    r"""Read the documents of a path, a data set's name, or uploaded files as {name: bytes}.

    `column` names a table's text. `encoding` is UTF-8 unless given. `split` says what one document
    is in text files: "lines", "paragraphs", "passages" or "files". `leave_out` holds paths not to
    read from a folder, such as a command's own output.

    Where a table leaves a doubt, an `OptionError` names the argument that settles it: whether there
    is a `header`, which is the `id_column` ("none" numbers the rows), or which `sheet` to read.

    >>> reading = read_corpus({"sea.csv": b"id;text\na;Red sea\nb;NA\n"})
    >>> reading
    Read 2 documents: the column 'text' of sea.csv, with ids from 'id'.
    >>> reading.documents.to_dict()
    {'a': 'Red sea', 'b': 'NA'}
    """
    options = Options(column, encoding, split, header, id_column, sheet)
    try:
        if isinstance(source, Mapping):
            files = [sources.in_memory(name, content) for name, content in source.items()]
            reading = read_given(files, options)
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
        notes.append(f"Decoded as {encoding}. Try another if these look wrong: {listed(words)}")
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
        options.refuse_for_tables(f"{name!r} is a data set")
        if options.split != "auto":
            raise OptionError(f"{name!r} is a data set, so there is no split to set.", "split")
        table = CORPORA[name]()
        return Reading(table["text"], f"the data set {name!r}", fields=table.drop(columns="text"))
    return read_path(path, options, leave_out)
