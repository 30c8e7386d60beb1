"""What each of many files holds: a text, a table, or nothing that can be read."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from vsm_lessons.errors import InputError, OptionError
from vsm_lessons.files import documents, limits, tables
from vsm_lessons.files.decoding import decode
from vsm_lessons.files.documents import Extract, transcripts
from vsm_lessons.files.formats import CODE, OTHER_FORMATS
from vsm_lessons.files.options import Options
from vsm_lessons.files.sources import File, Unreadable, is_hidden, open_zip
from vsm_lessons.files.tables.headers import Table

_TEXT = (".txt", ".text", ".md", ".markdown", ".rst", *transcripts.SUFFIXES, *tables.SUFFIXES)
_DECIMAL = re.compile(rb"-?\d+(\.\d+)?(e[-+]?\d+)?")
_NOT_TEXT = "another format"


class Survey:
    """`texts` and `tables` by name; the names that were `skipped`, by reason; and their `faults`.

    A file that cannot be read is skipped. A question about one is for the user to answer.
    """

    def __init__(self, name: str, files: list[File], options: Options) -> None:
        self.name, self.options = name, options
        self.texts: dict[str, Extract] = {}
        self.tables: dict[str, Table] = {}
        self.skipped: defaultdict[str, list[str]] = defaultdict(list)
        self.faults: list[InputError] = []
        self._size = 0
        self._decoded = 0  # files that bear the encoding out, by having more than ASCII in them
        plain, typeset = self._sort(sorted(files, key=lambda file: file.name))
        self._read_plain(plain, has_others=bool(typeset))
        self._read_typeset(typeset)
        self.texts = dict(sorted(self.texts.items()))

    @contextmanager
    def skipping(self, name: str) -> Iterator[None]:
        try:
            yield
        except OptionError:
            raise
        except InputError as error:
            reason = error.reason if isinstance(error, Unreadable) else str(error).rstrip(".")
            self.skipped[reason].append(name)
            self.faults.append(error)
        except OSError as error:
            self.skipped[str(error.strerror).lower()].append(name)

    def _sort(self, files: list[File]) -> tuple[list[File], list[File]]:
        """The plain files and the typeset ones, by their names alone."""
        plain: list[File] = []
        typeset: list[File] = []
        names = {file.name for file in files}
        for file in files:
            if is_hidden(file.name):
                self.skipped["hidden"].append(file.name)
            elif _is_projectors(file.name, names):
                self.skipped["word vectors"].append(file.name)
            elif file.suffix == ".zip":
                with self.skipping(file.name):
                    open_zip(file)
                    self.skipped["a zip among files: unzip it"].append(file.name)
            elif OTHER_FORMATS.fullmatch(file.format) or CODE.fullmatch(file.format):
                self.skipped[_NOT_TEXT].append(file.name)
            else:
                (typeset if file.format in documents.SUFFIXES else plain).append(file)
        size = sum(file.size for file in plain if file.format in ("", *_TEXT))
        limits.check_bytes(f"The text in {self.name}", size, limits.MAX_BYTES)
        size = sum(file.size for file in typeset)
        limits.check_bytes(self.name, size, limits.MAX_DOCUMENTS_BYTES)
        return plain, typeset

    def _read_plain(self, files: list[File], has_others: bool) -> None:
        """A few files in another encoding are skipped. If they may be the rule, we ask."""
        undecoded: dict[File, OptionError] = {}
        for file in files:
            try:
                with self.skipping(file.name):
                    self._read_one(file)
            except OptionError as error:
                if error.option != "encoding":
                    raise
                undecoded[file] = error
            self._check_size()
        has_others = has_others or bool(self.texts or self.tables)
        doubts = [e for f, e in undecoded.items() if f.format in ("", *_TEXT) or not has_others]
        if len(doubts) > self._decoded:
            raise doubts[0]
        for file, doubt in undecoded.items():
            self.skipped[f"in another encoding, perhaps {doubt.choices[0]}"].append(file.name)

    def _read_one(self, file: File) -> None:
        options, content = self.options, file.content()
        if file.format not in tables.SUFFIXES and _holds_vectors(content):
            self.skipped["word vectors"].append(file.name)
        elif file.format not in _TEXT and _is_binary(content, options.encoding):
            self.skipped[_NOT_TEXT].append(file.name)
        elif file.format in tables.WORKBOOKS:
            self._size += len(content)
            self.tables[file.name] = tables.read_table(file, options)
        else:
            self._size += len(content)
            self._take_text(file, decode(file.name, content, options.encoding))

    def _take_text(self, file: File, text: str) -> None:
        options = self.options
        self._decoded += not text.isascii()
        may_be_table = options.column or options.split == "auto"
        if file.format in transcripts.SUFFIXES:
            self.texts[file.name] = transcripts.read(file.name, text)
        elif file.format in tables.SUFFIXES or (
            may_be_table and tables.is_table(text, options.column)
        ):
            self.tables[file.name] = tables.parse_table(file, text, options)
        else:
            self.texts[file.name] = Extract(text)

    def _read_typeset(self, files: list[File]) -> None:
        for file, extract in zip(files, documents.extract_all(files), strict=True):
            with self.skipping(file.name):
                if isinstance(extract, InputError):
                    raise extract
                self.texts[file.name] = extract
                self._size += len(extract.text)
            self._check_size()

    def _check_size(self) -> None:
        limits.check_bytes(f"The text in {self.name}", self._size, limits.MAX_BYTES)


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
