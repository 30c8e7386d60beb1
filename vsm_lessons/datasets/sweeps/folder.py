"""A sweep in a folder, from which it resumes if it is stopped.

A file's name ends in a digest of all that decides its content: the text, every setting, the
questions and `FORMAT`. So work done under other settings is neither mistaken nor overwritten.
"""

import hashlib
import json
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from pathlib import Path

import pandas as pd

from vsm_lessons.cooccurrence import as_corpus
from vsm_lessons.corpus import Corpus
from vsm_lessons.datasets.vector_export import write_vectors
from vsm_lessons.errors import InputError
from vsm_lessons.files.vectors import read_vectors
from vsm_lessons.glove import Settings
from vsm_lessons.support.work import progress
from vsm_lessons.support.writing import make_folder, replacing
from vsm_lessons.sweep import check_sweep, score, together
from vsm_lessons.sweep.cluster import train_on_cluster
from vsm_lessons.sweep.models import train_models
from vsm_lessons.text.texts import Texts
from vsm_lessons.vectors import WordVectors

FORMAT = 1  # raise it when the files change, or when training or scoring gives other numbers


def run_sweep(
    texts: Texts | Corpus,
    models: Iterable[Settings],
    questions: Mapping[str, pd.DataFrame],
    folder: str | Path,
    threads: int | None = None,
    scheduler: str | None = None,
) -> pd.DataFrame:
    """Train and score the models that `folder` lacks, and give the scores of all of them.

    Each model is saved as it finishes: its vectors as .bin, its settings and scores as .json.
    `scheduler` is the address of a Dask scheduler, whose cluster then does the training.
    """
    models, corpus = check_sweep(models, questions), as_corpus(texts)
    store = _Store(Path(folder).expanduser(), corpus, questions)
    untrained = [model for model in models if not store.holds(model)]
    if scheduler and untrained:
        trained = train_on_cluster(corpus, untrained, scheduler, threads or 1)
    else:
        trained = train_models(corpus, untrained, threads)
    for model, vectors in progress(trained, "Sweeping", total=len(untrained), unit="model"):
        store.vectors_file(model).unlink(missing_ok=True)  # if it is there, it is damaged
        write_vectors(vectors, store.vectors_file(model))
        store.save_scores(model, vectors)
    return together({model: store.scores(model) for model in models})


class _Store:
    def __init__(self, folder: Path, corpus: Corpus, questions: Mapping[str, pd.DataFrame]) -> None:
        make_folder(folder)
        self.folder, self.questions = folder, questions
        numbers = [
            hashlib.sha256(part).hexdigest() for part in (corpus.ids.data, corpus.starts.data)
        ]
        self.text_digest = _digest(corpus.words.tolist(), numbers)
        self.questions_digest = _digest({n: q.to_numpy().tolist() for n, q in questions.items()})

    def vectors_file(self, model: Settings) -> Path:
        settings = {name: value and float(value) for name, value in asdict(model).items()}
        digest = _digest(FORMAT, self.text_digest, settings)
        return self.folder / f"window{model.window}-dim{model.dim}-seed{model.seed}-{digest}.bin"

    def scores_file(self, model: Settings) -> Path:
        return self.vectors_file(model).with_suffix(f".{self.questions_digest}.json")

    def holds(self, model: Settings) -> bool:
        """Whether a model's vectors are there, and whole. If they lack scores, they get them."""
        try:
            vectors = read_vectors(self.vectors_file(model))
        except InputError:  # missing or damaged
            return False
        try:
            self.scores(model)
        except (OSError, ValueError, KeyError, TypeError):
            self.save_scores(model, vectors)
        return True

    def scores(self, model: Settings) -> pd.DataFrame:
        return pd.DataFrame(json.loads(self.scores_file(model).read_bytes())["scores"])

    def save_scores(self, model: Settings, vectors: WordVectors) -> None:
        scores = score(model, vectors, self.questions).to_dict("records")
        record = {"format": FORMAT, "settings": asdict(model), "scores": scores}
        with replacing(self.scores_file(model)) as draft:
            draft.write_text(json.dumps(record, default=int), encoding="utf-8")


def _digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:12]
