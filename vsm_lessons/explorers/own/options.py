"""The controls that say how a corpus is to be read."""

from collections.abc import Callable
from typing import Any

import ipywidgets as widgets

from vsm_lessons.errors import OptionError
from vsm_lessons.explorers import controls
from vsm_lessons.explorers.own.memory import Choice
from vsm_lessons.files.corpora.layout import METHODS
from vsm_lessons.languages import LANGUAGES

ENCODINGS = {
    "UTF-8": "",
    "cp1252 (Windows, western)": "cp1252",
    "utf-16 (“Unicode”)": "utf-16",
    "cp1250 (central European)": "cp1250",
    "cp1251 (Cyrillic)": "cp1251",
    "cp1253 (Greek)": "cp1253",
    "cp1254 (Turkish)": "cp1254",
    "cp1255 (Hebrew)": "cp1255",
    "cp1256 (Arabic)": "cp1256",
    "cp874 (Thai)": "cp874",
    "cp932 (Japanese)": "cp932",
    "cp949 (Korean)": "cp949",
    "gbk (Chinese)": "gbk",
    "cp950 (Chinese, traditional)": "cp950",
}
MOST_COLUMNS = 500
_AUTOMATIC = {"automatic": ""}


class Options:
    """A control for each option of a `Choice`. `changed` is called when the learner sets one."""

    def __init__(self, changed: Callable[[], object]) -> None:
        self.columns: list[str] = []
        self._showing = False
        languages = _AUTOMATIC | {name: code for code, name in LANGUAGES.items()}
        self.controls: dict[str, Any] = {
            "column": controls.choice("Column", _AUTOMATIC),
            "encoding": controls.choice("Encoding", ENCODINGS),
            "split": controls.choice("Split", {"automatic": "auto"} | {m: m for m in METHODS}),
            "language": controls.choice("Language", languages),
            "stop_words": controls.text("More stop words", "", width="22em"),
            "where": controls.text("Only where", "", width="22em"),
        }
        self.controls["stop_words"].placeholder = "type them, then Enter"
        self.controls["where"].placeholder = "year >= 1900, then Enter"
        for control in self.controls.values():
            if isinstance(control, widgets.Text):
                on_enter(control, changed)
            else:
                control.observe(lambda _: self._showing or changed(), "value")

    def values(self) -> dict[str, str]:
        return {name: control.value for name, control in self.controls.items()}

    def show(self, choice: Choice, columns: list[str], is_data_set: bool) -> None:
        self._showing = True
        self.columns = list(filter(None, dict.fromkeys([*columns[:MOST_COLUMNS], choice.column])))
        self.controls["column"].options = [
            *_AUTOMATIC.items(),
            *((c[:30], c) for c in self.columns),
        ]
        for name, control in self.controls.items():
            self._offer(name, getattr(choice, name))
            control.value = getattr(choice, name)
            control.disabled = is_data_set and name in ("column", "encoding", "split")
        self._showing = False

    def point_to(self, error: OptionError) -> str:
        """Offer the choices that the reader suggests, and say which control has them."""
        self._showing = True
        if error.option == "column":
            self.columns = list(dict.fromkeys([*self.columns, *error.choices[:MOST_COLUMNS]]))
        for value in error.choices[:MOST_COLUMNS]:
            self._offer(error.option, value)
        self._showing = False
        return f"Set “{self.controls[error.option].description}” above."

    def _offer(self, name: str, value: str) -> None:
        control = self.controls[name]
        if isinstance(control, widgets.Dropdown) and value not in dict(control.options).values():
            chosen = control.value
            control.options = [*control.options, (value[:30], value)]
            control.value = chosen


def on_enter(box: widgets.Text, action: Callable[[], object]) -> None:
    box.on_msg(lambda _, message, __: message.get("event") == "submit" and action())
