"""The corpus in use, and boxes that empty themselves the moment that their input changes."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import ipywidgets as widgets
import pandas as pd
from IPython.core.getipython import get_ipython
from markupsafe import Markup

from vsm_lessons.datasets import Reading
from vsm_lessons.errors import InputError
from vsm_lessons.explorers.frame import Explorer
from vsm_lessons.explorers.own.holding import Files, Held, fetch
from vsm_lessons.explorers.own.memory import Choice, Memory, remember
from vsm_lessons.explorers.view import Panels
from vsm_lessons.glove import Settings
from vsm_lessons.retrieval import Engine, hybrid
from vsm_lessons.semantic_search import BlendedSearch
from vsm_lessons.study import Study
from vsm_lessons.support.wording import counted
from vsm_lessons.vectors import WordVectors

VECTORS = "word vectors"
STARTING_SETTINGS = Settings(dim=50, window=8, epochs=10, min_count=20)

Value = TypeVar("Value")


class Desk:
    """Holds one corpus at a time, with the settings of its vectors and the learner's questions.

    The settings and the questions come from the notebook's cells. When a saved folder is opened,
    its own are used, each until its cell is edited.
    """

    def __init__(self) -> None:
        self.workspace = Path.cwd()
        self.held = Held("")
        self.chooser: Explorer | None = None
        self.named_in_cell: str | None = None
        self.followers: list[Follower] = []
        self.questions: Callable[[], str] | None = None  # reads the variable of the notebook
        self.contests: dict[str, dict[str, Any]] = {}  # of settings, by the text of the questions
        self._settings: Settings | None = None
        self._cells_at_opening: dict[str, str] = {}

    def __repr__(self) -> str:
        if self.held.study:
            return f"Corpus: {self.name}, {counted(len(self.documents), 'document')}"
        return f"Saved vectors: {self.name}" if self.held.kept else "No corpus"

    def load(self, choice: Choice, new: Files = (), cells: dict[str, str] | None = None) -> None:
        """Change to another corpus or saved folder. If that is refused, nothing changes."""
        held = fetch(self.workspace, choice, new, self.held.study)
        if held.study is not self.held.study:
            self.contests = {}
        self.held, self._cells_at_opening = held, dict(cells or {})
        self.check()
        self._remember()

    def use(self, settings: Settings) -> None:
        if not isinstance(settings, Settings):
            raise InputError("Give the settings as Settings(dim=50, window=8).")
        self._settings = settings
        self.check()

    def check(self, *_: object) -> None:
        """Empty each box that shows the result of something that has changed since."""
        for follower in self.followers:
            follower.check()

    @property
    def name(self) -> str:
        return self.held.name

    @property
    def reading(self) -> Reading:
        if self.held.reading is None:
            raise self._no_corpus()
        return self.held.reading

    @property
    def study(self) -> Study:
        if self.held.study is None:
            raise self._no_corpus()
        return self.held.study

    @property
    def documents(self) -> pd.Series:
        return self.study.documents

    @property
    def settings(self) -> Settings:
        saved = self.held.kept.settings if self.held.kept else None
        return self._in_force("settings", self._settings, saved) or STARTING_SETTINGS

    def asked(self, in_cell: Callable[[], str] | None) -> str:
        """The questions in force."""
        saved = self.held.kept.questions if self.held.kept else None
        return self._in_force("questions", in_cell() if in_cell else None, saved or None) or ""

    @property
    def vectors(self) -> WordVectors:
        if self.held.kept and self.settings == self.held.kept.settings:
            return self.held.kept.vectors
        return self.study.train(self.settings).vectors

    def engines(self) -> dict[str, Engine]:
        """BM25 and, if the corpus is not too small for them, LSA and the blend of lesson 04.

        Once the search box has encoded the passages, the encoder and the hybrid are there too.
        """
        search = self.study.bm25
        named: dict[str, Engine] = {"BM25": search}
        with suppress(InputError):
            named["LSA"] = search.using(self.study.latent)
        with suppress(InputError):
            blend = BlendedSearch(self.study.tfidf, self.vectors, search.pipeline)
            named["TF-IDF with your vectors"] = search.using(blend)
        if dense := self.study.dense:
            named |= {"Encoder": dense, "Hybrid": hybrid(search, dense)}
        return named

    def opening_word(self, *models: WordVectors) -> str:
        """A word for an explorer to start on: if possible, a keyword that all the models know."""
        words = [*(self.study.keywords if self.held.study else []), *models[0].words]
        return next((word for word in words if all(word in v for v in models)), models[0].words[0])

    def cautions(self, method: str, in_cell: Callable[[], str] | None) -> list[str]:
        """What to say above a box. A method for which there is too little text is refused."""
        lines = []
        if self.held.study or method != VECTORS or not self.held.kept:
            self.study.require(method)
            lines.append(self.study.verdict(method))
        saved = ["settings"] * (method == VECTORS and self._settings not in (None, self.settings))
        saved += ["questions"] * (in_cell is not None and self.asked(in_cell) != in_cell())
        if saved:
            lines.append(
                f"The {' and the '.join(saved)} are those saved in {self.held.opened}. To use the "
                "notebook's again, change their cell and run it."
            )
        return list(filter(None, lines))

    def _in_force(self, cell: str, now: Value | None, saved: Value | None) -> Value | None:
        if saved is not None and now is not None:
            before = self._cells_at_opening.get(cell)
            self._cells_at_opening[cell] = repr(now) if before in (None, repr(now)) else ""
            if self._cells_at_opening[cell] != before:
                self._remember()
        return now if saved is None or self._cells_at_opening.get(cell) == "" else saved

    def _remember(self) -> None:
        choice = Choice(self.held.opened) if self.held.opened else self.held.choice
        if choice and self.named_in_cell is not None:
            try:
                remember(self.workspace, self.named_in_cell, Memory(choice, self._cells_at_opening))
            except InputError as error:
                self.held.cautions.append(f"After a restart, choose this again. {error}")

    def _no_corpus(self) -> InputError:
        only = ", only saved vectors" if self.held.kept else ""
        return InputError(f"There is no corpus{only}. Choose one in the box “Choose a corpus”.")


@cache
def the_desk() -> Desk:
    """There is one in a kernel, so running a cell again cannot leave a box on an older corpus."""
    desk = Desk()
    if shell := get_ipython():
        shell.events.register("post_run_cell", desk.check)
    return desk


def following(text: str) -> Callable[[], str]:
    """A function that gives what the notebook's variable that now holds `text` holds by then."""
    if not isinstance(text, str):
        raise InputError("Give the questions as one text, between triple quotes.")
    variables = shell.user_ns if (shell := get_ipython()) else {}
    name = next((n for n, value in variables.items() if value is text and n[0] != "_"), None)
    return lambda: str(variables.get(name, text))


