"""Finding room for the names of a figure's points, so that none covers another."""

import html
from collections.abc import Sequence
from unicodedata import east_asian_width

import numpy as np
import plotly.graph_objects as go

from vsm_lessons.plots.theme import GREY, height_on_slide, labels

# Every length is in pixels. A box is a row of four: its centre, and half its width and height.
_LINE = 14  # the height of a name
_GAP = 6  # from a point to a name beside it, as plotly draws them
_TICKS = 16  # of a figure's height, what its axis takes beyond the margins
_PADDING = 22  # between the outermost points and the axes
_LETTERS = dict.fromkeys("fijlrt .,:;'-()", 5) | dict.fromkeys("mwMW", 12.5)  # the others take 8
_SIDES = {
    "top center": (0, 1),
    "bottom center": (0, -1),
    "middle right": (1, 0),
    "middle left": (-1, 0),
    "top right": (1, 1),
    "top left": (-1, 1),
    "bottom right": (1, -1),
    "bottom left": (-1, -1),
}
_TURNS = np.exp(2j * np.pi * np.arange(24) / 24)
_FAR = np.outer(np.arange(14, 130, 10), _TURNS).ravel()  # where a line to a name may end
_FAR = np.column_stack([_FAR.real, _FAR.imag])
# The cost of a place is its distance from the point, and these for whatever is in the way.
_ON_A_STROKE, _CROSSING, _ON_A_POINT, _ON_A_NAME = 80, 60, 1_000, 10_000


def place_names(
    chart: go.Figure, width: int = 340, order: Sequence[object] = (), always: int | None = None
) -> go.Figure:
    """Move the names in a finished figure of points and lines clear of each other and of points.

    A name is the `text` of a trace whose mode has "text". Those in `order` choose first. The first
    `always` names (by default all) are always shown, if need be at the end of a thin line. A later
    one that finds no room beside its point shows only on hovering.

    `width` is the least room between the axes, in pixels: about 340 for half a row, and 760 for a
    whole one. Call this last, once the figure has its height. It sets any range that is not set.
    """
    spots = [np.column_stack([trace.x, trace.y]).astype(float) for trace in chart.data]
    low, scale, size = _fix_ranges(chart, np.vstack(spots), width)
    pixels = [(each - low) * scale for each in spots]
    page = _Page(chart, pixels, size)

    named = {at: trace for at, trace in enumerate(chart.data) if "text" in (trace.mode or "")}
    texts = {at: [*map(str, trace.text)] for at, trace in named.items()}
    sides = {at: [""] * len(names) for at, names in texts.items()}
    rank = {name: turn for turn, name in enumerate(labels(order))}
    queue = [(at, row) for at in texts for row, name in enumerate(texts[at]) if name.strip()]
    queue.sort(key=lambda point: rank.get(texts[point[0]][point[1]], len(rank)))
    far = []
    for turn, (at, row) in enumerate(queue):
        name = texts[at][row]
        place = page.place(pixels[at][row], name, always is None or turn < always)
        if isinstance(place, str):
            sides[at][row] = place
        else:
            far.append(_on_a_line(name, spots[at][row], place))
    for at, trace in named.items():
        hover = (trace.hovertemplate or "").replace("%{text}", "%{hovertext}")
        trace.update(written(texts[at], sides[at]), hovertext=texts[at], hovertemplate=hover)
    chart.layout.annotations += tuple(far)
    return chart


def written(names: Sequence[str], places: Sequence[str] | np.ndarray) -> dict[str, list[str]]:
    """The part of a trace that writes each name in its place, if it has one."""
    # A space, as plotly never draws a name again for a point whose name has once been empty.
    return {
        "text": [name if place else " " for name, place in zip(names, places, strict=True)],
        "textposition": [str(place) or "top center" for place in places],
    }


def half_size(name: str) -> np.ndarray:
    """Half the width and height that a name takes, in a wide typeface."""
    letters = html.unescape(name)
    widths = (_LETTERS.get(each, 13 if east_asian_width(each) == "W" else 8) for each in letters)
    return np.array([sum(widths) + 4, _LINE]) / 2


