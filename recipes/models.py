"""Rebuild data/recorded/models.csv: `python -m recipes.models`. It needs no download.

Every kind of model learns from the same speeches, once, with settings that were fixed beforehand.
The shipped vectors, from the books, sit the same exam.
"""

from collections.abc import Iterator

import pandas as pd

from recipes.comparison import compare_models
from vsm_lessons.cooccurrence import cooccurrences, ppmi
from vsm_lessons.corpus import encode
from vsm_lessons.datasets import speeches
from vsm_lessons.datasets.comparisons import MODELS_FILE
from vsm_lessons.datasets.evaluation import RATING_SETS, analogy_questions, similarity_ratings
from vsm_lessons.datasets.fingerprints import following_words
from vsm_lessons.datasets.pretrained import count_vectors, glove_vectors
from vsm_lessons.datasets.streams import SPEECH_RECIPE
from vsm_lessons.entropy import log_entropy
from vsm_lessons.glove import Settings, train_glove
from vsm_lessons.lsa import lsa, svd_vectors
from vsm_lessons.matrix import count_terms
from vsm_lessons.nplm import Network, Training
from vsm_lessons.skipgram import SkipGram
from vsm_lessons.streams import make_splits
from vsm_lessons.support.writing import replacing
from vsm_lessons.vectors import WordVectors

MIN_COUNT, DIMENSIONS = 5, 100
Named = Iterator[tuple[str, WordVectors]]


def training_speeches() -> tuple[pd.Series, pd.Series]:
    """The network needs one speech in forty for validation, so no model learns from those."""
    every = speeches()["text"]
    held_out = every.iloc[20::40]
    return every.drop(held_out.index), held_out


def from_speeches() -> Named:
    texts, held_out = training_speeches()
    corpus = encode(texts).commonest(None, MIN_COUNT)
    following = cooccurrences(corpus, window=1, side="after")
    yield "next word, raw counts", WordVectors.from_rows(following)
    yield "next word, PPMI", WordVectors.from_rows(ppmi(following))
    paragraphs = count_terms([line for text in texts for line in text.splitlines() if line.strip()])
    paragraphs = paragraphs.take(terms=corpus.words.tolist())
    yield "LSA of paragraphs", lsa(log_entropy(paragraphs), DIMENSIONS).word_vectors()
    wide = ppmi(cooccurrences(corpus, window=10), smoothing=0.75)
    yield "wide window, PPMI, SVD", svd_vectors(wide, DIMENSIONS)
    text = make_splits("\n".join(texts), "\n".join(held_out), min_count=MIN_COUNT)
    yield "the network's table C", Training(Network(text), text, SPEECH_RECIPE).run().vectors()
    yield "skip-gram", SkipGram(texts).train().vectors()
    yield "GloVe", train_glove(texts, Settings(dim=DIMENSIONS, epochs=10), sample_below=0)


def from_books() -> Named:
    following = following_words()
    yield "next word, raw counts", WordVectors.from_rows(following)
    yield "next word, PPMI", WordVectors.from_rows(ppmi(following))
    yield "wide window, PPMI, SVD", count_vectors()
    yield "GloVe", glove_vectors()


def main() -> None:
    groups = {"speeches": from_speeches(), "books": from_books()}
    models = {f"{text}/{name}": model for text, named in groups.items() for name, model in named}
    ratings = {name: similarity_ratings(name) for name in RATING_SETS}
    table = compare_models(models, analogy_questions("google"), ratings)
    table.insert(0, "dimensions", [model.values.shape[1] for model in models.values()])
    table.index = table.index.str.split("/", expand=True).set_names(["text", "model"])
    with replacing(MODELS_FILE) as draft:
        table.to_csv(draft, float_format="%.4f", lineterminator="\n")


if __name__ == "__main__":
    main()
