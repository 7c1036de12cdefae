"""Newton's method for a root of f: follow the tangent down to zero, and repeat."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from cs229nb._arguments import Array, Count, Number, Values, checked
from cs229nb.features import ROUNDING
from cs229nb.optimise import Path, Status, iterate

Function = Callable[[Any], Any]

_ADVICE = {
    Status.CYCLING: "θ is back where it was before and will go round for ever, so start elsewhere",
    Status.DIVERGED: "each tangent throws θ further out, so start nearer a root, if f has one",
    Status.FLAT: "f′(θ) = 0, so the tangent never reaches zero; start elsewhere",
    Status.UNDEFINED: "f or f′ has no finite value at the last θ, so start nearer a root",
    Status.OUT_OF_STEPS: "f(θ) is not yet 0, so take more steps or start nearer a root, "
    "if f has one",
}


@checked
def step(f: Function, df: Function, theta: Number) -> float:
    """θ − f(θ) / f′(θ): where the tangent at θ crosses zero."""
    if df(theta) == 0:
        raise ValueError(f"The tangent at theta = {theta:g} is flat, so it never crosses zero.")
    return theta - f(theta) / df(theta)


@checked
def find_root(f: Function, df: Function, theta0: Number, steps: Count = 200) -> Path:
    """Newton's method from theta0, until f(θ) is as near 0 as rounding allows. df is f′."""
    thetas: list[float] = []
    values: list[float] = []

    def verdict(theta: Array) -> Status | None:
        thetas.append(float(theta))
        values.append(_evaluate(f, thetas[-1]))
        slope = _evaluate(df, thetas[-1])
        if _running_away(df, thetas, values, last_chance=len(thetas) > steps):
            return Status.DIVERGED
        if _at_root(f, thetas, values, slope):
            return Status.CONVERGED
        if math.isnan(values[-1] + slope):
            return Status.UNDEFINED
        if slope == 0:
            return Status.FLAT
        return Status.CYCLING if thetas[-1] in thetas[:-1] else None

    return iterate(lambda theta: step(f, df, theta), np.array(theta0), steps, verdict, _ADVICE)


def _evaluate(f: Function, theta: float) -> float:
    """f(θ), or NaN where that is not a finite real number."""
    try:
        value = f(theta)
    except (ArithmeticError, ValueError):
        return math.nan
    return math.nan if isinstance(value, complex) or not math.isfinite(value) else float(value)


def _at_root(f: Function, thetas: list[float], values: list[float], slope: float) -> bool:
    theta, height = thetas[-1], abs(values[-1])
    if height <= 2 * ROUNDING * abs(theta * slope):  # the next step is lost in rounding
        return not abs(_evaluate(f, theta * (1 + 1e-12))) < height  # f falls away beside a pole
    unit = min(1, abs(thetas[0]) or 1)
    if height == 0 or (abs(theta) < ROUNDING * unit and _evaluate(f, 0.0) == 0):
        return True
    if len(thetas) < 3:
        return False
    # Rounding inside f can leave θ hopping to and fro across the root, and getting no closer.
    hop = abs(theta - thetas[-2])
    return (
        (values[-1] > 0) != (values[-2] > 0)
        and abs(values[-2]) / 2 <= height <= 1e-6 * max(map(abs, values))
        and hop <= 1e-7 * max(abs(theta), 1e-7 * unit)
    )


def _running_away(
    df: Function, thetas: list[float], values: list[float], last_chance: bool
) -> bool:
    """θ is moving outward, and there is no sign of a root ahead."""
    if len(thetas) < 2 or abs(thetas[-1]) <= abs(thetas[-2]):
        return False
    if _evaluate(df, thetas[-1]) == 0 == _evaluate(df, 2 * thetas[-1]):
        return True  # out on a plateau, where even f = 0 only means that f has underflowed

    def steady(count: int) -> bool:
        strides = np.diff(np.abs(thetas[-count - 1 :]))
        unslowed = (strides[1:] > 0.95 * strides[:-1]).all()
        return bool(len(strides) == count and strides[0] > 0 and unslowed)

    no_better = len(values) > 6 and abs(values[-1]) >= abs(values[-6])
    return (no_better and steady(6)) or (last_chance and values[-1] != 0 and steady(20))


@checked
def correct_digits(thetas: Values, root: Number) -> Array:
    """−log₁₀ of each θ's relative error (absolute if the root is 0), kept between 0 and 16."""
    error = abs(thetas - root) / (abs(root) or 1)
    return abs(np.log10(np.clip(error, 1e-16, 1)))
