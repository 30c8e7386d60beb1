"""The one record of a learner's corpus: its sources, each with the options to read it with."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from vsm_lessons.datasets.keeping import is_kept
from vsm_lessons.files.uploads import Uploads

OF_SOURCE = ("column", "encoding", "split", "header", "id_column", "sheet")
OF_CORPUS = ("language", "stop_words", "where")


@dataclass(frozen=True)
class Source:
    """A path, a data set's name, or an upload with those of its `files` that are in the corpus.

    `options` are the arguments of `read_corpus` that the learner has set.
    """

    path: str
    files: tuple[str, ...] = ()
    options: dict[str, Any] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return Choice((self,)).name


@dataclass(frozen=True)
class Choice:
    """The sources, and what holds for them all. `saved` is a folder of vectors made from them."""

    sources: tuple[Source, ...] = ()
    language: str = ""
    stop_words: str = ""
    where: str = ""
    saved: str = ""

    @property
    def name(self) -> str:
        """The first file or path, and how many others there are.

        >>> Choice((Source("my-corpora/a-1f", ("a.txt", "b.txt")), Source("notes"))).name
        'a.txt and 2 more'
        """
        names = [name for source in self.sources for name in source.files or [source.path]]
        first, *others = names or [self.saved]
        return f"{first} and {len(others):,} more" if others else first

    def source(self, path: str) -> Source | None:
        return next((source for source in self.sources if source.path == path), None)

    def with_sources(self, sources: Iterable[Source]) -> "Choice":
        """Saved vectors were made from the sources as they were, and so are left behind."""
        return replace(self, sources=tuple(sources), saved="")

    def without(self, path: str, file: str = "") -> "Choice":
        """Less the source at `path`, or less one of its files."""
        if not file:
            return self.with_sources(s for s in self.sources if s.path != path)
        return self.with_sources(
            replace(s, files=tuple(name for name in s.files if (s.path, name) != (path, file)))
            for s in self.sources
        )


def choice_of(path: str, uploads: Uploads) -> Choice:
    """What a path or a data set's name stands for, with no option set."""
    if is_kept(uploads.workspace / Path(path).expanduser()):
        return Choice(saved=path)
    return Choice((Source(path, uploads.names(path)),))


def from_json(record: dict[str, Any]) -> Choice:
    """The inverse of `dataclasses.asdict`. A damaged record raises LookupError or TypeError."""
    sources = [Source(s["path"], tuple(s["files"]), dict(s["options"])) for s in record["sources"]]
    choice = replace(Choice(**record), sources=tuple(sources))
    texts = [choice.language, choice.stop_words, choice.where, choice.saved]
    for source in sources:
        texts += [source.path, *source.files]
        texts += [value for option, value in source.options.items() if option != "header"]
        if not source.options.keys() <= set(OF_SOURCE):
            raise LookupError("No such option.")
    if not all(isinstance(text, str) for text in texts):
        raise TypeError("Not a string.")
    return choice


def from_format_1(record: dict[str, Any], uploads: Uploads, files: list[str]) -> Choice:
    """Release 0.2.0 had one source, and added files to its folder: `files` were in it then."""
    choice = choice_of(record["source"], uploads)
    if choice.saved:
        return choice
    options = {name: record[name] for name in ("column", "encoding") if record[name]}
    options |= {} if record["split"] == "auto" else {"split": record["split"]}
    now = choice.sources[0].files
    source = {"path": record["source"], "files": now and (files or now), "options": options}
    return from_json({"sources": [source]} | {name: record[name] for name in OF_CORPUS})


def conditions(text: str) -> list[str]:
    """Conditions on fields, as a learner types them in one box. A value may stand in quotes.

    >>> conditions('year >= 1900; party = "Whig";')
    ['year >= 1900', 'party = Whig']
    """
    parts = filter(None, map(str.strip, re.findall(r'(?:"[^"]*"|[^;])+', text)))
    return [re.sub(r"""([=<>]\s*)["'“‘](.*)["'”’]$""", r"\1\2", part) for part in parts]
