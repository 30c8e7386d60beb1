"""What each of our widgets brings to the page: its style, its scripts and a line to the kernel.

A host such as Colab shows each output in a frame of its own, so no output counts on another.
"""

from pathlib import Path
from typing import Any

import ipywidgets as widgets
import traitlets
from anywidget import AnyWidget


def asset(name: str) -> str:
    return (Path(__file__).parent / name).read_text(encoding="utf-8")


STYLE = asset("style.css")
ACCESS = asset("access.js")
COMMON = ACCESS + asset("keyboard.js") + asset("line.js")


class Scripted(AnyWidget):
    """A widget with a script of ours, which follows `COMMON` in its `_esm`.

    Whatever changes, and every message, goes by way of the plain widget `line`: anywidget drops
    all messages to a model if the page was busy for its first two seconds, as under Run All.
    """

    _css = STYLE
    line: Any = traitlets.Instance(widgets.Widget, allow_none=True).tag(
        sync=True, **widgets.widget_serialization
    )


class Styling(Scripted):
    """Shows nothing. It brings our style and keys to an output that has only plain widgets."""

    _esm = COMMON + "export default { render() {} };"
