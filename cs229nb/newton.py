"""Newton's method for a root of f: follow the tangent down to zero, and repeat."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from cs229nb._arguments import check
from cs229nb._numerics import advice
from cs229nb._numerics.roots import at_root, or_nan, running_away, unslowed
from cs229nb._types import Array
from cs229nb.optimise import Loop, Path, Status, follow

Function = Callable[[Any], Any]


def step(f: Function, df: Function, theta: float) -> float:
    """θ − f(θ) / f′(θ): where the tangent at θ crosses zero."""
    theta = check(guess=theta)
    if df(theta) == 0:
        raise ValueError(f"The tangent at theta = {theta:g} is flat, so it never crosses zero.")
    return theta - f(theta) / df(theta)


def tangents(f: Function, df: Function, theta: float) -> Loop:
    """Each θ of Newton's method, until f(θ) is as near 0 as rounding allows, or never will be."""
    theta = check(guess=theta)
    visited = []
    while True:
        yield theta
        visited.append(theta)
        if running_away(f, df, visited):
            return Status.DIVERGED
        if at_root(f, df, visited):
            return Status.CONVERGED
        if math.isnan(f(theta) + df(theta)):
            return Status.UNDEFINED
        if df(theta) == 0:
            return Status.FLAT
        if theta in visited[:-1]:
            return Status.CYCLING
        theta = step(f, df, theta)


def find_root(f: Function, df: Function, theta0: float, steps: int = 200) -> Path:
    """Follow `tangents` from theta0 for at most `steps` steps. df is f′."""
    theta0 = check(theta0=theta0)
    path = follow(tangents(or_nan(f), or_nan(df), theta0), steps)
    leaving = path.status == Status.OUT_OF_STEPS and unslowed(path.thetas.tolist(), 20)
    status = Status.DIVERGED if leaving else path.status
    return Path(path.thetas, status, advice.FOR_A_ROOT.get(status, ""))


def correct_digits(thetas: Array, root: float) -> Array:
    """−log₁₀ of each θ's relative error (absolute if the root is 0), kept between 0 and 16."""
    thetas, root = check(guesses=thetas, root=root)
    error = abs(thetas - root) / (abs(root) or 1)
    return abs(np.log10(np.clip(error, 1e-16, 1)))
