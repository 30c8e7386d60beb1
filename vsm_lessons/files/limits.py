"""How much of a user's files is taken. Sizes are checked before anything is read or unpacked."""

from vsm_lessons.errors import InputError

MAX_BYTES = 1_000_000_000  # of one file, or of all that is read from a folder or an archive
MAX_WORKBOOK_BYTES = 200_000_000  # of an xlsx file, unpacked
MAX_WORD_BYTES = 30_000_000  # of a Word file, unpacked, without its pictures
MAX_MARKUP_BYTES = 100_000_000  # of a web page, or of the chapters of an EPUB
MAX_DOCUMENTS_BYTES = 50_000_000_000  # of all the PDFs and the like that are read together
MAX_PAGES = 20_000
MAX_DEPTH = 50  # of JSON's lists and records within each other
MAX_FILES = 200_000
MAX_LINES = 10_000_000  # of one file; also the most documents
MAX_CELLS = 20_000_000


def check_bytes(name: str, size: int, limit: int, cure: str = "Bring a part of it.") -> None:
    if size > limit:
        raise InputError(
            f"{name} comes to {size / 1e6:,.0f} MB, past the limit of {limit / 1e6:,.0f} MB. {cure}"
        )


def check_count(name: str, count: int, limit: int, things: str) -> None:
    if count > limit:
        raise InputError(f"{name} is past the limit of {limit:,} {things}. Bring a part of it.")
