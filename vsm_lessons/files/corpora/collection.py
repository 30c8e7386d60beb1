"""Many files as one corpus: which to read, which to skip, and what to call their documents."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import pandas as pd

from vsm_lessons.errors import InputError, OptionError
from vsm_lessons.files import documents, limits
from vsm_lessons.files.corpora.catalogues import describe, file_column
from vsm_lessons.files.corpora.columns import documents_of
from vsm_lessons.files.corpora.layout import METHODS
from vsm_lessons.files.corpora.reading import Reading
from vsm_lessons.files.corpora.single import (
    FORMATS,
    OTHER_FORMATS,
    Options,
    cut,
    read_extract,
    read_text,
)
from vsm_lessons.files.decoding import decode
from vsm_lessons.files.documents import Extract, notes_on
from vsm_lessons.files.sources import NOTICE, File, Unreadable, is_hidden, open_zip
from vsm_lessons.files.tables import formats
from vsm_lessons.files.tables.headers import Table
from vsm_lessons.support.wording import counted, listed

_TEXT = ("", ".txt", ".text", ".md", ".markdown", ".rst")
_CODE = re.compile(  # plain text, but no prose
    r"\.(py|pyc|r|js|css|sh|bat|c|h|cpp|java|sql|ya?ml|toml|ini|cfg|lock|log|aux|bib|sty|cls|url"
    r"|download|bak|tmp|vec|opf|ncx)"
)
_DECIMAL = re.compile(rb"-?\d+(\.\d+)?(e[-+]?\d+)?")
_NOT_TEXT = "another format"


def read_files(name: str, files: list[File], options: Options) -> Reading:
    """The text files, documents and tables among `files`. One that cannot be read is skipped."""
    found = _Found(name, options)
    found.read(sorted(files, key=lambda file: file.name))
    catalogues = found.take_catalogues()
    rows = found.rows_of_tables()
    if rows and all(map(NOTICE.match, found.texts)):
        found.skipped["notices beside tables"] = list(found.texts)
        found.texts.clear()
    if not rows and not found.texts:
        raise found.nothing(files)

    if len(rows) + len(found.texts) > 1:
        reading = _together(name, found.texts, rows, options.split)
    else:
        reading = next(iter(rows.values())) if rows else _alone(found.texts, options.split)
    for catalogue in catalogues:
        reading = describe(reading, catalogue)
    skipped = {reason: names for reason, names in found.skipped.items() if names}
    return replace(reading, skipped=skipped, options=reading.options + found.cures)


class _Found:
    """What the files turn out to hold: `texts` and `tables`, by name, and what was `skipped`."""

    def __init__(self, name: str, options: Options) -> None:
        self.name, self.options = name, options
        self.texts: dict[str, Extract] = {}
        self.tables: dict[str, Table] = {}
        self.skipped: defaultdict[str, list[str]] = defaultdict(list)
        self.faults: list[InputError] = []
        self.cures: list[str] = []
        self._size = 0
        self._undecoded: dict[File, OptionError] = {}
        self._decoded = 0  # files that bear the encoding out, by having more than ASCII in them

    def read(self, files: list[File]) -> None:
        plain: list[File] = []
        typeset: list[File] = []
        names = {file.name for file in files}
        for file in files:
            if is_hidden(file.name):
                self.skipped["hidden"].append(file.name)
            elif _is_projectors(file.name, names):
                self.skipped["word vectors"].append(file.name)
            elif file.suffix == ".zip":
                with self._skipping(file.name):
                    open_zip(file)
                    self.skipped["a zip among files: unzip it"].append(file.name)
            elif OTHER_FORMATS.fullmatch(file.format) or _CODE.fullmatch(file.format):
                self.skipped[_NOT_TEXT].append(file.name)
            else:
                (typeset if file.format in documents.SUFFIXES else plain).append(file)
        size = sum(file.size for file in plain if file.format in (*_TEXT, *formats.SUFFIXES))
        limits.check_bytes(f"The text in {self.name}", size, limits.MAX_BYTES)
        size = sum(file.size for file in typeset)
        limits.check_bytes(self.name, size, limits.MAX_DOCUMENTS_BYTES)

        for file in plain:
            with self._skipping(file.name):
                try:
                    self._read_plain(file)
                except OptionError as error:
                    self._undecoded[file] = error
            self._check_size()
        self._settle_encoding(has_others=bool(typeset or self.texts or self.tables))
        for file, extract in zip(typeset, documents.extract_all(typeset), strict=True):
            with self._skipping(file.name):
                if isinstance(extract, InputError):
                    raise extract
                self.texts[file.name] = extract
                self._size += len(extract.text)
            self._check_size()
        self.texts = dict(sorted(self.texts.items()))

    def _read_plain(self, file: File) -> None:
        column, encoding = self.options.column, self.options.encoding
        content = file.content()
        self._size += len(content)
        if file.format not in formats.SUFFIXES and _holds_vectors(content):
            self.skipped["word vectors"].append(file.name)
        elif file.format in formats.SUFFIXES:
            self.tables[file.name] = formats.read_table(file, content, column, encoding)
        elif file.format not in _TEXT[1:] and _is_binary(content, encoding):
            self._size -= len(content)
            self.skipped[_NOT_TEXT].append(file.name)
        else:
            text = decode(file.name, content, encoding)
            if (column or self.options.split == "auto") and formats.is_table(text, column):
                self.tables[file.name] = formats.delimited(file.name, text, column)
            else:
                self.texts[file.name] = Extract(text)
            self._decoded += not text.isascii()

    def _settle_encoding(self, has_others: bool) -> None:
        """A few odd files are skipped. If they may be the rule, the user is asked the encoding."""
        known = (*_TEXT, *formats.SUFFIXES)
        doubts = [e for f, e in self._undecoded.items() if f.format in known or not has_others]
        if len(doubts) > self._decoded:
            raise doubts[0]
        for file, error in self._undecoded.items():
            self.skipped[f"in another encoding, perhaps {error.choices[0]}"].append(file.name)

    def _check_size(self) -> None:
        limits.check_bytes(f"The text in {self.name}", self._size, limits.MAX_BYTES)

    @contextmanager
    def _skipping(self, name: str) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            reason = error.reason if isinstance(error, Unreadable) else str(error).rstrip(".")
            if isinstance(error, OptionError):
                reason = "a table whose column of text was not found"
            self.skipped[reason].append(name)
            self.faults.append(error)
        except OSError as error:
            self.skipped[str(error.strerror).lower()].append(name)

    def take_catalogues(self) -> list[Table]:
        """The tables that list the other files. They hold fields, unless a column is asked for."""
        if self.options.column or len(self.texts) < 2:
            return []
        names = [
            n for n, table in self.tables.items() if file_column(table, self.texts) is not None
        ]
        return [self.tables.pop(name) for name in names]

    def rows_of_tables(self) -> dict[str, Reading]:
        rows = {}
        for name, table in self.tables.items():
            with self._skipping(name):
                rows[name] = documents_of(table, self.options.column)
        doubts = [fault for fault in self.faults if isinstance(fault, OptionError)]
        if not rows and doubts and (self.options.column or all(map(NOTICE.match, self.texts))):
            raise doubts[0]
        if self.options.column and not rows:
            raise OptionError(f"No table in {self.name} has a column to choose.", "column")
        self.cures = ["column"] if doubts else []
        return rows

    def nothing(self, files: list[File]) -> InputError:
        if not files:
            return InputError(f"{self.name} is empty: there is nothing to read. Bring {FORMATS}.")
        if self.faults:
            return InputError(f"{self.name} holds nothing that can be read. {self.faults[0]}")
        only = listed([file.name for file in files], 3)
        return InputError(f"{self.name} holds nothing to read, only {only}. Bring {FORMATS}.")


def _is_projectors(name: str, names: set[str]) -> bool:
    """Whether a file is one of the pair that holds vectors for the Embedding Projector."""
    folder = name[: name.rfind("/") + 1]
    pair = {f"{folder}vectors.tsv", f"{folder}metadata.tsv"}
    return name in pair and pair <= names


def _holds_vectors(content: bytes) -> bool:
    """Whether its first lines are each a word and the same number of decimals, two or more."""
    lines = [line.split() for line in content[:100_000].splitlines()[1:4]]
    if len(lines) < 2 or len({len(line) for line in lines}) > 1 or len(lines[0]) < 3:
        return False
    numbers = [number for line in lines for number in line[1:]]
    return all(map(_DECIMAL.fullmatch, numbers)) and any(b"." in number for number in numbers)


def _is_binary(content: bytes, encoding: str | None) -> bool:
    """For a file whose name does not say what it is. UTF-16 is text, though full of NUL bytes."""
    opening = content[:4096].decode(encoding or "utf-8", errors="ignore")
    return bool(re.search("[\0-\x08]", opening)) and not content.startswith(b"\xff\xfe")


def _alone(texts: dict[str, Extract], split: str) -> Reading:
    """A folder's only text is read as that file. If it stays whole, it keeps its name."""
    ((name, extract),) = texts.items()
    typeset = File(name, 0, bytes).format in documents.SUFFIXES
    reading = (
        read_extract(name, extract, split) if typeset else read_text(name, extract.text, split)
    )
    if len(reading.documents) != 1:
        return reading
    return replace(
        reading,
        documents=reading.documents.set_axis([name]),
        fields=reading.fields.set_axis([name]),
        first_pages=dict(zip([name], reading.first_pages.values(), strict=False)),
    )


