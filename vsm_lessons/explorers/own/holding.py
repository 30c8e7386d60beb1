"""From a learner's choice to a corpus that is ready to use. A refusal leaves no trace."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from vsm_lessons.datasets import Reading, read_corpus, uploads
from vsm_lessons.datasets.keeping import Kept, is_kept, open_kept
from vsm_lessons.errors import InputError
from vsm_lessons.explorers.own.memory import Choice
from vsm_lessons.study import Study, Trained
from vsm_lessons.text.texts import labelled

Files = Sequence[tuple[str, bytes]]


@dataclass(frozen=True, eq=False)
class Held:
    """A corpus; or a saved folder, with its corpus if that can still be found.

    `choice` says how the corpus was read, and `opened` is the saved folder's path.
    """

    name: str
    choice: Choice | None = None
    reading: Reading | None = None
    study: Study | None = None
    files: list[str] = field(default_factory=list)
    opened: str = ""
    kept: Kept | None = None
    cautions: list[str] = field(default_factory=list)

    def about(self) -> dict[str, Any]:
        """What a saved folder records of the corpus, to describe it and to find it again."""
        assert self.choice and self.reading
        return {
            "corpus": self.reading.summary,
            "files": self.files,
            "source": asdict(self.choice),
            "digest": _digest(self.reading),
        }


def fetch(workspace: Path, choice: Choice, new: Files = (), now: Study | None = None) -> Held:
    """Read the choice. `new` files are added to it if it is an upload, or else begin one.

    `now` is the study in use. If nothing about it changes, it is kept, with its models.
    """
    if not new and is_kept(workspace / Path(choice.source).expanduser()):
        return _open(workspace, choice.source, now)
    files = uploads.stored(workspace / choice.source) if choice.is_upload else {}
    files = uploads.joined(files, new)
    if new and not choice.is_upload:
        choice = replace(choice, source=uploads.place_for(files, workspace))
    column, encoding = choice.column or None, choice.encoding or None
    reading = read_corpus(files or choice.source, column, encoding, choice.split)
    reading = reading.where(*conditions(choice.where))
    study = _study(reading, choice, now)
    reading = replace(reading, documents=study.documents)  # one copy of the texts is enough
    held = Held(choice.source, choice, reading, study, _files(reading))
    if files:
        more = f" and {len(files) - 1:,} more" if len(files) > 1 else ""
        held = replace(held, name=min(files) + more, files=list(files))
    if new:
        try:
            uploads.store(files, workspace / choice.source)
        except InputError as error:
            held.cautions.append(f"The upload is not stored, so a restart will lose it. {error}")
    return held


def conditions(text: str) -> list[str]:
    """Conditions on fields, as a learner types them in one box.

    >>> conditions("year >= 1900; party=Whig;")
    ['year >= 1900', 'party=Whig']
    """
    return [part.strip() for part in text.split(";") if part.strip()]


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


def _files(reading: Reading) -> list[str]:
    """The names of a folder's files, where the reader has kept them."""
    names = reading.fields["file"].dropna() if "file" in reading.fields else reading.documents.index
    return [name for name in names.unique() if isinstance(name, str) and re.search(r"\.\w+$", name)]


def _open(workspace: Path, folder: str, now: Study | None) -> Held:
    kept = open_kept(workspace / Path(folder).expanduser())
    try:
        held = _corpus_of(kept, workspace, now)
    except InputError as error:
        caution = f"Only the vectors are open, without their corpus. {error}"
        return Held(folder, opened=folder, kept=kept, cautions=[caution])
    return replace(held, opened=folder, kept=kept)


def _corpus_of(kept: Kept, workspace: Path, now: Study | None) -> Held:
    try:
        choice, losses = Choice(**kept.about["source"]), list(map(float, kept.about["losses"]))
    except (LookupError, TypeError, ValueError):
        raise InputError("This folder does not say where to find it.") from None
    if is_kept(workspace / Path(choice.source).expanduser()):
        raise InputError(f"{choice.source} now holds saved vectors.")
    held = fetch(workspace, choice, now=now)
    if held.about()["digest"] != kept.about.get("digest"):
        raise InputError(f"The text of {choice.source} has changed since they were saved.")
    assert held.study
    held.study.trained[kept.settings, None] = Trained(kept.vectors, losses)
    return held


def _digest(reading: Reading) -> str:
    digest = hashlib.sha256()
    for text in reading.documents.tolist():
        digest.update(text.encode(errors="replace") + b"\0")
    return digest.hexdigest()
