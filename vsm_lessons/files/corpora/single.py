"""One file as documents, whether it is plain text, a table, a PDF or the like."""

import re
from dataclasses import dataclass

import pandas as pd

from vsm_lessons.errors import OptionError
from vsm_lessons.files import documents
from vsm_lessons.files.corpora.columns import documents_of
from vsm_lessons.files.corpora.layout import METHODS, split_text
from vsm_lessons.files.corpora.reading import Reading
from vsm_lessons.files.decoding import decode
from vsm_lessons.files.documents import PAGE_BREAK, Extract, notes_on
from vsm_lessons.files.sources import File, Unreadable
from vsm_lessons.files.tables import formats

FORMATS = "plain text, PDF, Word (.docx), EPUB, HTML, CSV, TSV, xlsx or JSON"
OTHER_FORMATS = re.compile(  # whose bytes or markup would pass for words, or fail to decode
    r"\.(doc|od[tsp]|rtf|pages|numbers|xlsb?|pptx?|xml|ipynb|parquet|mobi|azw3?|djvu|mht(ml)?"
    r"|zip|tgz|tar|7z|rar|png|jpe?g|gif|tiff?|svg|webp|heic|mp[34]|m4a|wav|mov|mkv|np[yz]|bin|exe)"
)


@dataclass(frozen=True)
class Options:
    """What the user said about how to read."""

    column: str | None
    encoding: str | None
    split: str

    def __post_init__(self) -> None:
        if self.split not in (splits := ("auto", *METHODS)):
            message = f"Cannot split by {self.split!r}. Choose from: {', '.join(splits)}."
            raise OptionError(message, "split", splits)
        try:
            "".encode(self.encoding or "utf-8")
        except (LookupError, ValueError):
            message = f"There is no encoding {self.encoding!r}. Try utf-8, cp1252 or utf-16."
            raise OptionError(message, "encoding") from None


def read_file(file: File, options: Options) -> Reading:
    """A file by itself, which is cut into documents. With a column, even a .txt file is a table."""
    column, split = options.column, options.split
    if OTHER_FORMATS.fullmatch(file.format):
        raise Unreadable(file.name, "in another format", f"Save or unpack it as {FORMATS}.")
    if file.format in documents.SUFFIXES:
        if column:
            raise OptionError(f"{file.name} is no table, and has no column to choose.", "column")
        return read_extract(file.name, documents.extract_one(file), split)
    if split != "auto" and (column or file.format in formats.SUFFIXES):
        message = f"Each row of {file.name} is a document. Only text files have a split to choose."
        raise OptionError(message, "split")
    if file.format in formats.SUFFIXES:
        return documents_of(
            formats.read_table(file, file.content(), column, options.encoding), column
        )
    text = decode(file.name, file.content(), options.encoding)
    if column or (split == "auto" and formats.is_table(text, None)):
        return documents_of(formats.delimited(file.name, text, column), column)
    return read_text(file.name, text, split)


def read_text(name: str, text: str, split: str) -> Reading:
    parts, method = split_text(text, split)
    notes, columns, options = [], [], ["split"] if split == "auto" else []
    if len(parts) > 1 and all("\t" in part for part in parts[:20]):
        notes.append("Its lines hold tabs. If it is a table, choose its column of text.")
        columns = [str(number + 1) for number in range(parts[0].count("\t") + 1)]
        options.append("column")
    texts = _numbered(parts)
    fields = pd.DataFrame({"file": pd.Series(name, texts.index, object)})
    return Reading(texts, f"from {name}, {method}", notes, {}, columns, fields, options)


def read_extract(name: str, extract: Extract, split: str) -> Reading:
    """The text of a PDF or the like, in passages unless `split` says otherwise."""
    how = "passages" if split == "auto" else split
    parts, pages = cut(extract, how)
    texts = _numbered(parts)
    where = {"page": pages} if pages and how != "files" else {}
    return Reading(
        texts,
        f"from {name}, {METHODS[how]}",
        notes_on({name: extract}),
        fields=pd.DataFrame({"file": name} | where, texts.index),
        options=["split"] if split == "auto" else [],
        first_pages=dict(zip(texts.index, pages, strict=False)),
    )


def cut(extract: Extract, split: str) -> tuple[list[str], list[int]]:
    """The parts of a text and, if it has pages, the page of each. Only a whole file spans pages."""
    if not extract.has_pages:
        return split_text(extract.text, split)[0], []
    if split == "files":
        return [extract.text], [1]
    pages = [split_text(page, split)[0] for page in extract.text.split(PAGE_BREAK)]
    parts = [part for page in pages for part in page]
    return parts, [number for number, page in enumerate(pages, 1) for _ in page]


def _numbered(parts: list[str]) -> pd.Series:
    return pd.Series(parts, index=pd.RangeIndex(1, len(parts) + 1), dtype=object)
