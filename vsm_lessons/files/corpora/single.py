"""One file as documents, whether it is plain text, a table, a PDF or the like."""

import re

import pandas as pd

from vsm_lessons.errors import OptionError
from vsm_lessons.files import documents, tables
from vsm_lessons.files.corpora.columns import documents_of
from vsm_lessons.files.corpora.layout import METHODS, split_text
from vsm_lessons.files.corpora.reading import Reading
from vsm_lessons.files.decoding import decode
from vsm_lessons.files.documents import PAGE_BREAK, Extract, notes_on, transcripts
from vsm_lessons.files.formats import refuse_other_format
from vsm_lessons.files.options import NO_IDS, Options
from vsm_lessons.files.sources import File

_LABELLED = re.compile(r"[^\t]*\t|\S*\d")  # a line that may begin with an id of its own


def read_file(file: File, options: Options) -> Reading:
    """A file by itself, cut into documents. An option for tables makes even a .txt file a table."""
    refuse_other_format(file)
    if file.format in documents.SUFFIXES:
        options.refuse_for_tables(f"{file.name} is no table")
        return read_extract(file.name, documents.extract_one(file), options.split)
    if file.format in tables.SUFFIXES or options.for_tables:
        if options.split != "auto":
            message = f"Each row of {file.name} is a document. Only text has a split to choose."
            raise OptionError(message, "split")
        return documents_of(tables.read_table(file, options), options)
    text = decode(file.name, file.content(), options.encoding)
    if file.format in transcripts.SUFFIXES:
        return read_extract(file.name, transcripts.read(file.name, text), options.split)
    if options.split == "auto" and tables.is_table(text):
        return documents_of(tables.parse_table(file, text, options), options)
    return read_text(file.name, text, options)


def read_text(name: str, text: str, options: Options) -> Reading:
    parts, method = split_text(text, options.split)
    notes, columns, offered = [], [], ["split"] if options.split == "auto" else []
    if len(parts) > 1 and all("\t" in part for part in parts[:20]):
        notes.append("Its lines hold tabs. If it is a table, choose its column of text.")
        columns = [str(number + 1) for number in range(parts[0].count("\t") + 1)]
        offered.append("column")
    texts = _numbered(parts)
    fields = pd.DataFrame({"file": pd.Series(name, texts.index, object)})
    is_by_lines = options.split in ("auto", "lines") and options.id_column != NO_IDS
    doubt = _doubt_about_lines(name, text, parts) if is_by_lines else None
    method = f"from {name}, {method}"
    return Reading(texts, method, notes, {}, columns, fields, offered, id_doubt=doubt)


def _doubt_about_lines(name: str, text: str, parts: list[str]) -> OptionError | None:
    """Another file may name these documents by their lines' numbers, or by ids within them."""
    if len(parts) != text.rstrip().count("\n") + 1:
        fault = f"The documents of {name} are not numbered as its lines are. Put one on each line"
    elif all(map(_LABELLED.match, parts[:20])):
        fault = f"The lines of {name} may hold ids of their own. Save it as a table"
    else:
        return None
    message = f"{fault}, or give {NO_IDS!r} to use the numbers that a search shows."
    return OptionError(message, "id_column", [NO_IDS])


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
