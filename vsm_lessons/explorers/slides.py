"""Showing a deck's figures, which have to fit the room that a slide leaves them."""

import pandas as pd
import plotly.graph_objects as go
import plotly.io as pio
from IPython import get_ipython
from IPython.display import display

from vsm_lessons.explorers.view import View


def prepare() -> None:
    """From now on a figure is made for a slide and drawn in a view, and a series is a table."""
    pio.templates.default = "vsm+slide"
    if shell := get_ipython():
        show_as = shell.display_formatter.ipython_display_formatter.for_type
        show_as(go.Figure, _show)
        show_as(pd.Series, lambda column: display(column.to_frame(column.name or "")))


def _show(chart: go.Figure) -> None:
    view = View()
    view.show([chart])
    display(view)
