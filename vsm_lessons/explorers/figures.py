"""Showing a cell's own figures. No renderer of plotly's works on every host with no network."""

import json
from typing import Any

import pandas as pd
import plotly.io as pio
from IPython import get_ipython
from IPython.display import display
from plotly.io.base_renderers import MimetypeRenderer

from vsm_lessons.explorers.view import View
from vsm_lessons.plots.theme import CONFIG


class InView(MimetypeRenderer):
    """Draws a figure as an explorer does. The output also has plotly's own form, to be saved."""

    def __init__(self) -> None:
        self.config: dict[str, Any] = {}  # `figure.show(config=...)` sets it

    def to_mimebundle(self, fig_dict: dict[str, Any]) -> dict[str, Any]:
        view = View(config=CONFIG | self.config)
        chart = pio.to_json(fig_dict, validate=False)
        view.draw([[{"figure": chart}]])
        widget = {"version_major": 2, "version_minor": 0, "model_id": view.model_id}
        return {
            "application/vnd.jupyter.widget-view+json": widget,
            "application/vnd.plotly.v1+json": json.loads(chart) | {"config": view.config},
            "text/plain": "A figure (run this cell to draw it)",
        }


def show_in_views() -> None:
    pio.renderers["vsm"] = InView()
    pio.renderers.default = "vsm"


def fit_slides() -> None:
    """From now on a figure is made for a slide, and a series is shown as a table."""
    pio.templates.default = "vsm+slide"
    if shell := get_ipython():
        show_as = shell.display_formatter.ipython_display_formatter.for_type
        show_as(pd.Series, lambda column: display(column.to_frame(column.name or "")))
