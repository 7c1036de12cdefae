"""The figure for stochastic gradient descent."""

import numpy as np

from cs229nb import features, linear
from cs229nb._arguments import Array
from cs229nb.datasets import Dataset
from cs229nb.figures import marks
from cs229nb.figures.landscape import MINIMUM, Landscape, remembered
from cs229nb.figures.style import FIT, RIVAL, TRUTH, key, log_axis, name, panels
from cs229nb.figures.suitable import usable
from cs229nb.figures.words import count, number
from cs229nb.live import Explorer, log_slider, slider
from cs229nb.optimise import Status

STEPS = 200
LATE = 50  # the steps over which the caption averages


def stochastic_descent(data: Dataset) -> Explorer:
    """What is gained, and what is lost, by reading only a few examples for each step?"""
    data, note = usable(data, most=100)
    land, m = Landscape(data, *map(float, features.mean_and_spread(data.x))), len(data)
    figure, (plane, history) = panels(1, 2, height=4.1)
    land.contours(plane, (1.1, 1.1))
    name(plane, "θ₀, for standardised x", "θ₁, for standardised x")
    key(plane, {"stochastic": {"color": FIT}, "batch": {"color": RIVAL}, "minimum": MINIMUM})
    floor = land.size**2 / 1e6
    log_axis(history.xaxis, 0.8, 1.5 * STEPS * m)
    log_axis(history.yaxis, floor, 10 * land.size**2)
    name(history, "examples read", "J above its minimum")
    for ax in (plane, history):
        ax.set_box_aspect(1)
    start = land.best - np.array([0.95, 0.85]) * land.size

    @remembered
    def batch_path(last: int, alpha: float) -> Array:
        return linear.gradient_descent(land.X, land.y, alpha, last, start).thetas

    def show(thetas: Array, size: int, color: str, beads: float, width: float) -> bool:
        excess = land.excess(thetas).clip(floor / 10)
        read = np.maximum(size * np.arange(len(thetas)), 0.8)
        if len(thetas) > 1:  # nothing moves until the first batch has been read
            read, excess = np.insert(read, 1, size), np.insert(excess, 1, excess[0])
        marks.line(history, read, excess, color, linewidth=width)
        marks.spot(history, read[-1], excess[-1], color, 9)
        return land.trail(plane, thetas, color, beads, linewidth=width)

    def above(thetas: Array) -> str:
        excess = float(land.excess(thetas).mean())
        return number(excess, 2) if excess > floor else f"under {number(floor, 1)}"

    def draw(alpha: float, batch_size: int, decay: float) -> str:
        size = min(batch_size, m)
        path = linear.stochastic_descent(land.X, land.y, alpha, STEPS, start, size, decay)
        read, rival = path.steps * size, ""
        marks.spot(plane, land.best[0], land.best[1], TRUTH, 12, "P")  # above the tangle
        if size < m:
            batch = batch_path(read // m, alpha)
            show(batch, m, RIVAL, 5, 2)
            rival = (
                f" Allowed as much reading, batch descent takes {count(len(batch) - 1, 'step')} "
                f"and ends {above(batch[-1])} above it."
            )
        off = show(path.thetas, size, FIT, 0, 1.1)
        caption = f"After {count(path.steps, 'step')} and {count(read, 'example')} read, "
        if path.status == Status.CONVERGED:
            return f"{caption}J is at its minimum.{rival}{note}"
        late = path.thetas[1:][-LATE:]
        return (
            f"{caption}{'θ is off the map and ' * off}J is {above(late)} above its minimum "
            f"(averaged over the last {count(len(late), 'step')}).{rival}{note}"
        )

    return Explorer(
        figure,
        draw,
        alpha=log_slider(0.01, 1, start=0.1, label="learning rate α"),
        batch_size=slider(1, m, step=1, label="batch size"),
        decay=slider(0, 0.5, step=0.01, label="decay"),
    )
