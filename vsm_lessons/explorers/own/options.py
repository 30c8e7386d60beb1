"""The controls that show a `Choice`, and change it. Only those that may be needed are on show."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import ipywidgets as widgets

from vsm_lessons.errors import OptionError
from vsm_lessons.explorers import controls
from vsm_lessons.explorers.own.choice import OF_CORPUS, OF_SOURCE, Choice, Source
from vsm_lessons.files.corpora.layout import METHODS
from vsm_lessons.files.tables import WORKBOOKS
from vsm_lessons.languages import LANGUAGES
from vsm_lessons.plots.shortening import short_name

ENCODINGS = {
    "cp1252": "cp1252 (Windows, western)",
    "utf-16": "utf-16 (“Unicode”)",
    "cp1250": "cp1250 (central European)",
    "cp1251": "cp1251 (Cyrillic)",
    "cp1253": "cp1253 (Greek)",
    "cp1254": "cp1254 (Turkish)",
    "cp1255": "cp1255 (Hebrew)",
    "cp1256": "cp1256 (Arabic)",
    "cp874": "cp874 (Thai)",
    "cp932": "cp932 (Japanese)",
    "cp949": "cp949 (Korean)",
    "gbk": "gbk (Chinese)",
    "cp950": "cp950 (Chinese, traditional)",
}
# For each option of a source, the entries that its list always has, by their values.
ENTRIES: dict[str, dict[Any, str]] = {
    "column": {"": "automatic"},
    "encoding": {"": "UTF-8"} | ENCODINGS,
    "split": {"": "automatic"} | {method: method for method in METHODS},
    "header": {"": "automatic", True: "there is one", False: "there is none"},
    "id_column": {"": "automatic", "none": "number the rows"},
    "sheet": {"": "automatic", "?": "list them"},  # no sheet has that name, so the reader asks
}
MOST_ENTRIES = 500


class Options:
    """Calls `changed` when the learner sets an option, and `looked` when they turn to others."""

    def __init__(self, changed: Callable[[], object], looked: Callable[[str], object]) -> None:
        self._filling = False
        languages = {"automatic": ""} | {name: code for code, name in LANGUAGES.items()}
        self.controls: dict[str, Any] = {
            "source": controls.choice("Source", []),
            "column": controls.choice("Column", []),
            "encoding": controls.choice("Encoding", []),
            "split": controls.choice("Split", []),
            "header": controls.choice("Header", []),
            "id_column": controls.choice("Ids", []),
            "sheet": controls.choice("Sheet", []),
            "more": controls.switch("More options"),
            "language": controls.choice("Language", languages),
            "stop_words": controls.text("More stop words", "", width="22em"),
            "where": controls.text("Only where", "", width="22em"),
        }
        self["stop_words"].placeholder = "type them, then Enter"
        self["where"].placeholder = "year >= 1900, then Enter"
        for name in ("stop_words", "where"):
            on_enter(self[name], changed)
        for name in (*OF_SOURCE, "language"):
            self[name].observe(lambda _: self._filling or changed(), "value")
        for name in ("source", "more"):
            self[name].observe(lambda _: self._filling or looked(self["source"].value), "value")

    def __getitem__(self, name: str) -> Any:
        return self.controls[name]

    def applied_to(self, choice: Choice) -> Choice:
        """The choice, with the options that the controls now show."""
        options = {name: self[name].value for name in OF_SOURCE if self[name].value != ""}
        path = self["source"].value
        sources = [replace(s, options=options) if s.path == path else s for s in choice.sources]
        shared = {name: self[name].value for name in OF_CORPUS}
        return replace(choice, sources=tuple(sources), **shared)

    def show(
        self, choice: Choice, path: str, columns: list[str] | None, question: OptionError | None
    ) -> None:
        """Show the source at `path`, with its `columns` if it has been read, and any question."""
        source = choice.source(path) or Source("")
        offered = {"column": columns or [], "id_column": columns or []}
        needed = {*OF_CORPUS, *source.options, *["source"] * (len(choice.sources) > 1)}
        if columns is not None:
            needed |= {"more", "column" if columns else "split"}
            if self["more"].value:
                needed |= {"encoding", "split", *["header", "id_column"] * bool(columns)}
                needed |= {"sheet"} if source.name.lower().endswith(WORKBOOKS) else set()
        if question:
            needed.add(question.option)
            if question.option != "header":  # whose two answers are in ENTRIES
                offered[question.option] = question.choices or offered.get(question.option, [])

        self._filling = True
        self._fill("source", {s.path: short_name(s.name, 30) for s in choice.sources}, path)
        for name, entries in ENTRIES.items():
            value = source.options.get(name, "")
            values = [*offered.get(name, [])[:MOST_ENTRIES], value]
            more = {each: short_name(each, 30) for each in values if each not in entries}
            self._fill(name, entries | more, value)
        for name in OF_CORPUS:
            self[name].value = getattr(choice, name)
        self._filling = False
        for name, control in self.controls.items():
            put_on_show(control, name in needed)

    def _fill(self, name: str, labels: dict[Any, str], value: Any) -> None:
        self[name].options = [(label, each) for each, label in labels.items()]
        self[name].value = value if labels else None


def on_enter(box: widgets.Text, action: Callable[[], object]) -> None:
    box.on_msg(lambda _, message, __: message.get("event") == "submit" and action())


def put_on_show(control: widgets.DOMWidget, is_needed: bool) -> None:
    control.layout.display = None if is_needed else "none"