class Follower(widgets.VBox):
    """The explorer that `build` makes, under the corpus's name and any warning about its size."""

    children: Sequence[widgets.Widget]

    def __init__(
        self,
        desk: Desk,
        title: str,
        method: str,
        build: Callable[[], Explorer],
        questions: Callable[[], str] | None = None,
    ) -> None:
        self.desk, self.title, self.method, self.build = desk, title, method, build
        self.questions, self.banner = questions, widgets.HTML()
        self._shown_for: dict[str, object] = {}
        super().__init__([self.banner])
        desk.followers.append(self)
        self.run()

    def __repr__(self) -> str:
        return f"{self.title} (run this cell to start the explorer)"

    @property
    def explorer(self) -> Explorer:
        return self.children[-1]

    def run(self) -> None:
        self.banner.value = _line(f"{self.desk}. Working…")
        self._shown_for = self._inputs()
        try:
            cautions = self.desk.cautions(self.method, self.questions)
            explorer = self.build()
        except Exception as error:  # the frame shows it; its traceback would keep the corpus alive
            self._show(_line(str(self.desk)), self._refusal(error.with_traceback(None)))
        else:
            warnings = Markup("").join(map(caution, cautions))
            self._show(_line(str(self.desk)) + warnings, explorer)

    def check(self) -> None:
        """Nothing is worked out again unasked: on a large corpus that could take minutes."""
        now = self._inputs()
        if reasons := [reason for reason, then in self._shown_for.items() if then != now[reason]]:
            self._shown_for = {}
            message = f"{reasons[0]} Press the button, or run this cell again."
            self._show(Markup(""), Explorer(self.title, lambda: [message], {"Run": self.run}))

    def _inputs(self) -> dict[str, object]:
        desk, held = self.desk, self.desk.held
        inputs: dict[str, object] = {"The corpus has changed.": (held.name, held.study)}
        if self.method == VECTORS:
            inputs["The settings of the vectors have changed."] = desk.settings
            inputs["Other vectors have been opened."] = held.kept
        if self.questions:
            inputs["Your questions have changed."] = desk.asked(self.questions)
        return inputs

    def _refusal(self, error: Exception) -> Explorer:
        def draw() -> Panels:
            raise error

        return Explorer(self.title, draw)

    def _show(self, banner: Markup, explorer: Explorer) -> None:
        earlier = self.children[1:]
        self.banner.value, self.children = banner, [self.banner, explorer]
        for old in earlier:
            # ipywidgets holds on to the old controls, which would keep the old models in memory.
            old.draw, old.error = lambda **_: [], None
            old.close()


def caution(text: str) -> Markup:
    return Markup('<div class="vsm-caution">{}</div>').format(text)


def _line(text: str) -> Markup:
    return Markup('<div class="vsm-prose vsm-corpus">{}</div>').format(text)
