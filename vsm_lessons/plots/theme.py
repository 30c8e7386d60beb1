"""One look for every figure: safe for colour-blind readers, on a light page or a dark one."""

import html
from collections.abc import Iterable
from typing import Any

import plotly.graph_objects as go
import plotly.io as pio

# From Okabe and Ito's palette. Lines and points also differ in shape, for those who see no colour.
COLOURS = ["#0072B2", "#E69F00", "#009E73", "#CC79A7", "#D55E00", "#56B4E9", "#8C8C8C"]
SYMBOLS = ["circle", "square", "diamond", "triangle-up", "x", "star", "cross"]
GREY = "#7A7A7A"  # legible on white and on black; in a view the page's text colour replaces it
FAINT = "rgba(128,128,128,0.2)"

_TOOLBAR = {
    "showSendToCloud": False,  # learners plot private text
    "displaylogo": False,
    "responsive": False,  # the page resizes figures; with this on, a change of theme hides them
    "modeBarButtonsToRemove": ["select2d", "lasso2d", "autoScale2d"],
}
CONFIG = _TOOLBAR | {"typesetMath": False}  # plotly 5's renderers would warn of this option

_AXIS = {
    "gridcolor": FAINT,
    "zerolinecolor": GREY,
    "automargin": True,
    "title": {"standoff": 8, "font": {"size": 13}},
    "ticklabelstandoff": 3,
}
pio.templates["vsm"] = go.layout.Template(
    layout={
        "colorway": COLOURS,
        "font": {"color": GREY, "size": 13, "family": "system-ui, sans-serif"},
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
        "margin": {"l": 50, "r": 20, "t": 44, "b": 44},
        "title": {"x": 0.01, "xanchor": "left", "font": {"size": 15}},
        "modebar": {"bgcolor": "rgba(0,0,0,0)", "color": GREY, "activecolor": COLOURS[0]},
        "xaxis": _AXIS,
        "yaxis": _AXIS,
    }
)
# Added to it in a deck. A slide has about this height for a figure, and one typeface.
pio.templates["slide"] = go.layout.Template(
    layout={
        "height": 360,
        "font": {"family": "Arial, 'Liberation Sans', Helvetica, sans-serif"},
        "margin": {"t": 28},
    },
    data={"heatmap": [{"textfont": {"size": 13}}]},  # or plotly shrinks the numbers to their cells
)
# Learners' own figures get the theme too, and lose the upload button, with any renderer.
pio.templates.default = "vsm"
for _name in pio.renderers:
    if hasattr(pio.renderers[_name], "config"):
        pio.renderers[_name].config = _TOOLBAR


def height_on_slide(chart: go.Figure) -> int | None:
    """The height that a figure can count on if it was made in a deck, and else None."""
    return chart.layout.template.layout.height


def label(text: object) -> str:
    """Text that plotly will show as it is, and not read as tags or as maths.

    >>> label("<b>$x$")
    '&lt;b&gt;&#36;x&#36;'
    """
    return html.escape(str(text), quote=False).replace("$", "&#36;")


def labels(texts: Iterable[object]) -> list[str]:
    return [label(text) for text in texts]


def figure(traces: list[Any], x: str, y: str, title: str = "", height: int = 380) -> go.Figure:
    """A figure whose axes are named, as every figure's must be."""
    layout = {
        "title": {"text": label(title)},
        "xaxis": {"title": {"text": label(x)}},
        "yaxis": {"title": {"text": label(y)}},
        "height": height,
        "showlegend": len(traces) > 1,
    }
    return go.Figure(traces, layout)
