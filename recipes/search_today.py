"""Rebuild data/recorded/search_today.npz. It needs `vsm data fetch minilm reranker`."""

from itertools import chain
from typing import Any

import numpy as np
import pandas as pd

from vsm_lessons import datasets
from vsm_lessons.datasets import search_examples as examples
from vsm_lessons.datasets.encoders import load_encoder, load_reranker
from vsm_lessons.datasets.recorded_models import RECORDING_FILE, key
from vsm_lessons.retrieval import BM25Search, EncoderSearch
from vsm_lessons.support.writing import replacing

DEPTH = 12  # the lesson reranks ten hits; rounding may change which one is tenth


def speech_passages() -> list[tuple[str, int, int]]:
    """Each passage as its speech's text, its start and its end."""
    encoder, passages = load_encoder(), []
    for text in examples.three_speeches():
        end = 0
        for piece in encoder.split(text, examples.PASSAGE_TOKENS):
            start = text.index(piece, end)
            passages.append((text, start, end := start + len(piece)))
    return passages


def shop_queries() -> list[str]:
    return [*datasets.bookshop().queries, *chain(*examples.PAIRS), *examples.OTHER_QUERIES]


def texts() -> list[str]:
    """All that the lesson, its exercises and its explorers encode."""
    stock = pd.concat(examples.stock_lists().values())
    return [
        *datasets.bookshop().documents,
        *shop_queries(),
        *examples.rare_words().index,
        *stock,
        *stock.index.unique(),
        *examples.speech_questions()["question"],
        *(text[start:end] for text, start, end in speech_passages()),
    ]


def pairs() -> dict[str, list[str]]:
    """For each query, the books that the cross-encoder may be shown."""
    books = datasets.bookshop().documents
    engines = [BM25Search(books), EncoderSearch(books, load_encoder(), cache=False)]
    return {
        query: sorted({text for engine in engines for text in engine.search(query, DEPTH)["text"]})
        for query in shop_queries()
    }


def table(name: str, keys: list[int], rows: Any) -> dict[str, np.ndarray]:
    order = np.argsort(keys, kind="stable")
    return {f"{name}_keys": np.array(keys, np.int64)[order], name: np.asarray(rows)[order]}


def recording() -> dict[str, Any]:
    encoder, reranker, all_texts, shown = load_encoder(), load_reranker(), texts(), pairs()
    trace, passages = encoder.trace(examples.TO_POOL), speech_passages()
    return {
        **table("vectors", [*map(key, all_texts)], encoder.encode(all_texts).astype(np.float16)),
        **table(
            "logits",
            [key(query, book) for query, books in shown.items() for book in books],
            np.concatenate([reranker.score(query, books) for query, books in shown.items()]),
        ),
        **table(
            "spans",
            [key(text, str(examples.PASSAGE_TOKENS)) for text, *_ in passages],
            [span for _, *span in passages],
        ),
        **table("trace", [key(examples.TO_POOL)], trace.vectors[-1:]),
        "tokens": np.array(trace.tokens),
    }


if __name__ == "__main__":
    with replacing(RECORDING_FILE) as draft, draft.open("wb") as file:
        np.savez_compressed(file, **recording())
