"""Parts that the figures of logistic regression and of Newton's method share."""

import functools
from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes

from cs229nb import features, logistic, optimise
from cs229nb._types import Array, PlainError
from cs229nb.datasets import Dataset
from cs229nb.figures import marks, style
from cs229nb.figures.shared.landscape import MINIMUM
from cs229nb.figures.style import CONTOUR, TRUTH
from cs229nb.figures.words import number

SUMMIT = MINIMUM  # the best θ has one mark throughout the course


def design(data: Dataset, x: Array | None = None) -> Array:
    """The design matrix of x (by default, the data's own), standardised as the data is."""
    return features.add_intercept(features.standardise(data.x if x is None else x, data.x))


def summit(data: Dataset) -> Array:
    """The best θ on the standardised x. Data that has none is refused in a sentence."""
    best = logistic.fit(design(data), data.y)
    if best.status == optimise.Status.SEPARABLE:
        raise PlainError(
            f"“{data.x_label}” separates the two classes perfectly, so ℓ has no maximum to climb "
            "to. Choose another column, or more rows."
        )
    return best.theta


def contours(ax: Axes, X: Array, y: Array, across: Array, up: Array) -> None:
    """Contours of ℓ between the two values of θ₀ in `across` and the two of θ₁ in `up`."""
    grid = np.meshgrid(*(np.linspace(low, high, 56) for low, high in (across, up)))
    heights = np.array([logistic.log_likelihoods(X, y, row) for row in np.stack(grid, axis=-1)])
    depth = np.sqrt(heights.max() - heights)  # so that the rings round a summit are evenly spaced
    levels = np.linspace(0, depth.max(), 15)[1:-1]
    ax.contour(*grid, depth, levels, colors=CONTOUR, linewidths=1, zorder=0)
    ax.set(xlim=across, ylim=up)
    style.name(ax, "θ₀", "θ₁")


def mark_summit(ax: Axes, theta: Array) -> None:
    """A cross at the best θ, large enough to show behind a dot that has reached it."""
    marks.dots(ax, theta[0], theta[1], TRUTH, 15, marker=SUMMIT["marker"], zorder=2)


def tenths(height: float) -> str:
    """A value of ℓ, to one decimal place."""
    return number(height, 2, span=1)


def unsettled(alpha: float, limit: float, ends_on_top: bool) -> str:
    """What a caption adds when α is over the stability limit, which the path may not yet show."""
    if alpha <= limit:
        return ""
    over = f" α is over the stability limit of {number(limit)}, so ascent"
    if ends_on_top:
        return f"{over} will be thrown off the top, but only after the steps drawn here."
    return f"{over} cannot settle."


def ascent_paths(X: Array, y: Array) -> Callable[[float, int, tuple[float, ...]], Array]:
    """A cached function of (α, steps, start): the θ at every step, resting once it has arrived."""

    @functools.lru_cache(128)
    def path(alpha: float, steps: int, start: tuple[float, ...]) -> Array:
        thetas = optimise.follow(logistic.ascent(X, y, np.array(start), alpha), steps).thetas
        return thetas[np.arange(steps + 1).clip(max=len(thetas) - 1)]

    return path
