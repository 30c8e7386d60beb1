"""Choosing a corpus, and seeing at once how it was read."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import pandas as pd
import traitlets
from anywidget import AnyWidget
from markupsafe import Markup

from vsm_lessons.datasets.keeping import ABOUT, is_kept
from vsm_lessons.datasets.named import CORPORA
from vsm_lessons.datasets.uploads import UPLOADS
from vsm_lessons.errors import InputError, OptionError
from vsm_lessons.explorers import controls
from vsm_lessons.explorers.frame import Explorer
from vsm_lessons.explorers.own.desk import Desk, caution
from vsm_lessons.explorers.own.holding import Files
from vsm_lessons.explorers.own.memory import Choice, Memory, recall
from vsm_lessons.explorers.own.options import Options, on_enter
from vsm_lessons.explorers.templates import render
from vsm_lessons.explorers.view import Panels, chips, note, opening
from vsm_lessons.languages import LANGUAGES
from vsm_lessons.plots.shortening import short_name
from vsm_lessons.study import NEEDS
from vsm_lessons.text import WORDS

MAX_UPLOAD = 10_000_000  # bytes. Jupyter's websocket takes messages of up to 10 MiB.


class _Upload(AnyWidget):
    _esm = Path(__file__).with_name("upload.js").read_text(encoding="utf-8")
    inbox = traitlets.Unicode().tag(sync=True)  # a plain widget, for the same reason as in View
    limit = traitlets.Int(MAX_UPLOAD).tag(sync=True)


class Chooser(Explorer):
    """Puts on the desk what the learner uploads or names. A refusal leaves the desk as it was."""

    children: Sequence[widgets.Widget]

    def __init__(self, desk: Desk) -> None:
        self.desk, self._problem, self.refused = desk, "", ""
        self._wanted: tuple[Choice, Files] = Choice(""), ()  # it may be waiting for an option
        self.options = Options(self._read_again)
        self.earlier = controls.choice("Open again", [""])
        self.earlier.observe(self._on_earlier, "value")
        path = controls.text("or give a path or a name", "", width="27em")
        on_enter(path, self.read_path)
        place = controls.slider("Look at document", 1, 1, 1)
        super().__init__(
            "Choose a corpus", self._draw, {"Read": self.read_path}, path=path, place=place
        )
        self.inbox = widgets.Label()
        self.inbox.on_msg(lambda _, message, buffers: self.receive(message, buffers))
        heading, bar, view = self.children
        bar.children = [_Upload(inbox=self.inbox.model_id), path, self.buttons["Read"]]
        more = widgets.HBox([*self.options.controls.values(), self.earlier, place])
        self.children = [heading, bar, more.add_class("vsm-controls"), view]

    def read_path(self) -> None:
        """With no new path, this reads the same files again: they may have been edited."""
        path = self._path()
        if path and path != self._wanted[0].source:
            self.read(Choice(path))
        else:
            self._read_again()

    def receive(self, message: dict[str, Any], buffers: Sequence[memoryview]) -> None:
        """An upload: the files' `names` with their bytes, or the `size` of too large a one."""
        if names := message.get("names"):
            now = self.desk.held.choice
            choice = now if message.get("add") and now and now.is_upload else Choice("")
            self.read(choice, list(zip(names, map(bytes, buffers), strict=True)))
        else:
            self.refuse(
                f"That upload comes to {message['size'] / 1e6:,.1f} MB, past this button's limit "
                f"of {MAX_UPLOAD // 10**6} MB. Drag it into JupyterLab's list of files, on the "
                "left, and give its name as the path."
            )

    def read(self, choice: Choice, new: Files = (), cells: dict[str, str] | None = None) -> None:
        name = new[0][0] if new else choice.source
        same = choice.source == self._wanted[0].source and new == self._wanted[1]
        self._want(choice, new, self.options.columns if same else [])
        self.view.show([f"Reading {name}…"])
        self._problem = f"{name} was not read to the end. Try again."  # after an interrupt
        self.refresh(lambda: self._load(choice, new, cells))

    def refuse(self, problem: str) -> None:
        self._problem = problem
        self.list_earlier()
        self.refresh()

    def _load(self, choice: Choice, new: Files, cells: dict[str, str] | None) -> None:
        try:
            if not (choice.source or new):
                raise InputError("Upload a file, or give a path.")
            self.desk.load(choice, new, cells)
        except OptionError as error:  # the files wait, while the learner answers
            self._problem = f"{error} {self.options.point_to(error)}"
        except InputError as error:
            self._problem, self.refused = str(error), self._path()
            self._show_held()
            self.controls["path"].value = self.refused
        else:
            self._problem = self.refused = ""
            self._show_held()
        self.list_earlier()

    def _show_held(self) -> None:
        held, place = self.desk.held, self.controls["place"]
        self._want(held.choice or Choice(""), (), held.reading.columns if held.reading else [])
        place.value, place.max = 1, len(held.study.documents) if held.study else 1

    def _want(self, choice: Choice, new: Files, columns: list[str]) -> None:
        self._wanted = choice, new
        is_data_set = choice.source in CORPORA and not Path(choice.source).exists()
        self.options.show(choice, columns, is_data_set)
        self.controls["path"].value = "" if new or choice.is_upload else choice.source

    def _read_again(self) -> None:
        choice, new = self._wanted
        self.read(replace(choice, **self.options.values()), new)

    def list_earlier(self) -> None:
        """Saved folders and uploads, the newest first."""
        here = self.desk.workspace
        saved = filter(is_kept, (about.parent for about in here.glob(f"*/*/{ABOUT}")))
        folders = {*saved, *filter(Path.is_dir, here.glob(f"{UPLOADS}/[!.]*"))}
        newest = sorted(folders, key=lambda folder: -folder.stat().st_mtime)
        paths = [folder.relative_to(here).as_posix() for folder in newest]
        self.earlier.options = [("choose…", ""), *((short_name(path, 40), path) for path in paths)]
        self.earlier.value, self.earlier.disabled = "", not folders

    def _on_earlier(self, change: dict[str, Any]) -> None:
        if change["new"]:
            self.read(Choice(change["new"]))

    def _path(self) -> str:
        return self.controls["path"].value.strip().strip("\"'")  # Windows copies it with quotes

    def _draw(self, path: str, place: int) -> Panels:
        held = self.desk.held
        if self._problem:
            unchanged = f" Nothing has changed. {self.desk}." if held.name else ""
            raise InputError(self._problem + unchanged)
        waiting = self._path() not in ("", self._wanted[0].source)
        panels: Panels = [
            note("Press Enter to read that path. Below is the corpus in use.") if waiting else "",
            *map(caution, dict.fromkeys(held.cautions)),
            render("saved.html", folder=held.opened, kept=held.kept) if held.kept else "",
        ]
        return [*filter(None, panels), *(self._describe(place) if held.study else [])]

    def _describe(self, place: int) -> Panels:
        study, reading, choice = self.desk.study, self.desk.reading, self.desk.held.choice
        text, language = study.documents.iloc[place - 1], study.content_words.language
        facts = [f"Language: {LANGUAGES.get(language, language)}."]
        if len(reading.fields.columns):
            facts.append(opening(f"Fields: {', '.join(map(str, reading.fields))}.", 100))
        if choice and choice.is_upload:
            facts.append(f"Stored in {choice.source}.")
        numbers = {name: f"{number:,}" for name, number in study.profile.items()}
        verdicts = {method: study.verdict(method) or "Large enough." for method in NEEDS}
        return [
            render("reading.html", summary=reading.summary, facts=" ".join(facts)),
            [pd.DataFrame({"": numbers}), pd.DataFrame({"": verdicts})],
            Markup("<b>Document {}:</b> {}").format(
                study.documents.index[place - 1], opening(text, 200)
            ),
            Markup("<b>Its first tokens:</b> {}").format(chips(WORDS(text[:400])[:12])),
        ]


def choose(desk: Desk, source: str | Path = "paragraphs") -> Explorer:
    """The desk's one chooser. `source` is a path, a data set's name or a saved folder.

    What the learner then chooses in the box stays, over a restart too, until `source` is edited.
    """
    if not isinstance(desk.chooser, Chooser):
        desk.chooser = Chooser(desk)
    source, restarted = str(source), not desk.name
    if restarted or source != desk.named_in_cell or source == desk.chooser.refused:
        desk.named_in_cell = source
        try:
            memory = (restarted and recall(desk.workspace, source)) or Memory(Choice(source))
        except InputError as error:
            desk.chooser.refuse(str(error))
        else:
            desk.chooser.read(memory.choice, cells=memory.cells)
    return desk.chooser
