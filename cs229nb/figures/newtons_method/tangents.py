"""The figure of Newton's method on one variable."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes

from cs229nb import attempts, newton
from cs229nb._types import Array, PlainError
from cs229nb.figures import marks, style
from cs229nb.figures.newtons_method.four_curves import (
    ARRIVED,
    CURVES,
    Curve,
    outlook,
    path_from,
    so_far,
)
from cs229nb.figures.style import DATA, FAINT, FIT, INK, PAPER, RIVAL, TRUTH
from cs229nb.figures.words import number, off_panel
from cs229nb.live import Explorer, choice, slider, steps

LEFT, RIGHT = -0.45, 5.6
GRID = np.linspace(LEFT, RIGHT, 243)
LAST = 15
BADGE_WIDTH = 0.29  # in θ
# For `marks.segments`: a dot on the far end of each stroke.
TIPPED: dict[str, Any] = {"marker": "o", "markersize": 5, "markevery": (1, 3)}


class _View(NamedTuple):
    """A window on the plane of θ and f, stretched to fill a panel."""

    ax: Axes
    across: tuple[float, float]
    up: tuple[float, float]
    panel: tuple[float, float] = (0, 1)  # the panel's own x limits; its y limits are 0 and 1

    def place(self, theta: Any, height: Any) -> tuple[Any, Any]:
        """Where points fall on the panel, whose own limits stay as they are."""
        (left, right), (low, high), (first, last) = self.across, self.up, self.panel
        x = first + (last - first) * (theta - left) / (right - left)
        return x, (height - low) / (high - low)

    def scene(self, curve: Curve, grid: Array) -> None:
        """The curve, the line f = 0, and the root if it is in sight."""
        marks.line(self.ax, self.panel, [self.place(0, 0)[1]] * 2, DATA, linewidth=0.9)
        marks.line(self.ax, *self.place(grid, curve.f(grid)), DATA, linewidth=2.6)
        if self.across[0] <= curve.root <= self.across[1]:
            marks.dots(self.ax, *self.place(curve.root, 0), TRUTH, 12, zorder=4)

    def slides(self, curve: Curve, froms: Array, tos: Array, color: str, **look: Any) -> None:
        """A straight stroke from the curve at each θ of `froms` to zero at its θ of `tos`."""
        near, far = froms.clip(*self.across), tos.clip(*self.across)
        seen, slopes = near != far, curve.f(froms) / (froms - tos)
        ends = [self.place(at[seen], (slopes * (at - tos))[seen]) for at in (near, far)]
        marks.segments(self.ax, *ends[0], *ends[1], color, **look)

    def risers(self, curve: Curve, thetas: Array, color: str, **look: Any) -> None:
        """An upright from zero to the curve at each θ."""
        ends = *self.place(thetas, 0), *self.place(thetas, curve.f(thetas))
        marks.segments(self.ax, *ends, color, **look)

    def tangent(self, curve: Curve, theta: float, ahead: float | None) -> bool:
        """The tangent at θ, its triangle, and where it lands. Is θ off the panel?"""
        height, edges = curve.f(theta), np.array(self.across)
        along = height + curve.df(theta) * (edges - theta)
        marks.line(self.ax, *self.place(edges, along), RIVAL, linewidth=1.9, zorder=3)
        if ahead is not None:
            base = np.clip([theta, ahead], *self.across)
            x, side = self.place(base, height * (base - ahead) / (theta - ahead))
            marks.shade(self.ax, x, self.place(0, 0)[1], side, RIVAL, 0.13)
            self.risers(curve, np.array([theta]), FIT, linewidth=1.6)
            marks.spot(self.ax, *self.place(ahead, 0), RIVAL, 8)
        return marks.spot(self.ax, *self.place(theta, height), FIT, 9)


def _close_up(ax: Axes, curve: Curve, theta: float, ahead: float | None) -> None:
    """The step at whatever zoom keeps its triangle the same size, so that only the bend changes."""
    if ahead is None:
        reach = max(1.3 * abs(theta - curve.root), 1e-12)
        across = curve.root - reach, curve.root + reach
        tallest = 1.2 * np.nanmax(abs(curve.f(np.array([*across, theta]))))
        up = -tallest, tallest
    else:
        across = tuple(sorted(theta + (ahead - theta) * np.array([-0.4, 2.25])))
        up = tuple(sorted(curve.f(theta) * np.array([-0.55, 1.35])))
    view = _View(ax, across, up)
    view.scene(curve, np.linspace(*across, num=90))
    view.tangent(curve, theta, ahead)
    zoom = (RIGHT - LEFT) / (across[1] - across[0])
    words = f"zoomed {'in' if zoom >= 1 else 'out'} {number(max(zoom, 1 / zoom), 2)} times"
    marks.label(ax, 0, 1.04, words, transform=ax.transAxes, va="bottom")


def _badges(ax: Axes, thetas: Array) -> None:
    """Number the steps along the θ axis. Where they would overlap, the latest is shown."""
    shown: dict[int, float] = {}
    for k, theta in reversed(list(enumerate(thetas))):
        clear = all(abs(theta - other) > BADGE_WIDTH for other in shown.values())
        if clear and LEFT < theta < RIGHT:
            shown[k] = theta
    marks.dots(ax, list(shown.values()), [0] * len(shown), FIT, 17, zorder=7, clip_on=False)
    for k, theta in shown.items():
        marks.label(ax, theta, -0.002, str(k), PAPER, ha="center", size=10, weight="bold", zorder=8)


def _said(theta: float, digits: float = 0) -> str:
    """θ with enough figures to show where the correct ones end."""
    return number(theta, min(int(digits) + 3, ARRIVED))


def _your_path(function: Callable[..., Any], view: _View, curve: Curve, right: Array) -> str:
    """Draw the learner's steps from the same start as the `right` ones, and compare the two."""
    if len(right) == 1:
        return "There is no step for your function to take."
    thetas = [float(right[0])]
    while len(thetas) < len(right) and 0 < abs(curve.df(thetas[-1])) < 1e100:
        thetas.append(float(attempts.run(function, curve.f, curve.df, thetas[-1], like=0.0)))
    path, look = np.array(thetas), marks.YOURS
    view.slides(curve, path[:-1], path[1:], **look)
    view.risers(curve, path[1:-1], **look)
    off = marks.spot(view.ax, *view.place(path[-1], 0), INK, 7, "D")
    if len(path) == len(right) and np.allclose(path, right, rtol=1e-6, atol=1e-9):
        return "Your steps follow the tangents."
    where = f"{_said(path[-1])}{off_panel(off)}"
    return f"Your steps leave the tangents: step {len(path) - 1} takes you to {where}."


