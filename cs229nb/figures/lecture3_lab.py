"""The learner's own LWR curve and Newton fit, beside the package's."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from cs229nb import attempts, logistic, lwr
from cs229nb._types import Array
from cs229nb.datasets import Dataset
from cs229nb.figures import marks, style
from cs229nb.figures.shared.classifying import design
from cs229nb.figures.style import FIT
from cs229nb.figures.suitable import bandwidths, usable
from cs229nb.figures.words import LEAVES, number, off_panel, only_if
from cs229nb.live import Explorer, steps

CURVE_POINTS = 360
STEPS = 8


def your_curve(data: Dataset, local_curve: Callable[..., Any] | None = None) -> Explorer:
    """Does the learner's curve lie on the package's, at every bandwidth?"""
    data, note = usable(data, most=400)
    x, y = data.x, data.y
    figure, (ax,) = style.panels()
    marks.examples(ax, data)
    style.key(ax, {"the package's curve": {"color": FIT}} | marks.your_key(local_curve))
    grid = np.linspace(x.min(), x.max(), CURVE_POINTS)
    curve = functools.lru_cache(64)(lambda tau: lwr.predict(x, y, grid, tau))

    def draw(tau: float) -> str:
        leaves = marks.trace(ax, grid, curve(tau), FIT)

        def draw_yours(function: Callable[..., Any]) -> str:
            yours = attempts.run(function, x, y, grid, tau, like=curve(tau))
            marks.trace(ax, grid, yours, **marks.YOURS)
            gap = float(np.abs(yours - curve(tau)).max())
            if gap < 1e-4 * np.ptp(y):
                return "Your curve lies on the package's."
            return f"Your curve is up to {number(gap, 2)} away from the package's."

        low, high = (number(end, span=np.ptp(y)) for end in (curve(tau).min(), curve(tau).max()))
        caption = f"With τ = {number(tau)}, the predictions run from {low} to {high}."
        return caption + only_if(leaves, LEAVES) + marks.yours(local_curve, draw_yours) + note

    return Explorer(figure, draw, tau=bandwidths(x))


def _draw_boundary(ax: Axes, data: Dataset, theta: Array, **look: Any) -> None:
    """The line θᵀx = 0, for a θ fitted on standardised x. With no slopes there is none."""
    if not (length := np.hypot(*theta[1:])):
        return
    normal = theta[1:] / length
    nearest, along = -theta[0] / length * normal, np.array([-normal[1], normal[0]])
    reach = 3 * np.sqrt(len(data))  # No example is over √m standard deviations from the mean.
    ends = nearest + np.outer([-reach, reach], along)
    marks.line(ax, *(data.x.mean(axis=0) + data.x.std(axis=0) * ends).T, **look)


def your_newton_fit(data: Dataset, newton_fit: Callable[..., Any] | None = None) -> Explorer:
    """Do Newton's steps end at the learner's fit? It is given standardised columns."""
    data, note = usable(data, features=2, classes=True, most=1000)
    X, y = design(data), data.y
    thetas = logistic.fit(X, y).thetas
    heights = logistic.log_likelihoods(X, y, thetas)

    figure, (plane, climb) = style.panels(1, 2, width_ratios=[3, 2])
    classes = marks.by_class(plane, data.x[:, 0], data.x[:, 1], data, alpha=0.7)
    plane.set(xlim=style.limits(data.x[:, 0]), ylim=style.limits(data.x[:, 1]))
    style.name(plane, *data.x_labels)
    climb.set(xlim=(-0.4, STEPS + 0.4), ylim=style.limits(heights, margin=0.1))
    style.name(climb, "step", "log-likelihood ℓ")
    style.key(
        figure, classes | {"the package's steps": {"color": FIT}} | marks.your_key(newton_fit)
    )

    @functools.cache
    def fitted(function: Callable[..., Any]) -> Array | attempts.AttemptError:
        """The learner's θ, or why there is none. No control changes it, so one call will do."""
        try:
            return attempts.run(function, X, y, like=thetas[-1])
        except attempts.AttemptError as error:
            return error

    def draw_yours(function: Callable[..., Any]) -> str:
        if isinstance(theta := fitted(function), attempts.AttemptError):
            raise theta
        height = logistic.log_likelihood(X, y, theta)
        _draw_boundary(plane, data, theta, **marks.YOURS)
        off = marks.trace(climb, climb.get_xlim(), [height, height], **marks.YOURS)
        short = heights[-1] - height
        verdict = "the maximum" if short < 1e-3 else f"{number(short, 2)} below the maximum"
        return f"Your fit has ℓ = {number(height, 4)}{off_panel(off)}: {verdict}."

    def draw(step: int) -> str:
        taken = np.arange(step + 1).clip(max=len(thetas) - 1)
        for earlier in thetas[taken[:-1]]:
            _draw_boundary(plane, data, earlier, color=FIT, linewidth=1, alpha=0.35)
        _draw_boundary(plane, data, thetas[taken[-1]], color=FIT)
        marks.line(climb, np.arange(step + 1), heights[taken], FIT, marker="o", markersize=5)
        caption = f"At step {step}, ℓ = {number(heights[taken[-1]], 4)}."
        caption += only_if(step == 0, " With θ = 0, h is 0.5 everywhere, so there is no boundary.")
        return caption + marks.yours(newton_fit, draw_yours) + note

    return Explorer(figure, draw, step=steps(STEPS, start=3))
