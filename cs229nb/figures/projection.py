"""A cloud of points in three dimensions, and its shadow on the screen."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from cs229nb import features, unsupervised
from cs229nb._arguments import Array
from cs229nb.datasets import Dataset
from cs229nb.figures import marks
from cs229nb.figures.style import CLASSES, INK, RIVAL, TRUTH, WEIGHT, key, name, panels
from cs229nb.figures.suitable import usable
from cs229nb.figures.words import number, shorten
from cs229nb.live import Drag, Explorer, slider

SPOKES: tuple[dict[str, Any], ...] = (
    {"color": WEIGHT, "linewidth": 2},
    {"color": RIVAL, "linewidth": 2, "linestyle": (0, (3, 1.2))},
    {"color": INK, "linewidth": 2, "linestyle": (0, (1, 1.2))},
)
SIZES = (0.75, 1.05, 1.4)  # of the far, middle and near examples
STAR: dict[str, Any] = {"marker": "*", "markersize": 14, "markeredgewidth": 0, "linestyle": "none"}
RING: dict[str, Any] = {"marker": "o", "fillstyle": "none", "markeredgewidth": 2}


def _directions(turn: ArrayLike, tilt: ArrayLike) -> Array:
    """Three unit vectors at right angles: across the screen, up it, and toward the viewer."""
    a, b = np.radians(np.broadcast_arrays(turn, tilt))
    across = [np.cos(a), 0 * a, np.sin(a)]
    up = [-np.sin(b) * np.sin(a), np.cos(b), np.sin(b) * np.cos(a)]
    toward = [-np.cos(b) * np.sin(a), -np.sin(b), np.cos(b) * np.cos(a)]
    return np.array([across, up, toward])


def _wrapped(turn: float) -> float:
    return (turn + 180) % 360 - 180


def turn_the_view(data: Dataset, standardise: bool = True) -> Explorer:
    """From which side does a flat picture of three features keep the most variance?"""
    data, note = usable(data, features=3, classes=None, most=600)
    z = features.standardise(data.x) if standardise else data.x - data.x.mean(axis=0)
    components = unsupervised.pca(z)

    def kept(toward: Array) -> Array:
        """The share of the variance that does not lie along the line of sight."""
        return 1 - (np.moveaxis(toward, 0, -1) @ components.axes.T) ** 2 @ components.share

    figure, (view, chart) = panels(1, 2, height=4.9)
    radius = 1.03 * float(np.linalg.norm(z, axis=1).max())
    view.set(xlim=(-radius, radius), ylim=(-radius, radius), box_aspect=1, anchor="SW")
    name(view, *[f"{way}{' (standard deviations)' * standardise}" for way in ("across", "up")])
    classes = data.classes if len(data.classes or ()) <= len(CLASSES) else None
    labels = data.y if classes else np.zeros(len(data))
    entries: dict[str, Any] = {
        words: {"color": color, "marker": marker, "linestyle": "none"}
        for words, (color, marker) in zip(classes or (), CLASSES, strict=False)
    }
    # Trailing spaces keep apart two labels that are alike once shortened.
    spokes = {shorten(words, 17) + " " * j: SPOKES[j] for j, words in enumerate(data.x_labels)}
    abreast = entries and max(map(len, spokes)) + max(map(len, entries)) <= 32
    key(view, spokes | entries, 2 if abreast else 1)

    turns, tilts = np.meshgrid(np.linspace(-180, 180, 91), np.linspace(-90, 90, 46))
    levels = np.linspace(0, 1, 11)
    shares = kept(_directions(turns, tilts)[2]).clip(0, 1)
    tints = [(TRUTH, 0.5 * level**3) for level in levels[1:]]
    chart.contourf(turns, tilts, shares, levels, colors=tints)
    chart.set(xticks=range(-180, 181, 90), yticks=range(-90, 91, 45), box_aspect=1, anchor="SW")
    chart.tick_params(pad=7)  # room for the ring, when it is on an edge
    name(chart, "turn (degrees)", "tilt (degrees)")
    x, y, depth = components.axes[2]  # The best view looks along the thinnest direction,
    turn, tilt = np.degrees([np.arctan2(-x, depth), -np.arctan2(y, np.hypot(x, depth))])
    best = [turn, _wrapped(turn + 180)], [tilt, -tilt]  # from either end.
    marks.dots(chart, *best, TRUTH, clip_on=False, **STAR)
    greener = {"color": tints[-2], "linewidth": 9, "solid_capstyle": "butt"}
    here = {"color": INK, "markersize": 10, "linestyle": "none", **RING}
    marked = {"this view": here, "the best view": {"color": TRUTH, **STAR}}
    key(chart, {"greener keeps more variance": greener} | marked, 1)
    size = marks.dot_size(len(data))

    def draw(turn: float, tilt: float) -> str:
        directions = _directions(turn, tilt)
        across, up, near = directions @ z.T
        layer = np.digitize(near, [-radius / 6, radius / 6])
        for depth, scale in enumerate(SIZES):
            for k, (color, marker) in enumerate(CLASSES):
                if (rows := (layer == depth) & (labels == k)).any():
                    width = size * scale * (1.2 if marker == "^" else 1)
                    look: dict[str, Any] = {"marker": marker, "zorder": 3 + depth}
                    marks.dots(view, across[rows], up[rows], color, width, **look)
        for (x, y), look in zip(0.95 * radius * directions[:2].T, SPOKES, strict=True):
            marks.line(view, [0, x], [0, y], zorder=3.5, **look)
        marks.dots(chart, turn, tilt, INK, 16, clip_on=False, **RING)
        return (
            f"Turned {number(turn)}° and tilted {number(tilt)}°, the picture keeps "
            f"{kept(directions[2]):.1%} of the variance. The best view keeps "
            f"{components.share[:2].sum():.1%}.{note}"
        )

    def spin(drag: Drag, values: dict[str, Any]) -> dict[str, float]:
        right, upward = 90 * np.subtract([drag.x, drag.y], drag.pressed) / radius
        return {"turn": _wrapped(values["turn"] + right), "tilt": values["tilt"] + upward}

    return Explorer(
        figure,
        draw,
        {view: spin, chart: lambda drag, _: {"turn": drag.x, "tilt": drag.y}},
        turn=slider(-180, 180, 0, step=2, label="turn (°)"),
        tilt=slider(-90, 90, 0, step=2, label="tilt (°)"),
    )
