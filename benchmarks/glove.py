"""`vsm train` against text2vec's GloVe at equal settings, and by default against gensim's CBOW.

text2vec runs if Rscript is on the PATH and has that package. It takes about five minutes.
"""

import shutil
import subprocess
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.trainers import Command, measure, vsm_train, warm_up, word2vec, write_corpus
from vsm_lessons import datasets
from vsm_lessons.analogies import evaluate, totals
from vsm_lessons.datasets.classics import books
from vsm_lessons.datasets.evaluation import analogy_questions
from vsm_lessons.glove import DEFAULTS, GloVe, Settings, prepare
from vsm_lessons.support.work import cores

SETTINGS: dict[str, Any] = {"min_count": 20, "window": 10, "dim": 100, "x_max": 10, "epochs": 10}
OPTIONS = [f"--{name.replace('_', '-')}={value}" for name, value in SETTINGS.items()]
EQUAL = vsm_train(*OPTIONS, "--sample-below=0")  # text2vec visits every cell
TEXT2VEC = ["Rscript", str(Path(__file__).with_name("text2vec.R")), "{text}", "{out}", str(cores())]
CBOW = word2vec(f"vector_size=100, window=10, epochs=5, min_count={DEFAULTS.min_count}")


def has_text2vec() -> bool:
    check = ["Rscript", "-e", "library(text2vec)"]
    return bool(shutil.which("Rscript")) and not subprocess.call(check, stderr=subprocess.DEVNULL)


def corpora() -> Iterator[tuple[str, list[str]]]:
    """The defaults were chosen on the first. The others share no book with it."""
    yield "every fourth book", [text for _, text in books(every=4)]
    yield "another fourth of the books", [text for _, text in islice(books(), 1, None, 4)]
    yield "an eighth of the books", [text for _, text in islice(books(), 2, None, 8)]
    yield "speeches", datasets.speeches()["text"].tolist()


def contest(text: Path, ours: Command, name: str, peer: Command) -> list[dict[str, Any]]:
    runs = {"vsm train": measure(ours, text), name: measure(peer, text)}
    return [
        {"tool": tool, **figures, "times_as_fast": runs[name]["seconds"] / figures["seconds"]}
        for tool, figures in runs.items()
    ]


def joined_and_added(text: Path) -> dict[str, float]:
    """The accuracy of one model at the equal settings: by our join, and by text2vec's w + c."""
    settings, questions = Settings(**SETTINGS), analogy_questions()
    model = GloVe(prepare(text.read_text("utf-8").splitlines(), settings), settings).train()
    parts = {"joined": model.vectors("joined"), "added": model.vectors("sum")}
    return {f"accuracy_{n}": totals(evaluate(v, questions))["accuracy"] for n, v in parts.items()}


def run() -> dict[str, Any]:
    equal: Any = "not run: it needs Rscript on the PATH, with the text2vec package"
    defaults: list[dict[str, Any]] = []
    with TemporaryDirectory() as folder:
        text = Path(folder) / "corpus.txt"
        with_text2vec = has_text2vec()
        warm_up(text, vsm_train(), CBOW, *([TEXT2VEC] if with_text2vec else []))
        for number, (name, texts) in enumerate(corpora()):
            about = {"corpus": name, "tokens": write_corpus(texts, text)}
            if number == 0:
                parts = joined_and_added(text)
            if number == 0 and with_text2vec:
                equal = [about | row for row in contest(text, EQUAL, "text2vec", TEXT2VEC)]
            defaults += [about | row for row in contest(text, vsm_train(), "CBOW", CBOW)]
    return {"cores": cores(), "equal_settings": equal, **parts, "defaults": defaults}
