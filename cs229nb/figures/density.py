"""A figure for density estimation."""

from typing import Any

import numpy as np

from cs229nb import unsupervised
from cs229nb.datasets import Dataset
from cs229nb.figures import marks
from cs229nb.figures.style import DATA, FIT, WEIGHT, key, limits, name, panels
from cs229nb.figures.suitable import bandwidths, usable
from cs229nb.figures.words import count, number
from cs229nb.live import Explorer, log_slider

MOST_BELLS = 40  # With more examples, one bell is too low to see.
BELL = np.linspace(-3.5, 3.5, 29)  # where a bell is drawn, in bandwidths from its example


def sum_of_bells(data: Dataset) -> Explorer:
    """Which values of x are common? The estimate uses the first m examples of a fixed shuffle."""
    data, note = usable(data, classes=None, most=1000)
    x = np.random.default_rng(0).permutation(data.x)
    left, right = limits(x, margin=0.2)
    control = bandwidths(x)
    top = 1.9 * unsupervised.kernel_density(x, x[:200], control.start).max()
    figure, (ax,) = panels(height=3.9)
    ax.set(xlim=(left, right), ylim=(-0.095 * top, top))
    ax.spines["left"].set_bounds(0, top)
    name(ax, data.x_label, "probability density")
    entries: dict[str, Any] = {
        "examples": {"color": DATA, "marker": "|", "markersize": 10, "linestyle": "none"},
        "a bell of area 1/m on each": {"color": WEIGHT, "linewidth": 1.4},
        "their sum, p(x)": {"color": FIT},
    }
    key(ax, entries)
    unit_bell = unsupervised.kernel_density(np.zeros(1), BELL, 1)

    def draw(tau: float, m: int) -> str:
        seen = x[:m]
        grid = np.linspace(left, right, int(np.clip(4 * (right - left) / tau, 240, 720)))
        p = unsupervised.kernel_density(seen, grid, tau)
        values, ties = np.unique(seen, return_counts=True)
        rug = top * (0.07 * ties / max(ties.max(), 2) - 0.085)  # Ties make a taller tick.
        marks.segments(ax, values, -0.095 * top, values, rug, DATA)
        marks.shade(ax, grid, 0, p.clip(max=top), FIT, 0.1)
        marks.line(ax, grid, p, FIT, zorder=3)
        if len(seen) <= MOST_BELLS:
            across, height = np.broadcast_arrays(
                seen[:, None] + tau * BELL, unit_bell / tau / len(seen)
            )
            marks.curves(ax, across, height, WEIGHT, linewidth=1.4, zorder=4)
        caption = f"With τ = {number(tau)}, the estimate from {count(len(seen), 'example')} has "
        if tau < grid[1] - grid[0]:
            caption += "spikes too thin to draw faithfully."
        else:
            peaks = ((p[1:-1] > p[:-2]) & (p[1:-1] >= p[2:])).sum()
            caption += f"{count(peaks, 'peak')}."
        caption += " It leaves the panel at the arrowheads." * marks.exits(ax, grid, p, FIT)
        caption += " The bells are too many to show one by one." * (len(seen) > MOST_BELLS)
        return caption + note

    examples = log_slider(1, len(x), len(x), whole=True, label="examples m")
    return Explorer(figure, draw, tau=control, m=examples)
