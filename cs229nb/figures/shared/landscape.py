"""The map of J over (θ₀, θ₁), and the line that a point on that map stands for."""

import math
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon
from numpy.typing import ArrayLike

from cs229nb import features, linear
from cs229nb._types import Array
from cs229nb.datasets import Dataset
from cs229nb.figures import marks, style
from cs229nb.figures.style import CONTOUR, FIT, TRUTH
from cs229nb.figures.suitable import snap
from cs229nb.figures.words import number

MINIMUM = style.symbol(TRUTH, "P", markersize=8)
START: dict[str, Any] = {"markerfacecolor": "none", "markeredgewidth": 1.5}
TURN = np.linspace(0, 2 * np.pi, 161)


def round_unit(x: Array) -> float:
    """The smallest of ..., 100, 200, 500, 1000, ... that is at least the spread of x."""
    spread = float(features.mean_and_spread(x)[1])
    return next(unit for unit in _round_numbers(spread, 10 * spread))


def near_origin(x: Array) -> float:
    """Where to measure x from: 0, unless the data is so far from it that J is a thin crack."""
    mean, spread = map(float, features.mean_and_spread(x))
    return 0.0 if abs(mean) < 3.5 * spread else snap(mean - 1.5 * spread, 50 * spread)


def _round_numbers(low: float, high: float) -> list[float]:
    powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    return [
        v for power in powers for digit in "125" if low <= (v := float(f"{digit}e{power}")) <= high
    ]


class Landscape:
    """J for the lines θ₀ + θ₁u, where the feature is u = (x − origin) / unit."""

    def __init__(self, data: Dataset, origin: float = 0.0, unit: float = 1.0) -> None:
        self.data, self.origin, self.unit = data, origin, unit
        u = (data.x - origin) / unit
        self.X, self.y = features.add_intercept(u), data.y
        self.mean, self.spread = map(float, features.mean_and_spread(u))
        self.best = linear.normal_equation(self.X, self.y)
        self.lowest = linear.cost(self.X, self.y, self.best)
        self.size = float(features.mean_and_spread(self.y)[1])
        # The values of J that get a contour.
        self.levels = _round_numbers(max(1.1 * self.lowest, self.size**2 / 100), 30 * self.size**2)

    def excess(self, thetas: ArrayLike) -> Array:
        """J − min J at each θ: half the mean squared gap between its line and the best one."""
        lift, tilt = (np.asarray(thetas) - self.best).clip(-1e100, 1e100).T
        return ((lift + tilt * self.mean) ** 2 + (tilt * self.spread) ** 2) / 2

    def ring(self, excess: float, turn: Array = TURN) -> Array:
        """The contour on which J − min J = excess, as a row of θ₀ and a row of θ₁."""
        radius = math.sqrt(2 * excess)
        tilt = radius * np.sin(turn) / self.spread
        return self.best[:, None] + [radius * np.cos(turn) - tilt * self.mean, tilt]

    def contours(self, ax: Axes, reach: ArrayLike, *, equal: bool = False) -> None:
        """The backdrop: the map within `reach` of the minimum, shaded more deeply toward it."""
        across, up = self.best[:, None] + np.outer(np.multiply(reach, self.size), [-1, 1])
        ax.set(xlim=across, ylim=up, aspect="equal" if equal else "auto")
        for level in reversed(self.levels):
            outline = self.ring(level - self.lowest).T
            marks.place(
                ax, Polygon(outline, fc=self.grey(level), ec=CONTOUR, linewidth=1, zorder=0)
            )
        marks.dots(ax, self.best[0], self.best[1], TRUTH, 9, marker=MINIMUM["marker"])

    def grey(self, level: float) -> str:
        """The shade just inside this contour."""
        return str(1 - 0.12 * (1 - self.levels.index(level) / len(self.levels)) ** 2)

    def name_axes(self, ax: Axes) -> None:
        """Say what θ₀ and θ₁ mean in the units of the data."""
        origin = number(self.origin, 3, span=np.ptp(self.data.x))
        per = "unit" if self.unit == 1 else f"{number(self.unit)} units"
        style.name(ax, f"θ₀: height at x = {origin}", f"θ₁: rise per {per} of x")

    def line(self, ax: Axes, theta: Array, color: str = FIT, **look: Any) -> bool:
        """The line that θ stands for, on a panel of the data. Does it miss the panel altogether?"""
        x = np.linspace(*ax.get_xlim(), 3)
        h = theta[0] + theta[1] * (x - self.origin) / self.unit
        marks.line(ax, x, h, color, **{"zorder": 4, **look})
        bottom, top = ax.get_ylim()
        return bool(h.min() > top or h.max() < bottom) and marks.exits(ax, x, h, color)

    def trail(
        self, ax: Axes, thetas: Array, color: str = FIT, beads: float = 4, **look: Any
    ) -> bool:
        """A path over the map, with a bead at each step. Has its end left the map?"""
        x, y = thetas.T
        (left, right), (bottom, top) = ax.get_xlim(), ax.get_ylim()
        on_map = (left <= x) & (x <= right) & (bottom <= y) & (y <= top)
        # Leaps from one side of the map to the other would paint over it, so they are left out.
        drawn = np.convolve(on_map, [1, 1, 1])[1:-1] > 0
        marks.line(
            ax, np.where(drawn, x, np.nan), y, color, **{"linewidth": 1.3, "zorder": 4, **look}
        )
        if beads:
            marks.dots(ax, x, y, color, beads, zorder=4)
        return marks.spot(ax, x[-1], y[-1], color)

    def said(self, theta: Array) -> str:
        """θ for a caption, to the digits that matter beside the data."""
        spans = self.size, self.size / max(self.spread, abs(self.mean) / 4)
        words = [
            number(value, 3) if abs(value - best) > 100 * span else number(value, 3, span=span)
            for value, best, span in zip(theta, self.best, spans, strict=True)
        ]
        between = "; " if "," in "".join(words) else ", "
        return f"({between.join(words)})"

    def cost_said(self, cost: float) -> str:
        """A value of J for a caption. What is only rounding error becomes 0."""
        return (
            number(cost, 3)
            if abs(cost) > 100 * self.size**2
            else number(cost, 5, span=self.size**2)
        )
