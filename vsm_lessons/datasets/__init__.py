"""The data that the lessons use, and readers for users' own files."""

from vsm_lessons.datasets.builtin import bookshop, bookshop_queries, catalogue, paragraphs, speeches
from vsm_lessons.datasets.corpora import read_corpus
from vsm_lessons.files.corpora.reading import Reading

__all__ = [
    "Reading",
    "bookshop",
    "bookshop_queries",
    "catalogue",
    "paragraphs",
    "read_corpus",
    "speeches",
]
