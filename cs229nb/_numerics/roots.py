"""Telling a root of f from the things that look like one to a computer."""

import functools
import math
from collections.abc import Callable
from typing import Any

import numpy as np

from cs229nb._numerics.rounding import ROUNDING

Function = Callable[[float], float]


def or_nan(f: Callable[[float], Any]) -> Function:
    """f, but giving nan wherever it has no finite, real value."""

    @functools.lru_cache(16)  # The tests below ask for the same few values again and again.
    def real(theta: float) -> float:
        try:
            value = f(theta)
        except (ArithmeticError, ValueError):
            return math.nan
        return math.nan if isinstance(value, complex) or math.isinf(value) else float(value)

    return real


def at_root(f: Function, df: Function, thetas: list[float]) -> bool:
    """Is f at the last θ as near 0 as rounding allows?"""
    theta, height = thetas[-1], f(thetas[-1])
    if height == 0:
        return True
    if abs(theta) > 1e12 * max(1, abs(thetas[0])) and abs(height) > 1e-6 * abs(f(thetas[0])):
        return False  # Thrown this far, any step is lost in rounding, root or no root.
    size = max(abs(theta), ROUNDING * min(1, abs(thetas[0])))  # so that a root at 0 is reached
    if abs(height) <= 2 * ROUNDING * size * abs(df(theta)):  # The next step would be lost.
        return not abs(f(theta * (1 + 1e-12))) < abs(height)  # Beside a pole, f falls away.
    if abs(theta) < size:
        return f(0.0) == 0
    # Rounding inside f can leave θ hopping to and fro across the root, and getting no closer.
    if len(thetas) < 3 or abs(theta - thetas[-2]) > 1e-7 * max(size, 1e-7 * abs(thetas[0])):
        return False
    before = f(thetas[-2])
    return (height > 0) != (before > 0) and abs(height) >= abs(before) / 2


def running_away(f: Function, df: Function, thetas: list[float]) -> bool:
    """Is θ moving outward, with no sign of a root ahead?"""
    theta = thetas[-1]
    if len(thetas) < 2 or abs(theta) <= abs(thetas[-2]):
        return False
    if df(theta) == 0 == df(2 * theta):
        return True  # out on a plateau, where even f = 0 only means that f has underflowed
    return len(thetas) > 6 and abs(f(theta)) >= abs(f(thetas[-6])) and unslowed(thetas, 6)


def unslowed(thetas: list[float], count: int) -> bool:
    """Has each of the last `count` steps gone outward, by a stride that does not shrink?"""
    strides = np.diff(np.abs(thetas[-count - 1 :]))
    steady = (strides[1:] > 0.95 * strides[:-1]).all()
    return bool(len(strides) == count and strides[0] > 0 and steady)
