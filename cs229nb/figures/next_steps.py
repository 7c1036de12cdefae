"""The penalty that scikit-learn's logistic regression has unless it is told otherwise."""

import functools

import numpy as np

from cs229nb import logistic
from cs229nb._types import Array, PlainError
from cs229nb.datasets import Dataset
from cs229nb.figures import marks, style
from cs229nb.figures.shared.classifying import design
from cs229nb.figures.style import BEST, DATA, FAINT, FIT
from cs229nb.figures.suitable import usable
from cs229nb.figures.words import number, only_if, shorten
from cs229nb.live import Explorer, choice, stops
from cs229nb.optimise import Status

C_VALUES = [*(float(f"{rung}e{power}") for power in range(-3, 4) for rung in (1, 2, 5)), 1e4]
DEFAULT_C = 1.0


def default_penalty(data: Dataset) -> Explorer:
    """What does scikit-learn's C do to a logistic fit, on raw x and on standardised x?"""
    data, note = usable(data, classes=True, most=600)
    X, y = design(data), data.y
    best = logistic.fit(X, y)
    if best.status == Status.SEPARABLE:
        raise PlainError("This figure needs classes that overlap, so that ℓ alone has a maximum.")
    # A penalty λ on the slope of raw x is a penalty λ/σ² on the slope of standardised x.
    spreads = {"raw": data.x.std(), "standardised": 1.0}

    @functools.lru_cache(256)
    def fitted(C: float, inputs: str) -> Array:
        return logistic.fit(X, y, 1 / C / spreads[inputs] ** 2).theta

    steepness = {inputs: [abs(fitted(C, inputs)[1]) for C in C_VALUES] for inputs in spreads}

    figure, (fit, steep) = style.panels(1, 2, width_ratios=[5, 4])
    fit.set(xlim=style.limits(data.x, margin=0.03), ylim=(-0.08, 1.08))
    style.name(fit, data.x_label, "h(x)")
    entries = marks.by_class(fit, data.x, y, data)
    style.key(figure, entries | {"with this C": {"color": FIT}, "no penalty": BEST})
    marks.line(fit, fit.get_xlim(), [0.5], FAINT, linewidth=0.8, zorder=0)
    grid = np.linspace(*fit.get_xlim(), 150)
    G = design(data, grid)
    marks.line(fit, grid, logistic.sigmoid(G @ best.theta), **BEST)
    style.log_axis(steep.xaxis, C_VALUES[0], C_VALUES[-1])
    steep.set(xticks=[0.01, 1, 100, 1e4], ylim=style.limits([0, abs(best.theta[1])]))
    style.name(steep, "C, which is 1/λ", "slope × σ of x")
    marks.line(steep, steep.get_xlim(), [abs(best.theta[1])], **BEST)
    marks.upright(steep, DEFAULT_C, DATA, linestyle=":")
    marks.label(steep, DEFAULT_C, steep.get_ylim()[1], "default", ha="center", va="bottom")
    name = shorten((data.classes or ())[1], 40, lines=1)

    def finds(theta: Array) -> int:
        return int(np.sum(X[y == 1] @ theta >= 0))

    def draw(C: float, inputs: str) -> str:
        theta = fitted(C, inputs)
        marks.line(fit, grid, logistic.sigmoid(G @ theta), FIT, zorder=4)
        marks.line(steep, C_VALUES, steepness[inputs], FIT)
        marks.spot(steep, C, abs(theta[1]), FIT)
        return (
            f"On {inputs} x with C = {number(C)}{only_if(C == DEFAULT_C, ', the default')}, h "
            f"reaches 0.5 for {finds(theta)} of the {y.sum():.0f} “{name}” examples. With no "
            f"penalty it does for {finds(best.theta)}.{note}"
        )

    return Explorer(
        figure,
        draw,
        {steep: lambda drag, _: {"C": drag.x}},
        C=stops(C_VALUES, DEFAULT_C, label="C"),
        inputs=choice(list(spreads), label="x is"),
    )
