"""The offer of a pretrained model: one press, and a progress bar. Until then nothing is sent."""

from functools import partial
from threading import Event

import ipywidgets as widgets

from vsm_lessons.datasets import encoders
from vsm_lessons.explorers.background import BackgroundExplorer
from vsm_lessons.explorers.view import Panels, note


class Offer(BackgroundExplorer):
    """Offers those of the named models that are not here yet, or not whole."""

    def __init__(self, names: tuple[str, ...]) -> None:
        self.names, self.busy, self.fetched = names, False, False
        self.bar = widgets.FloatProgress(max=1, description="Downloading")
        label = f"Download {_megabytes(self._missing())} MB"
        buttons = {label: self._press} if self._missing() else {}
        super().__init__("The pretrained model" + "s" * (len(names) > 1), self._draw, buttons)
        self.children: tuple[widgets.Widget, ...] = (*self.children, self.bar)
        self.add_class("vsm-offer")  # so that what presses every button can leave this one alone

    def _missing(self) -> list[str]:
        return [name for name in self.names if not encoders.available(name)]

    def _press(self) -> None:
        self.busy = True
        self.queue(self._download)

    def _download(self, _: Event) -> None:
        try:
            missing, done = self._missing(), 0.0
            for name in missing:
                part = _megabytes([name]) / _megabytes(missing)
                encoders.fetch(name, partial(self._advance, done, part))
                done += part
            self.fetched = True
        finally:
            self.busy = False
            self._show_controls()  # after an error, nothing is drawn but the error

    def _advance(self, done: float, part: float, share: float) -> None:
        self.bar.value = round(done + part * share, 2)

    def _show_controls(self) -> None:
        self.bar.layout.display = None if self.busy else "none"
        for button in self.buttons.values():
            button.disabled = self.busy
            button.layout.display = None if self._missing() else "none"

    def _draw(self) -> Panels:
        self._show_controls()
        if missing := self._missing():
            coming = f"{_titles(missing)} from huggingface.co, into {encoders.folder()}"
            if self.busy:
                return [note(f"Downloading {coming}. You can read on meanwhile.")]
            partly = [name for name in missing if encoders.describe(name).path.exists()]
            damage = f"The copy of {_titles(partly)} is cut off or altered. " if partly else ""
            return [
                note(
                    f"{damage}One press downloads {coming}. None of your text is sent. Without "
                    "it, the lesson still runs to its end, on recorded outputs."
                )
            ]
        again = " Run the cells below again to use it." if self.fetched else ""
        return [note(f"Ready on this machine: {_titles(list(self.names))}.{again}")]


def offer(*names: str) -> Offer:
    """A button that downloads these models; by default, the course's encoder."""
    return Offer(names or ("minilm",))


def _megabytes(names: list[str]) -> int:
    return sum(encoders.describe(name).megabytes or 1 for name in names)


def _titles(names: list[str]) -> str:
    return " and ".join(encoders.describe(name).repository.partition("/")[2] for name in names)
