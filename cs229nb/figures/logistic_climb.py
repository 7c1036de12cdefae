"""Figures of the climb to the maximum of ℓ, by gradient ascent and by Newton's method."""

import functools
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon

from cs229nb import logistic, newton
from cs229nb._arguments import Array
from cs229nb._errors import PlainError
from cs229nb.datasets import Dataset
from cs229nb.figures import classifying, marks
from cs229nb.figures.classifying import NO_MAXIMUM, SUMMIT, class_name, design
from cs229nb.figures.style import (
    BEST,
    DATA,
    ERROR,
    FAINT,
    FIT,
    RIVAL,
    TRUTH,
    key,
    limits,
    log_axis,
    name,
    panels,
)
from cs229nb.figures.suitable import usable
from cs229nb.figures.words import count, number
from cs229nb.live import Explorer, dragged, log_slider, steps
from cs229nb.optimise import Status

ASCENT_STEPS = 60
POOR_START = (0.0, -1.0, 1.0)
RACE_STEPS = 60
FINISH = 6  # correct digits
NEWTON_STEPS = 7
START: dict[str, Any] = {"color": DATA, "marker": "s", "linestyle": "none"}


def _tenths(value: float) -> str:
    return number(value, 2, span=1)


def _positive_part(corners: Array, z: Array) -> tuple[Array, Array]:
    """The part of a rectangle where z ≥ 0, given z at its corners, and the ends of z = 0."""
    outline, ends = [], []
    for here, there in ((0, 1), (1, 2), (2, 3), (3, 0)):
        if z[here] >= 0:
            outline.append(corners[here])
        if (z[here] >= 0) != (z[there] >= 0):
            share = z[here] / (z[here] - z[there])
            ends.append(corners[here] + share * (corners[there] - corners[here]))
            outline.append(ends[-1])
    return np.reshape(outline, (-1, 2)), np.reshape(ends, (-1, 2))


def gradient_ascent(data: Dataset) -> Explorer:
    """How does the decision boundary find its place, and how does α change the climb?"""
    data, note = usable(data, features=2, classes=True, most=600)
    X, y = design(data), data.y
    figure, (plane, climb) = panels(1, 2, height=4.3, width_ratios=[5, 4])
    classes = marks.by_class(plane, data.x[:, 0], data.x[:, 1], data, alpha=0.8)
    (left, right), (bottom, top) = (limits(column, margin=0.04) for column in data.x.T)
    plane.set(xlim=(left, right), ylim=(bottom, top))
    name(plane, *data.x_labels)
    thin: dict[str, Any] = {"color": FIT, "linewidth": 1, "linestyle": "--"}
    key(plane, {**classes, "h = 0.5": {"color": FIT}, "h = 0.1 and 0.9": thin}, columns=2)
    corners = np.array([[left, bottom], [right, bottom], [right, top], [left, top]])
    C = design(data, corners)

    floor = 1.1 * min(logistic.log_likelihood(X, y, np.array(POOR_START)), -0.7 * len(y))
    climb.set(xlim=limits([0, ASCENT_STEPS], margin=0.03), ylim=(floor, 0))
    name(climb, "step", "log-likelihood ℓ")
    best, limit, ceiling = logistic.fit(X, y), np.inf, f". {NO_MAXIMUM}"
    if best.status != Status.SEPARABLE:
        highest = logistic.log_likelihood(X, y, best.theta)
        limit, ceiling = logistic.stability_limit(X, best.theta), f" (best {_tenths(highest)})."
        marks.line(climb, climb.get_xlim(), [highest, highest], **BEST)
        key(climb, {"the maximum": BEST})
    path = classifying.ascent_paths(X, y)

    @functools.lru_cache(128)
    def heights(alpha: float, last: int) -> Array:
        return logistic.log_likelihoods(X, y, path(alpha, last, POOR_START))

    def draw(alpha: float, step: int) -> str:
        last = max(step, ASCENT_STEPS)
        theta, ell = path(alpha, last, POOR_START)[step], heights(alpha, last)
        positive, boundary = _positive_part(corners, C @ theta)
        if len(positive):
            plane.add_artist(Polygon(positive, facecolor=ERROR, alpha=0.08, linewidth=0))
        marks.line(plane, boundary[:, 0], boundary[:, 1], FIT)
        for level in (-np.log(9), np.log(9)):
            ends = _positive_part(corners, C @ theta - level)[1]
            marks.line(plane, ends[:, 0], ends[:, 1], **thin)
        marks.line(climb, np.arange(last + 1), ell, FIT, linewidth=1, alpha=0.35)
        marks.line(climb, np.arange(step + 1), ell[: step + 1], FIT)
        off = marks.spot(climb, step, ell[step], FIT)
        wrong = int(((X @ theta >= 0) != y).sum())
        caption = (
            f"After {count(step, 'step')} with α = {number(alpha)}, "
            f"ℓ = {_tenths(ell[step])}{', off the panel' * off}{ceiling} The model says "
            f"“{class_name(data, 1)}” on the shaded side, and gets {wrong} of the {len(y)} "
            "training examples wrong."
        )
        if not len(boundary):
            caption += " The boundary is outside the panel."
        if alpha > limit:
            caption += f" Above α = {number(limit)}, ascent cannot settle."
        return caption + note

    alpha = log_slider(0.1, 100, 1, label="learning rate α")
    pointer = {climb: lambda drag, _: {"step": drag.x}}
    return Explorer(figure, draw, pointer, alpha=alpha, step=steps(ASCENT_STEPS))


