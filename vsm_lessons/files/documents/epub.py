"""An EPUB is a zip of web pages, with a list of the order in which to read them: its spine."""

import posixpath
import zipfile
from urllib.parse import unquote

import turbohtml

from vsm_lessons.files import limits
from vsm_lessons.files.documents.extract import Extract
from vsm_lessons.files.documents.web import parse, text_of
from vsm_lessons.files.sources import File, Unreadable, open_zip

_CONTAINER, _LOCKS = "META-INF/container.xml", "META-INF/encryption.xml"


def read(file: File) -> Extract:
    book = open_zip(file)

    def check_size(names: list[str]) -> None:
        size = sum(book.getinfo(name).file_size for name in names)
        limits.check_bytes(f"Unpacked, {file.name}", size, limits.MAX_MARKUP_BYTES)

    def listed(name: str, tag: str) -> list[dict[str, str]]:
        """The attributes of every such tag in a member, whatever the prefix of its namespace."""
        check_size([name])
        elements = _parse(book, name).select("*")
        return [dict(e.attrs) for e in elements if e.tag.rpartition(":")[2] == tag]  # type: ignore[arg-type]

    package = listed(_CONTAINER, "rootfile")[0]["full-path"]
    paths = {
        item["id"]: posixpath.normpath(posixpath.join(package, "..", unquote(item["href"])))
        for item in listed(package, "item")
    }
    chapters = [paths[entry["idref"]] for entry in listed(package, "itemref")]
    locks = listed(_LOCKS, "cipherreference") if _LOCKS in book.namelist() else []
    if {unquote(lock["uri"]) for lock in locks}.intersection(chapters):  # locked fonts do no harm
        raise Unreadable(file.name, "locked by its seller (DRM)", "Bring a copy that is not.")
    check_size(chapters)
    texts = (text_of(_parse(book, chapter)) for chapter in chapters)
    return Extract("\n\n".join(filter(None, texts)))


def _parse(book: zipfile.ZipFile, name: str) -> turbohtml.Document:
    with book.open(name) as member:  # no further than the size that was checked
        return parse(member.read(book.getinfo(name).file_size + 1))
