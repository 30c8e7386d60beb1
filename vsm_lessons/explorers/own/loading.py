"""From the record of a learner's choice to a corpus that is ready to use. Nothing is written."""

import hashlib
import re
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from vsm_lessons.datasets import Reading, read_corpus
from vsm_lessons.datasets.keeping import Kept, open_kept
from vsm_lessons.datasets.named import CORPORA
from vsm_lessons.errors import InputError, OptionError
from vsm_lessons.explorers.own.choice import Choice, Source, conditions, from_format_1, from_json
from vsm_lessons.files.corpora.joining import join
from vsm_lessons.files.uploads import Uploads
from vsm_lessons.study import Study, Trained
from vsm_lessons.support.wording import listed
from vsm_lessons.text.texts import labelled


class SourceError(OptionError):
    """The source at `path` was refused. If no option would help, `option` is ""."""

    def __init__(self, path: str, cause: InputError) -> None:
        super().__init__(str(cause), getattr(cause, "option", ""), getattr(cause, "choices", []))
        self.path = path


@dataclass(frozen=True, eq=False)
class Loaded:
    """What a `choice` gave. Saved vectors may come without their corpus: `problem` says why.

    `columns` has those of each source by its path, but not of a data set, which takes no options.
    """

    choice: Choice = field(default_factory=Choice)
    reading: Reading | None = None
    study: Study | None = None
    columns: dict[str, list[str]] = field(default_factory=dict)
    kept: Kept | None = None
    problem: InputError | None = None

    def about(self) -> dict[str, Any]:
        """What a saved folder records of the corpus, to describe it and to find it again."""
        assert self.reading
        files = [name for source in self.choice.sources for name in source.files]
        files += list(self.reading.fields.get("file", []))
        return {
            "corpus": self.reading.summary,
            "files": [name for name in dict.fromkeys(files) if isinstance(name, str)],
            "choice": asdict(replace(self.choice, saved="")),
            "digest": _digest(self.reading),
        }


def load(choice: Choice, uploads: Uploads, now: Study | None = None) -> Loaded:
    """`now` is the study in use. If nothing about it changes, it is kept, with its models."""
    return _open(choice, uploads, now) if choice.saved else _read(choice, uploads, now)


def read_source(source: Source, uploads: Uploads, among_others: bool = False) -> Reading:
    """Among other sources, as in a folder, a text file is one document unless it has a split."""
    try:
        files = uploads.files(source.path, source.files)
        if gone := [name for name in source.files if name not in files]:
            raise InputError(f"{source.path} no longer has {listed(gone, 3)}. Upload it again.")
        reading = read_corpus(files or source.path, **source.options)
        if among_others and "split" in reading.options:  # one text, which the reader has cut up
            whole = replace(source, options=source.options | {"split": "files"})
            return _named_after_its_file(read_source(whole, uploads))
        return reading
    except InputError as error:
        raise SourceError(source.path, error) from None


def _named_after_its_file(whole: Reading) -> Reading:
    names = whole.fields["file"].tolist()
    pages = dict(zip(names, whole.first_pages.values(), strict=False))
    documents, fields = whole.documents.set_axis(names), whole.fields.set_axis(names)
    return replace(whole, documents=documents, fields=fields, first_pages=pages)


def _read(choice: Choice, uploads: Uploads, now: Study | None) -> Loaded:
    parts, columns = [], {}
    for source in choice.sources:
        part = read_source(source, uploads, among_others=len(choice.sources) > 1)
        parts.append((Path(source.name).name, part))
        if source.path not in CORPORA or Path(source.path).exists():
            columns[source.path] = part.columns
    reading = join(parts) if len(parts) > 1 else parts[0][1]
    reading = reading.where(*conditions(choice.where))
    study = _study(reading, choice, now)
    reading = replace(reading, documents=study.documents)  # one copy of the texts is enough
    return Loaded(choice, reading, study, columns)


def _study(reading: Reading, choice: Choice, now: Study | None) -> Study:
    language, stop_words = choice.language or None, re.findall(r"[^\s,;]+", choice.stop_words)
    documents = labelled(reading.documents)  # of the same type as a study's
    if now is None or now.language != language or not now.documents.equals(documents):
        return Study(documents, reading.fields, language, stop_words)
    if now.more_stop_words == stop_words and now.fields.equals(reading.fields):
        return now
    study = Study(documents, reading.fields, language, stop_words)
    study.trained = now.trained  # word vectors keep the stop words
    return study


def _open(choice: Choice, uploads: Uploads, now: Study | None) -> Loaded:
    """Saved vectors, with their corpus if it still gives the text that they were made from."""
    kept = open_kept(uploads.workspace / Path(choice.saved).expanduser())
    try:
        recorded, losses = _recorded(kept.about, uploads)
        choice = choice if choice.sources else replace(recorded, saved=choice.saved)
        loaded = replace(_read(choice, uploads, now), kept=kept)
    except InputError as error:
        return Loaded(choice, kept=kept, problem=error.with_traceback(None))
    assert loaded.reading and loaded.study
    if _digest(loaded.reading) != kept.about.get("digest"):
        changed = InputError(f"The text of {choice.name} is not the same as when they were saved.")
        return replace(loaded, reading=None, study=None, problem=changed)
    loaded.study.trained[kept.settings, None] = Trained(kept.vectors, losses)
    return loaded


def _recorded(about: dict[str, Any], uploads: Uploads) -> tuple[Choice, list[float]]:
    try:
        if about["format"] == 1:
            choice = from_format_1(about["source"], uploads, about["files"])
        else:
            choice = from_json(about["choice"])
        if choice.sources:
            return choice, list(map(float, about["losses"]))
    except (LookupError, TypeError, ValueError):
        pass
    raise InputError("This folder does not say where to find it.")


def _digest(reading: Reading) -> str:
    digest = hashlib.sha256()
    for text in reading.documents.tolist():
        digest.update(text.encode(errors="replace") + b"\0")
    return digest.hexdigest()