def _runner(hill: Axes, score: Axes, thetas: Array, digits: Array, step: int, color: str) -> bool:
    """One method's path and score up to `step`. Is it off the contours by then?"""
    trail = {"linewidth": 1.6, "marker": "o", "markersize": 4.5, "markeredgewidth": 0}
    step = min(step, len(thetas) - 1)
    marks.line(hill, thetas[: step + 1, 0], thetas[: step + 1, 1], color, **trail)
    marks.line(score, np.arange(step + 1), digits[: step + 1], color, **trail)
    marks.spot(score, step, digits[step], color)
    return marks.spot(hill, thetas[step, 0], thetas[step, 1], color, 9)


def the_race(data: Dataset) -> Explorer:
    """Which reaches the maximum in fewer steps: gradient ascent or Newton's method?"""
    data, note = usable(data, classes=True, most=600)
    X, y = design(data), data.y
    best = logistic.fit(X, y)
    if best.status == Status.SEPARABLE:
        raise PlainError(
            f"“{data.x_label}” separates the two classes perfectly, so ℓ has no maximum to race "
            "to. Choose another column, or more rows."
        )
    figure, (hill, score) = panels(1, 2, height=4.1)
    reach = max(2, 0.75 * abs(best.theta).max())
    across, up = np.add.outer(best.theta * 0.65, [-reach, reach])
    classifying.contours(hill, X, y, across, up)
    classifying.mark_summit(hill, best.theta)
    key(hill, {"contours of ℓ": {"color": FAINT}, "best": SUMMIT, "start": START})
    score.set(xlim=limits([0, RACE_STEPS], margin=0.03), ylim=(-0.4, 12.5), yticks=range(0, 13, 3))
    name(score, "step", "correct digits of θ")
    key(score, {"Newton": {"color": RIVAL}, "gradient ascent": {"color": FIT}})
    marks.label(score, RACE_STEPS, FINISH + 0.5, "finish", TRUTH, ha="right")
    marks.line(score, score.get_xlim(), [FINISH, FINISH], **BEST)
    limit, ascent = logistic.stability_limit(X, best.theta), classifying.ascent_paths(X, y)
    newtons = functools.lru_cache(16)(lambda start: logistic.fit(X, y, start=np.array(start)))
    size = max(float(np.linalg.norm(best.theta)), 1)

    def draw(alpha: float, step: int, start: list[float]) -> str:
        runners = {
            "Gradient ascent": (ascent(alpha, max(step, RACE_STEPS), tuple(start)), FIT),
            "Newton": (newtons(tuple(start)).thetas, RIVAL),
        }
        said = []
        for who, (thetas, color) in runners.items():
            errors = np.linalg.norm(thetas - best.theta, axis=1) / size
            digits = newton.correct_digits(errors, 0).clip(max=12)
            there = np.flatnonzero(digits >= FINISH)
            if len(there):
                thetas = thetas[: there[0] + 1]
            off = _runner(hill, score, thetas, digits, step, color)
            if len(there) and there[0] <= step:
                said.append(f"{who} passed {FINISH} correct digits at step {there[0]}.")
            else:
                has = digits[min(step, len(thetas) - 1)]
                said.append(f"{who} has {has:.1f} correct digits{', off the panel' * off}.")
        marks.dots(hill, start[0], start[1], size=11, zorder=5, **START)
        unstable = f" Above α = {number(limit)}, ascent cannot settle." * (alpha > limit)
        return f"Step {step}, α = {number(alpha)}. {said[1]} {said[0]}{unstable}{note}"

    pointer = {
        hill: lambda drag, _: {"start": [drag.x, drag.y]},
        score: lambda drag, _: {"step": drag.x},
    }
    start = dragged([round(float(across[1] - 0.4 * reach), 1), 0.0])
    alpha = log_slider(0.3, 30, 3, label="learning rate α")
    return Explorer(figure, draw, pointer, alpha=alpha, step=steps(RACE_STEPS), start=start)