def _together(
    name: str, texts: dict[str, Extract], rows: dict[str, Reading], split: str
) -> Reading:
    """Whole files, unless `split` says otherwise, and then the rows of each table."""
    how = "files" if split == "auto" else split
    found: dict[str, str] = {}
    files: list[str] = []
    first_pages: dict = {}
    for file, extract in texts.items():
        parts, pages = cut(extract, how)
        ids = [file] if how == "files" else [f"{file}:{n + 1}" for n in range(len(parts))]
        found.update(zip(ids, parts, strict=True))
        first_pages.update(zip(ids, pages, strict=False))
        files += [file] * len(ids)
        limits.check_count(name, len(found), limits.MAX_LINES, "documents")
    series = [pd.Series(found, dtype=object)]
    fields = [pd.DataFrame(index=series[0].index)]
    if first_pages and how != "files":
        fields[0]["page"] = pd.Series(first_pages, dtype="Int64")
    for file, reading in rows.items():
        series.append(reading.documents.add_prefix(f"{file}:"))
        fields.append(reading.fields)
        files += [file] * len(reading.documents)
    everything = pd.concat(series)
    table = pd.concat(fields, ignore_index=True).set_axis(everything.index)
    folders = [file.rpartition("/")[0] or None for file in files]
    if any(folders) and "folder" not in table:
        table.insert(0, "folder", pd.Series(folders, table.index, object))
    if "file" not in table:
        table.insert(0, "file", pd.Series(files, table.index, object))

    notes = [" ".join(reading.summary) for reading in rows.values()]
    notes[5:] = [f"And {counted(len(notes) - 5, 'more table')}."] if notes[5:] else []
    methods = [METHODS[how]] * bool(texts) + [f"the rows of {counted(len(rows), 'table')}"] * bool(
        rows
    )
    return Reading(
        everything,
        f"from {name}, {', and '.join(methods)}",
        notes + notes_on(texts),
        columns=list(dict.fromkeys(column for each in rows.values() for column in each.columns)),
        fields=table,
        first_pages=first_pages,
    )
