"""Showing a deck's figures and tables, which have to fit the room that a slide leaves them."""

from typing import Any

import pandas as pd
import plotly.graph_objects as go
import plotly.io as pio
from IPython import get_ipython
from IPython.display import display
from markupsafe import Markup

from vsm_lessons.explorers.view import Panel, View


def prepare() -> None:
    """From now on figures are made for a slide, and each figure or table is shown in a view."""
    pio.templates.default = "vsm+slide"
    if (shell := get_ipython()) is None:
        return
    formatter = shell.display_formatter.ipython_display_formatter
    formatter.for_type(go.Figure, _show)
    formatter.for_type(pd.DataFrame, _show_table)
    formatter.for_type(pd.Series, lambda column: _show_table(column.to_frame(column.name or "")))
    formatter.for_type_by_name("pandas.io.formats.style", "Styler", _show_table)


def _show_table(table: Any) -> None:
    _show(Markup('<div class="vsm-result">{}</div>').format(Markup(table._repr_html_())))


def _show(panel: Panel) -> None:
    view = View()
    view.show([panel])
    display(view)