class _Page:
    """What is in the way: the markers, the strokes, and the names placed so far."""

    def __init__(self, chart: go.Figure, pixels: list[np.ndarray], size: np.ndarray) -> None:
        self.size = size
        self.points, self.strokes, self.names = np.empty((3, 0, 4))
        for trace, spots in zip(chart.data, pixels, strict=True):
            mode = trace.mode or "lines"
            if "markers" in mode:
                across = 6 if trace.marker.size is None else trace.marker.size
                radii = np.broadcast_to(across, len(spots)) / 2
                boxes = np.column_stack([spots, radii, radii])
                self.points = np.vstack([self.points, boxes[radii > 0]])
            if "lines" in mode:
                self.strokes = np.vstack([self.strokes, *map(_dotted, spots, spots[1:])])

    def place(self, point: np.ndarray, name: str, must: bool) -> str | np.ndarray:
        """The best side for a name, or the step from its point to its centre, or "" for no room."""
        half, sides = half_size(name), np.array(list(_SIDES.values()))
        steps = sides * (half + _GAP)
        # A name at a corner stands further from its own point, and could be taken for another's.
        costs = self._costs(point + steps, half) + 4 * sides.all(axis=1)
        if must and costs.min() >= _ON_A_STROKE:
            further = _FAR * (1 + 1 / (abs(_FAR) / half).max(axis=1, keepdims=True))
            lines = point + _FAR[:, None] * np.linspace(0.2, 1, 8)[:, None]
            crossed = _covered(lines.reshape(-1, 2), np.zeros(2), self.names).reshape(len(_FAR), -1)
            extra = np.hypot(*_FAR.T) + _CROSSING * crossed.any(axis=1)
            steps = np.vstack([steps, further])
            costs = np.append(costs, self._costs(point + further, half) + extra)
        best = costs.argmin()
        if not must and costs[best] >= _ON_A_STROKE:
            return ""
        self.names = np.vstack([self.names, [*(point + steps[best]), *half]])
        if best < len(sides):
            return list(_SIDES)[best]
        self.strokes = np.vstack([self.strokes, _dotted(point, point + steps[best])])
        return steps[best]

    def _costs(self, centres: np.ndarray, half: np.ndarray) -> np.ndarray:
        outside = (abs(centres - self.size / 2) + half > self.size / 2).any(axis=1)
        return (
            _ON_A_NAME * (_covered(centres, half, self.names) | outside)
            + _ON_A_POINT * _covered(centres, half, self.points)
            + _ON_A_STROKE * _covered(centres, half - 1, self.strokes)
        )


def _covered(centres: np.ndarray, half: np.ndarray, boxes: np.ndarray) -> np.ndarray:
    """For a box at each of the centres, whether it overlaps any of the `boxes`."""
    across = abs(centres[:, :1] - boxes[:, 0]) < half[0] + boxes[:, 2]
    return (across & (abs(centres[:, 1:] - boxes[:, 1]) < half[1] + boxes[:, 3])).any(axis=1)


def _dotted(start: np.ndarray, end: np.ndarray) -> np.ndarray:
    """A stroke as a row of small boxes. One that ends in NaN is a gap in a line, and has none."""
    count = min(int(np.ceil(np.nan_to_num(np.hypot(*(end - start))) / 8)), 200)
    return np.column_stack([np.linspace(start, end, count), np.ones((count, 2))])


def _fix_ranges(chart: go.Figure, spots: np.ndarray, width: int) -> tuple[np.ndarray, ...]:
    """Settle the axes. Returns their lower ends, the pixels to a unit, and their lengths."""
    axes = chart.layout.xaxis, chart.layout.yaxis
    height = min(chart.layout.height, height_on_slide(chart) or np.inf)
    margin = chart.layout.template.layout.margin
    room = np.array([width, height - margin.t - margin.b - _TICKS])
    is_set = np.array([axis.range is not None for axis in axes])
    ends = np.column_stack([np.nanmin(spots, axis=0), np.nanmax(spots, axis=0)])
    ends[is_set] = np.reshape([axis.range for axis in axes if axis.range is not None], (-1, 2))
    spans = np.ptp(ends, axis=1)
    scale = (room - 2 * _PADDING * ~is_set) / np.where(spans > 0, spans, spans.max() or 1)
    if axes[1].scaleanchor:
        scale[:] = scale.min()
    size = np.where(is_set, spans * scale, room)
    low = ends.mean(axis=1) - size / scale / 2
    for axis, start, length in zip(axes, low, size / scale, strict=True):
        axis.range = (start, start + length)
    return low, scale, size


def _on_a_line(name: str, spot: np.ndarray, step: np.ndarray) -> dict[str, object]:
    line = {"arrowcolor": GREY, "arrowwidth": 0.8, "arrowhead": 0, "standoff": 4, "borderpad": 0}
    return {"text": name, "x": spot[0], "y": spot[1], "ax": step[0], "ay": -step[1], **line}
