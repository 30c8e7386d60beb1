"""Trainers of word vectors, each run as a whole program from one text file to a file of vectors."""

import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from benchmarks.timing import seconds
from vsm_lessons import datasets
from vsm_lessons.analogies import evaluate, totals
from vsm_lessons.corpus import encode
from vsm_lessons.datasets.evaluation import analogy_questions
from vsm_lessons.files.vectors import read_vectors
from vsm_lessons.support.work import cores

Command = list[str]  # {text} and {out} stand for the two files

_LINE = 5000  # words. gensim ignores whatever a line has beyond 10,000.


def write_corpus(texts: Iterable[str], path: Path) -> int:
    """Write lower-case words with spaces between, so that every tool sees the same tokens."""
    corpus = encode(texts)
    with path.open("w", encoding="utf-8") as file:
        for words in corpus:
            for start in range(0, len(words), _LINE):
                print(*words[start : start + _LINE], file=file)
    return len(corpus.ids)


def vsm_train(*options: str) -> Command:
    return [sys.executable, "-m", "vsm_lessons", "train", "{text}", "-o", "{out}", *options]


def word2vec(options: str) -> Command:
    """gensim in its fastest mode, reading the file itself on every core."""
    script = (
        "import sys; from gensim.models import Word2Vec; "
        f"model = Word2Vec(corpus_file=sys.argv[1], workers={cores()}, {options}); "
        "model.wv.save_word2vec_format(sys.argv[2], binary=True)"
    )
    return [sys.executable, "-c", script, "{text}", "{out}"]


def warm_up(text: Path, *commands: Command) -> None:
    """Run each on a small text, so that its loops are compiled and its libraries are in memory."""
    write_corpus(datasets.bookshop().documents, text)
    for command in commands:
        measure(command, text)


def measure(command: Command, text: Path) -> dict[str, Any]:
    """The seconds from start to exit, and the score on Google's analogies."""
    out = text.with_name("vectors.bin")
    out.unlink(missing_ok=True)
    filled = [{"{text}": str(text), "{out}": str(out)}.get(part, part) for part in command]
    time = seconds(lambda: subprocess.run(filled, check=True, capture_output=True))
    vectors = read_vectors(out)
    score = totals(evaluate(vectors, analogy_questions()))
    return {
        "seconds": time,
        "words": len(vectors),
        "accuracy": score["accuracy"],
        "answered": score["answered"],
    }