def the_race_in_arithmetic() -> Explorer:
    """As n grows, when do Newton's few steps cost more than gradient ascent's many?"""
    figure, (ax,) = panels(height=3.9)
    m, columns = 100_000, np.geomspace(2, 10_000, 200)
    log_axis(ax.xaxis, columns[0], columns[-1])
    log_axis(ax.yaxis, 2e6, 3e14)
    name(ax, "columns n", "multiplications in all")
    entries = {f"Newton, {NEWTON_STEPS} steps": {"color": RIVAL}, "gradient ascent": {"color": FIT}}
    key(ax, entries | {"equal work": BEST})

    def draw(n: int, ascent_steps: int) -> str:
        def totals(n: Array) -> tuple[Array, Array]:
            gradient = 2 * m * n
            return NEWTON_STEPS * (gradient + m * n**2 + n**3 / 3), ascent_steps * gradient

        here = totals(np.array(float(n)))
        for curve, total, color in zip(totals(columns), here, (RIVAL, FIT), strict=True):
            marks.line(ax, columns, curve, color)
            marks.spot(ax, n, float(total), color)
        # The totals are equal where n²/3 + mn = 2m (ascent_steps / NEWTON_STEPS − 1).
        even = np.roots([1 / 3, m, -2 * m * (ascent_steps / NEWTON_STEPS - 1)]).real.max()
        verdict = "Ascent does less at every n here."
        if even > columns[-1]:
            verdict = "Newton does less at every n here."
        elif even >= columns[0]:
            marks.upright(ax, even, **BEST)
            verdict = f"Newton does less up to n = {int(even):,}."
        return (
            f"With m = {m:,} and n = {n:,}, Newton's {NEWTON_STEPS} steps take "
            f"{number(float(here[0] / here[1]), 2)} times as many multiplications as ascent's "
            f"{ascent_steps:,}. {verdict}"
        )

    return Explorer(
        figure,
        draw,
        {ax: lambda drag, _: {"n": drag.x}},
        n=log_slider(2, 10_000, 10, whole=True, label="columns n"),
        ascent_steps=log_slider(10, 10_000, 100, whole=True, label="ascent's steps"),
    )
