"""Opening a file of vectors, which may be compressed, or lie in a zip."""

import re
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from io import BufferedReader
from pathlib import Path
from typing import Any

from vsm_lessons.errors import InputError
from vsm_lessons.files.sources import (
    DAMAGED,
    LOCKED,
    NOTICE,
    ZIP_ERRORS,
    Unreadable,
    is_hidden,
    unpacked,
)
from vsm_lessons.support.wording import listed

_OTHER_FORMATS = {  # by their first bytes. None is opened: loading a pickle runs its code.
    rb"\xba\x16\x4f\x2f": (
        "a model in fastText's own format",
        "Use the .vec file that is published or saved beside it.",
    ),
    rb"\x80[\x02-\x05]": (
        "a Python pickle, such as gensim's .model and .kv files",
        'If you trust it, load it in gensim and call save_word2vec_format("vectors.txt") on its '
        "vectors (model.wv).",
    ),
    rb"\x93NUMPY": ("a numpy array, with no words", "Export the vectors in word2vec's format."),
}


def exists(path: str | Path) -> bool:
    """Whether a path names a file or a folder, or leads into a zip."""
    return Path(path).exists() or _archive_of(Path(path)) is not None


def _archive_of(path: Path) -> Path | None:
    return next((p for p in path.parents if p.suffix.lower() == ".zip" and p.is_file()), None)


@contextmanager
def opened(path: Path) -> Iterator[tuple[BufferedReader, str, int]]:
    """A stream of the vectors' bytes, unpacked as it is read, with the file's name and size."""
    archive = _archive_of(path) or path
    with ExitStack() as stack:
        file: Any = stack.enter_context(archive.open("rb"))
        name, size = path.name, archive.stat().st_size
        if file.peek(4).startswith((b"PK\3\4", b"PK\5\6")):
            try:
                zipped = stack.enter_context(zipfile.ZipFile(file))
            except (*ZIP_ERRORS, ValueError):
                raise Unreadable(str(archive), *DAMAGED) from None
            member = _member(zipped, archive, path.relative_to(archive).as_posix())
            file = BufferedReader(stack.enter_context(zipped.open(member)))
            name, size = member.filename, member.file_size
        file = stack.enter_context(unpacked(file))
        for opening, (form, cure) in _OTHER_FORMATS.items():
            if re.match(opening, file.peek(8)):
                raise Unreadable(str(path), form, cure)
        yield file, name, size


def _member(zipped: zipfile.ZipFile, archive: Path, wanted: str) -> zipfile.ZipInfo:
    """The one that is `wanted` or, if that is ".", the only one but for a README or a licence."""
    members = [m for m in zipped.infolist() if not m.is_dir() and not is_hidden(m.filename)]
    members = [m for m in members if not NOTICE.match(m.filename)]
    if not members:
        raise InputError(f"{archive} holds no vectors: it is empty.")
    chosen = [member for member in members if wanted in (".", member.filename)]
    if len(chosen) != 1:
        names = [member.filename for member in members]
        raise InputError(
            f"{archive} holds {listed(names)}. Choose one, as in {archive / names[0]}, or unzip it."
        )
    if chosen[0].flag_bits & 1:
        raise Unreadable(str(archive), *LOCKED)
    return chosen[0]
