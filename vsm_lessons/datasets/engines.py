"""Search models by name, with the word vectors or pretrained models that they need."""

import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import pandas as pd

from vsm_lessons.errors import InputError
from vsm_lessons.languages import language_name, suited
from vsm_lessons.retrieval import (
    BM25Search,
    EncoderSearch,
    Engine,
    Reranked,
    Search,
    TfidfSearch,
    hybrid,
)
from vsm_lessons.retrieval.dense import USE_MULTILINGUAL, not_english
from vsm_lessons.support.checks import one_of
from vsm_lessons.text import STEMS, Pipeline

if TYPE_CHECKING:
    from vsm_lessons.transformer import Encoder

MODELS = ("bm25", "tfidf", "lsa", "vectors", "encoder", "hybrid")


def default_encoder(language: str) -> str:
    return "minilm" if language == "en" else "multilingual"


@dataclass(eq=False)
class Engines:
    """The engines of `vsm search` for one corpus. They share its counts and its passages' vectors.

    `vectors` and `encoder` are names or paths, and `fusion` is "scores" or "ranks".
    `say` is told whatever the user should know. `k` is LSA's, and `k1` and `b` are BM25's.

    >>> Engines(pd.Series(["red sea", "red sky"]), "en").named("tfidf").search("sky").index.tolist()
    [1]
    """

    documents: pd.Series
    language: str | None = None
    stop_words: Iterable[str] | None = None
    vectors: str | None = None
    encoder: str | None = None
    fusion: str | None = None
    scheduler: str | None = None
    say: Callable[[str], object] = print
    k: int | None = None
    k1: float | None = None
    b: float | None = None

    @cached_property
    def pipeline(self) -> Pipeline:
        pipeline = suited(STEMS, self.documents, self.language, self.stop_words)
        if self.language is None:
            self.say(f"Taken to be {language_name(pipeline.language)} (--language changes this).")
        return pipeline

    @cached_property
    def lexical(self) -> Search:
        search = Search(self.documents, pipeline=self.pipeline)
        given = {name: x for name, x in {"k1": self.k1, "b": self.b}.items() if x is not None}
        return search.using(BM25Search(search, search.pipeline, **given)) if given else search

    @cached_property
    def dense(self) -> EncoderSearch:
        pipeline, encoder = self.pipeline, self._load_encoder()
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_: self.say(str(message))  # type: ignore[assignment]
            return EncoderSearch(
                self.documents, encoder, scheduler=self.scheduler, pipeline=pipeline
            )

    def named(self, model: str, rerank: bool = False) -> Engine:
        """Each model imports only what it needs."""
        one_of("model", model, MODELS)
        if rerank:
            from vsm_lessons.datasets.encoders import load_reranker

            reranker = load_reranker()  # if it is missing, say so before the long work
            if reranker.english_only and self.pipeline.language != "en":
                self.say(f"{not_english(reranker.name, self.pipeline)} Reranking may do harm.")
            return Reranked(self.named(model), reranker)
        if model in ("encoder", "hybrid"):
            one_of("fusion", self.fusion, [None, "scores", "ranks"])
            dense, by_ranks = self.dense, self.fusion == "ranks"
            return dense if model == "encoder" else hybrid(self.lexical, dense, by_ranks)
        search = self.lexical
        if model == "tfidf":
            return search.using(TfidfSearch(search, search.pipeline))
        if model == "lsa":
            from vsm_lessons.latent_search import LSASearch

            return search.using(LSASearch(search, search.pipeline, k=self.k))
        if model == "vectors":
            from vsm_lessons.datasets.pretrained import count_vectors, load_vectors
            from vsm_lessons.semantic_search import BlendedSearch

            words = count_vectors() if self.vectors is None else load_vectors(self.vectors)
            return search.using(BlendedSearch(search, words, search.pipeline))
        return search

    def _load_encoder(self) -> "Encoder":
        from vsm_lessons.datasets import encoders

        if self.encoder is not None:
            return encoders.load_encoder(self.encoder)
        name = default_encoder(self.pipeline.language)
        if name == "multilingual":
            if not encoders.available(name):
                raise InputError(
                    not_english("The default encoder", self.pipeline) + USE_MULTILINGUAL
                )
            self.say("The default encoder knows only English, so this is --encoder multilingual.")
        return encoders.load_encoder(name)
