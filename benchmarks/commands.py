"""Whole commands, start-up included, against the short scripts that one would write instead."""

import os
import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.timing import race, seconds
from vsm_lessons import datasets
from vsm_lessons.datasets.pretrained import glove_vectors
from vsm_lessons.datasets.vector_export import write_vectors
from vsm_lessons.lsa import sensible_k
from vsm_lessons.matrix import count_terms
from vsm_lessons.support.paths import DATA
from vsm_lessons.text import STEMS

QUERY = "treaty with spain"

_WEIGHTS = """
import sys, numpy
from sklearn.feature_extraction.text import TfidfVectorizer
vectorizer = TfidfVectorizer(stop_words="english", sublinear_tf=True, dtype=numpy.float32)
D = vectorizer.fit_transform(open(sys.argv[1], encoding="utf-8"))
q = vectorizer.transform([sys.argv[2]])
"""
_TFIDF = _WEIGHTS + "print((D @ q.T).toarray().ravel().argsort()[-10:])"
_LSA = f"""{_WEIGHTS}
from sklearn.decomposition import TruncatedSVD
from sklearn.preprocessing import normalize
svd = TruncatedSVD(int(sys.argv[3]))
print((normalize(svd.fit_transform(D)) @ svd.transform(q)[0]).argsort()[-10:])
"""
# For a single query, the default back end is the fastest: numba's would first have to compile.
_BM25 = """
import sys, bm25s, Stemmer
cut = lambda texts: bm25s.tokenize(texts, stemmer=Stemmer.Stemmer("english"))
index = bm25s.BM25()
index.index(cut(list(open(sys.argv[1], encoding="utf-8"))))
print(index.retrieve(cut([sys.argv[2]]), k=10))
"""
_GENSIM = """
import sys
from gensim.models import KeyedVectors
vectors = KeyedVectors.load_word2vec_format(sys.argv[1])
"""
_NEIGHBOURS = _GENSIM + "print(vectors.most_similar(sys.argv[2]))"
_ANALOGIES = _GENSIM + "print(vectors.evaluate_word_analogies(sys.argv[2])[0])"
# The least that any of our commands could take: load the libraries, and do nothing.
_FLOOR = """
import gc, os
gc.disable()
import numpy, pandas, scipy.sparse, typer
os._exit(0)
"""


def python(*arguments: object) -> None:
    # Like any installed package, and like the peers, ours is read from its cached bytecode.
    settings = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    command = [sys.executable, *map(str, arguments)]
    subprocess.run(command, check=True, capture_output=True, env=settings)


vsm = partial(python, "-m", "vsm_lessons")


def contest(ours: list[object], script: str, *arguments: object) -> dict[str, float]:
    vsm(*ours)  # the first run of a command may have to compile its loops
    return race(partial(vsm, *ours), partial(python, "-c", script, *arguments), rounds=3)


def searches(texts: list[str], file: Path) -> list[dict[str, Any]]:
    file.write_text("\n".join(texts), encoding="utf-8")
    k = sensible_k(*count_terms(texts, STEMS).shape)
    return [
        {"model": model, "documents": len(texts)}
        | contest(["search", file, QUERY, "--model", model], script, file, QUERY, k)
        for model, script in {"tfidf": _TFIDF, "bm25": _BM25, "lsa": _LSA}.items()
    ]


def questions(words: int, file: Path) -> list[dict[str, Any]]:
    write_vectors(glove_vectors().first(words), file)
    asked = {
        "neighbours": (_NEIGHBOURS, "ship"),
        "analogies": (_ANALOGIES, DATA / "evaluation" / "google.txt"),
    }
    return [
        {"command": name, "words": words} | contest([name, file, about], script, file, about)
        for name, (script, about) in asked.items()
    ]


def run() -> dict[str, Any]:
    paragraphs = datasets.paragraphs().tolist()
    with TemporaryDirectory() as folder:
        file = Path(folder, "input.txt")
        return {
            "search": [row for every in (100, 1) for row in searches(paragraphs[::every], file)],
            "vectors": [row for words in (4_500, 45_000) for row in questions(words, file)],
            "help_s": seconds(partial(vsm, "--help")),
            "libraries_alone_s": min(seconds(partial(python, "-c", _FLOOR)) for _ in range(3)),
        }
