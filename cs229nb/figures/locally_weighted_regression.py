"""Figures for locally weighted regression."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from cs229nb import attempts, lwr, validation
from cs229nb._types import Array
from cs229nb.datasets import Dataset
from cs229nb.figures import marks, style
from cs229nb.figures.style import BEST, ERROR, FIT, INK, PAPER, RIVAL, WEIGHT
from cs229nb.figures.suitable import bandwidths, slider_across, usable
from cs229nb.figures.words import LEAVES, number, off_panel, only_if
from cs229nb.live import Explorer

CURVE_POINTS = 280


def _whole_curve(data: Dataset) -> tuple[Array, Callable[[float], Array]]:
    """Queries across the data, and the predictions there for a given τ."""
    grid = np.linspace(data.x.min(), data.x.max(), CURVE_POINTS)
    return grid, functools.lru_cache(64)(lambda tau: lwr.predict(data.x, data.y, grid, tau))


def _who_counts(w: Array) -> str:
    m, near, counted = len(w), int((w > 0.5).sum()), int((w > 0.01).sum())
    if not counted:
        return "No example weighs even 0.01, so the line rests on the nearest few, however far."
    if counted < 4:
        return f"The line rests on very few examples: {counted} of {m} with a weight over 0.01."
    return f"The weight is over 0.5 for {near:,} of {m:,} examples, and over 0.01 for {counted:,}."


def _draw_bell(ax: Axes, x0: float, tau: float) -> Array:
    """The bell, with τ measured off where there is room. Returns the x that outline it."""
    left, right = ax.get_xlim()
    across = np.r_[left, np.linspace(max(x0 - 4 * tau, left), min(x0 + 4 * tau, right), 61), right]
    across = np.sort(across.clip(left, right))
    height = lwr.weights(across, x0, tau)
    marks.shade(ax, across, 0, height, WEIGHT, 0.15)
    marks.line(ax, across, height, WEIGHT)

    side, level = (1 if x0 < left + 0.7 * (right - left) else -1), np.exp(-0.5)
    end = x0 + side * tau
    if left < (beyond := end + side * 0.013 * (right - left)) < right:
        marks.line(ax, [x0, end], [level, level], INK, linewidth=1.3, solid_capstyle="butt")
        marks.label(ax, beyond, level + 0.13, "τ", ha="center")
    return across


def local_fit(data: Dataset, weights: Callable[..., Any] | None = None) -> Explorer:
    """Which examples shape the prediction at x0? `weights` is the learner's own bell."""
    data, note = usable(data, most=1000)
    x, y = data.x, data.y
    figure, (fit, bell) = style.panels(2, height=4.7, sharex=True, height_ratios=[3, 1])
    smallest = 0.75 * marks.dot_size(len(x))
    marks.examples(fit, data, size=smallest)
    style.name(fit, y=data.y_label)
    style.name(bell, data.x_label, "weight")
    bell.set(ylim=(0, 1.15), yticks=[0, 0.5, 1])
    entries = {
        "examples, sized by weight": style.symbol(WEIGHT),
        "the line fitted at x₀": {"color": RIVAL},
        "the prediction at every x": {"color": FIT},
    }
    style.key(fit, entries)
    if weights:
        style.key(bell, {"the bell": {"color": WEIGHT}, "yours": marks.YOURS})
    grid, curve = _whole_curve(data)

    def draw(tau: float, x0: float) -> str:
        w = lwr.weights(x, x0, tau)
        h, slope = map(float, lwr.local_lines(x, y, np.array(x0), tau))
        seen = w > 0.01
        areas = smallest**2 * (1.4 + 7.5 * w[seen])
        fit.scatter(x[seen], y[seen], areas, WEIGHT, edgecolors=PAPER, linewidths=0.5)
        leaves = marks.trace(fit, grid, curve(tau), FIT)
        reach = np.array([-1, 1]) * max(2.5 * tau, np.ptp(x) / 25)
        marks.line(fit, x0 + reach, h + slope * reach, RIVAL, zorder=4)
        off = marks.spot(fit, x0, h, RIVAL)

        marks.segments(bell, x[seen], 0, x[seen], w[seen], WEIGHT, linewidth=0.8)
        across = _draw_bell(bell, x0, tau)
        for ax in (fit, bell):
            marks.upright(ax, x0)

        def draw_yours(function: Callable[..., Any]) -> str:
            wide = np.union1d(across, grid[::3])
            right_bell = lwr.weights(wide, x0, tau)
            your_bell = attempts.run(function, wide, x0, tau, like=right_bell)
            marks.trace(bell, wide, your_bell, **marks.YOURS)
            gap = float(np.abs(your_bell - right_bell).max())
            if gap < 1e-6:
                return "Your weights lie on the bell."
            return f"Your weights are up to {number(gap, 2)} off the bell."

        where, what = number(x0, 4, span=np.ptp(x)), number(h, span=np.ptp(y))
        caption = f"With τ = {number(tau)}, h({where}) = {what}{off_panel(off)}. "
        caption += _who_counts(w) + only_if(leaves, LEAVES)
        return caption + marks.yours(weights, draw_yours) + note

    pointer = dict.fromkeys([fit, bell], lambda drag, _: {"x0": drag.x})
    return Explorer(figure, draw, pointer, tau=bandwidths(x), x0=slider_across(x, label="query x₀"))


def choosing_tau(data: Dataset) -> Explorer:
    """Which bandwidth predicts best on examples that it has not seen?"""
    data, note = usable(data, rows=4, most=400)
    x, y = data.x, data.y
    figure, (fit, error) = style.panels(1, 2)
    marks.examples(fit, data)
    style.key(fit, {"the prediction at every x": {"color": FIT}})
    grid, curve = _whole_curve(data)

    @functools.lru_cache(256)
    def errors(tau: float) -> tuple[float, float]:
        seen, unseen = lwr.predict(x, y, x, tau), lwr.leave_one_out(x, y, tau)
        return validation.mean_squared_error(y, seen), validation.mean_squared_error(y, unseen)

    control = bandwidths(x)
    taus = np.array(control.values)
    training, left_out = np.array([errors(tau) for tau in control.values]).T
    best = int(left_out.argmin())
    style.log_axis(error.xaxis, taus[0] / 1.1, taus[-1] * 1.1)
    error.set_ylim(0, max(1.15 * training.max(), 2.2 * left_out[best], 1e-6 * y.var()))
    style.name(error, "bandwidth τ", "mean squared error")
    style.key(
        error, {"training": {"color": FIT}, "leave-one-out": {"color": ERROR}, "best": BEST}, 2
    )
    marks.line(error, taus, training, FIT)
    marks.line(error, taus, left_out, ERROR)
    marks.exits(error, taus, left_out, ERROR)
    marks.upright(error, taus[best], **BEST)

    def draw(tau: float) -> str:
        seen, unseen = errors(tau)
        leaves = marks.trace(fit, grid, curve(tau), FIT)
        off = marks.both_errors(error, tau, seen, unseen)
        said = functools.partial(number, digits=4, span=error.get_ylim()[1])
        return (
            f"With τ = {number(tau)}, the training error is {said(seen)} and the leave-one-out "
            f"error is {said(unseen)}{off_panel(off)}. Leave-one-out is lowest, "
            f"{said(left_out[best])}, at τ = {number(taus[best])}.{only_if(leaves, LEAVES)}{note}"
        )

    return Explorer(figure, draw, {error: lambda drag, _: {"tau": drag.x}}, tau=control)
