"""Four functions that show Newton's method at its best and worst, and its paths on them."""

import functools
from typing import NamedTuple

import numpy as np

from cs229nb import newton
from cs229nb._types import Array
from cs229nb.optimise import Path, Status

ARRIVED = 15  # correct digits: all that a float can be trusted to hold


class Curve(NamedTuple):
    """A function, its derivative and its root; the heights that its panel spans, and one tick."""

    formula: str
    f: newton.Function
    df: newton.Function
    root: float
    heights: tuple[float, float]
    tick: float


# They share one θ axis, and each earns its name from a start of 4.5.
CURVES = {
    "converges": Curve(
        "f(θ) = θ²√θ − 2",
        lambda t: np.power(t, 2.5) - 2,
        lambda t: 2.5 * np.power(t, 1.5),
        2**0.4,
        (-8, 57),
        40,
    ),
    "cycles": Curve(
        "f(θ) = 4θ³ − 36θ² + 90θ − 27",
        lambda t: ((4 * t - 36) * t + 90) * t - 27,
        lambda t: (12 * t - 72) * t + 90,
        0.34606146864205286,
        (-33, 48),
        40,
    ),
    "diverges": Curve(
        "f(θ) = arctan(θ − 3)",
        lambda t: np.arctan(t - 3),
        lambda t: 1 / (1 + np.square(t - 3)),
        3.0,
        (-1.7, 1.4),
        1,
    ),
    "double root": Curve(
        "f(θ) = (θ − 2)²", lambda t: np.square(t - 2), lambda t: 2 * (t - 2), 2.0, (-1.2, 9.6), 8
    ),
}


@functools.lru_cache(256)
def path_from(function: str, start: float) -> Path:
    """Newton's path, which ends as soon as no trustworthy digit is left to gain."""
    curve = CURVES[function]
    path = newton.find_root(curve.f, curve.df, start, steps=60)
    there = np.flatnonzero(newton.correct_digits(path.thetas, curve.root) >= ARRIVED)
    return Path(path.thetas[: there[0] + 1], Status.CONVERGED) if len(there) else path


def so_far(path: Path, step: int) -> Array:
    """θ at steps 0 to `step`, or to the path's end. A cycle has no end."""
    thetas = path.thetas.tolist()
    if path.status == Status.CYCLING:
        period = path.steps - thetas.index(thetas[-1])
        while len(thetas) <= step:
            thetas.append(thetas[-period])
    return np.array(thetas[: step + 1])


def outlook(path: Path, step: int) -> str:
    """What becomes of this start, as seen from `step`."""
    if step == path.steps and path.status == Status.CONVERGED:
        return "That is the root, so there are no more steps."
    if step == path.steps and path.status == Status.DIVERGED:
        return "Each tangent throws θ further out, so we stop here."
    if path.status == Status.CONVERGED:
        return f"From this start the root is reached at step {path.steps}."
    return {
        Status.CYCLING: "From this start θ ends up going round for ever.",
        Status.DIVERGED: "From this start θ is thrown further out each time.",
        Status.FLAT: f"The tangent at step {path.steps} is flat, so it never reaches zero.",
    }.get(path.status, f"From this start the root is still not reached after {path.steps} steps.")
