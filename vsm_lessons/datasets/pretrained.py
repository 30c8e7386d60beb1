"""The word vectors that ship with the course, and finding vectors by name or by path."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd

from vsm_lessons.datasets.fingerprints import following_words
from vsm_lessons.errors import InputError
from vsm_lessons.files.vectors import exists, read_vectors
from vsm_lessons.support.arrays import dense
from vsm_lessons.support.checks import whole_number
from vsm_lessons.support.paths import DATA
from vsm_lessons.support.writing import replacing
from vsm_lessons.vectors import WordVectors

GLOVE_FILE = DATA / "glove.npz"
COUNT_VECTORS_FILE = DATA / "count_vectors.npz"


def glove_vectors() -> WordVectors:
    """GloVe vectors from the course's own trainer, on 59 million words of classic books."""
    return unpack(GLOVE_FILE)


def count_vectors() -> WordVectors:
    """PPMI of a ten-word window in the books and speeches, compressed by SVD: 50,000 × 240."""
    return unpack(COUNT_VECTORS_FILE)


SHIPPED: dict[str, Callable[[], WordVectors]] = {
    "glove": glove_vectors,
    "counts": count_vectors,
    "following": lambda: WordVectors.from_rows(following_words()),
}


def load_vectors(source: str | Path, limit: int | None = None) -> WordVectors:
    """The vectors at a path, or else shipped ones by name; with a limit, only the first words."""
    if limit is not None:
        limit = whole_number("limit", limit)
    if source and exists(path := Path(source).expanduser()):
        return read_vectors(path, limit)
    if source not in SHIPPED:
        raise InputError(
            f"There is no file {source}. Name a file of vectors, or one of: {', '.join(SHIPPED)}."
        )
    vectors = SHIPPED[str(source)]()
    return vectors.first(limit) if limit else vectors


def pack(vectors: WordVectors, path: Path) -> None:
    """Store vectors in a quarter of the room: one byte a number, and a scale for each word."""
    values = dense(vectors.values)
    scales = np.abs(values).max(axis=1, keepdims=True).clip(min=1e-30) / 127
    with replacing(path) as draft:
        np.savez_compressed(
            draft,
            words=np.frombuffer("\n".join(vectors.words).encode(), np.uint8),
            steps=np.round(values / scales).astype(np.int8),
            scales=scales.astype(np.float32),
        )


def unpack(path: Path) -> WordVectors:
    with np.load(path, allow_pickle=False) as stored:
        words = stored["words"].tobytes().decode().split("\n")
        return WordVectors(pd.Index(words, dtype=str), stored["steps"] * stored["scales"])
