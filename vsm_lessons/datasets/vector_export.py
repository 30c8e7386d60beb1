"""Writing word vectors for other tools. `files/vectors/` reads all of these back."""

import bz2
import gzip
import lzma
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from vsm_lessons.errors import InputError
from vsm_lessons.files.decimals import as_decimals
from vsm_lessons.files.vectors import MAX_NUMBERS, PROJECTOR_FILES, read_vectors
from vsm_lessons.support.arrays import dense
from vsm_lessons.support.writing import make_folder, superseding
from vsm_lessons.vectors import WordVectors

_COMPRESSORS: dict[str, Callable[..., Any]] = {
    ".gz": partial(gzip.GzipFile, compresslevel=1, mtime=0),  # undated: equal vectors, equal bytes
    ".bz2": bz2.open,
    ".xz": partial(lzma.open, preset=1),
}


def write_vectors(vectors: WordVectors, path: str | Path, header: bool = True) -> None:
    """Save in word2vec's format: binary if the name ends in .bin, and otherwise text.

    A further .gz, .bz2 or .xz compresses it. Text without the `header` is GloVe's format. A word
    that holds a space is followed by a tab, so that its end is never in doubt. A different file of
    the same name moves to the folder `earlier`, with a warning.
    """
    path = Path(path).expanduser()
    compressor = _COMPRESSORS.get(path.suffix.lower())
    binary = (path.stem if compressor else path.name).lower().endswith(".bin")
    _check(vectors, forbidden="\t\n\r " if binary else "\t\n\r")
    dim = vectors.values.shape[1]
    with superseding(path, warnings.warn) as draft, (compressor or open)(draft, "wb") as file:
        if header or binary:
            file.write(f"{len(vectors)} {dim}\n".encode())
        for word, row in zip(vectors.words.tolist(), _rows(vectors), strict=True):
            numbers = row.tobytes() if binary else as_decimals(row, " ")
            file.write(word.encode() + (b"\t" if " " in word else b" ") + numbers + b"\n")


def write_projector(vectors: WordVectors, folder: str | Path) -> None:
    """Save vectors.tsv and metadata.tsv in a folder, for TensorFlow's Embedding Projector."""
    _check(vectors, forbidden="\t\n\r")
    folder = Path(folder).expanduser()
    make_folder(folder)
    numbers, labels = (superseding(folder / name, warnings.warn) for name in PROJECTOR_FILES)
    with numbers as numbers_draft, labels as labels_draft, numbers_draft.open("wb") as file:
        file.writelines(as_decimals(row, "\t") + b"\n" for row in _rows(vectors))
        labels_draft.write_bytes("".join(f"{word}\n" for word in vectors.words).encode())


def holds_vectors(path: Path) -> bool:
    """Whether a file begins as word vectors do. A word and one number may be a list of marks."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return path.exists() and read_vectors(path, limit=100).values.shape[1] > 1
    except InputError:
        return False


def _rows(vectors: WordVectors) -> Iterator[np.ndarray]:
    for start in range(0, len(vectors), 100):
        rows = dense(vectors.values[start : start + 100]).astype("<f4", order="C")
        if not np.isfinite(rows).all():
            raise InputError("These vectors hold a number too large for single precision.")
        yield from rows


def _check(vectors: WordVectors, forbidden: str) -> None:
    if not len(vectors) or len(vectors.row_of) < len(vectors):
        raise InputError("A file of vectors needs at least one word, and each word only once.")
    if len(vectors) * vectors.values.shape[1] > MAX_NUMBERS:
        raise InputError(
            f"{vectors!r} are past the limit of {MAX_NUMBERS:,} numbers. Save the commonest words "
            "only: vectors.first(n)."
        )
    for word in vectors.words.tolist():
        if not word or not set(forbidden).isdisjoint(word):
            raise InputError(
                f"This format cannot hold the word {word!r}. A .txt file allows spaces in a word, "
                "but no file allows tabs, line ends or an empty word: rename it."
            )