def tangent_steps(newton_step: Callable[..., Any] | None = None) -> Explorer:
    """Where do the tangents lead, and how fast? `newton_step` is the learner's own."""
    figure, (main, lens, score) = style.mosaic("ab;ac", height=4.7, width_ratios=[2, 1])
    main.set(xlim=(LEFT, RIGHT), ylim=(0, 1), yticks=[])
    style.name(main, "θ, with the steps numbered", "f(θ)")
    main.yaxis.labelpad = 24  # room for the heights, which change with the function
    main.tick_params(axis="x", pad=9)
    style.key(main, marks.your_key(newton_step) | {"root": style.symbol(TRUTH, markersize=9)})
    main.get_legend().set(loc="lower right", bbox_to_anchor=(1, 1))  # type: ignore[union-attr]
    lens.set(xlim=(0, 1), ylim=(0, 1), xticks=[], yticks=[])
    lens.spines[:].set(visible=True, color=FAINT)
    score.set(
        xlim=(-0.8, LAST + 0.8), ylim=(-0.7, 18.5), xticks=range(0, 16, 5), yticks=range(0, 16, 5)
    )
    style.name(score, "step", "correct digits")

    @np.errstate(all="ignore")  # θ^2.5 has no value below 0, and a diverging θ is huge
    def draw(function: str, start: float, step: int) -> str:
        if function not in CURVES:
            raise PlainError(f"The function must be one of {list(CURVES)}, not {function!r}.")
        curve, path = CURVES[function], path_from(function, start)
        planned = so_far(path, step + 1)
        thetas = planned[: step + 1]
        theta, ahead = thetas[-1], planned[-1] if len(planned) > len(thetas) else None

        view = _View(main, (LEFT, RIGHT), curve.heights, (LEFT, RIGHT))
        view.scene(curve, GRID)
        marks.label(main, 0, 1.017, curve.formula, transform=main.transAxes, va="bottom", size=12)
        for height in (0, curve.tick):
            marks.label(main, LEFT - 0.07, view.place(0, height)[1], str(height), DATA, ha="right")
        if len(thetas) > 1:
            view.slides(curve, thetas[:-1], thetas[1:], RIVAL, linewidth=1.1, alpha=0.65)
            view.risers(curve, thetas[:-1], FIT, linewidth=1, linestyle=":", **TIPPED)
        off = view.tangent(curve, theta, ahead)
        _badges(main, thetas)
        _close_up(lens, curve, theta, ahead)

        digits = newton.correct_digits(planned, curve.root).clip(max=ARRIVED)
        now = len(thetas) - 1
        bars = np.arange(now + 1)
        marks.segments(score, bars, 0, bars, digits[bars], FIT, linewidth=1.6, **TIPPED)
        clear = digits[bars][-3:].max() + 0.9  # of the stems beside it
        marks.label(
            score, max(now, 0.7), clear, f"{digits[now]:.1f}", FIT, ha="center", va="bottom"
        )

        caption = f"Step {now}: θ = {_said(theta, digits[now])}{off_panel(off)}"
        caption += f", with {digits[now]:.1f} correct digits."
        if ahead is not None:
            lands_off = not (off or LEFT <= ahead <= RIGHT)
            caption += f" Its tangent leads to {_said(ahead, digits[-1])}{off_panel(lands_off)}."
        if step or ahead is None:  # before the first step, the ending is the learner's to guess
            caption += f" {outlook(path, now)}"
        return caption + marks.yours(newton_step, lambda own: _your_path(own, view, curve, planned))

    return Explorer(
        figure,
        draw,
        {main: lambda drag, _: {"start": drag.x}, score: lambda drag, _: {"step": drag.x}},
        function=choice(CURVES),
        start=slider(0, 5, 4.5, step=0.05),
        step=steps(LAST),
    )
