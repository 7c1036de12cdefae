"""The one loop behind gradient descent, gradient ascent and Newton's method."""

import itertools
import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cs229nb._arguments import (
    Array,
    Count,
    Matrix,
    NonNegative,
    Positive,
    Size,
    Theta,
    Values,
    Vector,
    checked,
)

# "Converged" means that the predictions are within this fraction of the best ones.
TOLERANCE = 1e-7


class Status(StrEnum):
    """Why a path ended."""

    CONVERGED = "converged"
    OUT_OF_STEPS = "out of steps"
    DIVERGED = "diverged"
    SEPARABLE = "separable"
    CYCLING = "cycling"
    FLAT = "flat tangent"
    UNDEFINED = "undefined"


@dataclass(frozen=True, eq=False, repr=False)
class Path:
    """Every θ that a method visited, the start included, and why it stopped. All are finite."""

    thetas: Array
    status: Status
    advice: str = ""

    @property
    def theta(self) -> Array:
        """The last θ."""
        return self.thetas[-1]

    @property
    def steps(self) -> int:
        """How many steps were taken."""
        return len(self.thetas) - 1

    @property
    def message(self) -> str:
        """One sentence: how the path ended and, if badly, the cause and the cure."""
        ending = f"{self.status.capitalize()} after {self.steps} step{'s' * (self.steps != 1)}"
        return f"{ending}: {self.advice}." if self.advice else f"{ending}."

    def __repr__(self) -> str:
        return f"<Path: {self.status}>"


def _runaway(theta: Array) -> Status | None:
    return None if np.vdot(theta, theta) < 1e200 else Status.DIVERGED


@checked
def iterate(
    step: Callable[[Any], Any],
    start: Values,
    steps: Count,
    verdict: Callable[[Any], Status | None] = _runaway,
    advice: Mapping[Status, str] | None = None,
) -> Path:
    """Repeat θ := step(θ) until verdict(θ) gives a status, θ overflows or the steps run out.

    `verdict` sees each θ once, in order. `advice` holds what to say about each ending.
    """
    thetas = [start]
    with np.errstate(all="ignore"):
        status = verdict(start)
        while status is None and len(thetas) <= steps:
            theta = step(thetas[-1].copy())
            if math.isfinite(np.vdot(theta, theta)) or np.isfinite(theta).all():
                thetas.append(np.asarray(theta))
                status = verdict(theta)
            else:
                status = Status.DIVERGED
    status = status or Status.OUT_OF_STEPS
    return Path(np.array(thetas, dtype=float), status, (advice or {}).get(status, ""))


@checked
def distance_from(best: Theta, X: Matrix) -> Callable[[Array], float]:
    """A quick function of θ: the root mean square of Xθ − X best, whatever the units of X."""
    R = np.asarray(np.linalg.qr(X / math.sqrt(len(X)), mode="r"))  # |Rv|² = |Xv|² / m, in n rows
    return lambda theta: math.hypot(*R.dot(theta - best).tolist())


@checked
def stochastic(
    step: Callable[[Array, Array, Array, float], Array],
    X: Matrix,
    y: Vector,
    alpha: Positive,
    batch_size: Size = 1,
    decay: NonNegative = 0.0,
    seed: Count = 0,
) -> Callable[[Array], Array]:
    """Turn step(X, y, θ, α) into a step for `iterate` that sees only the next batch of examples.

    The examples are shuffled afresh for each pass. Step t = 0, 1, ... uses α / (1 + decay · t).
    """

    def batches() -> Iterator[NDArray[np.intp]]:
        rng, waiting = np.random.default_rng(seed), np.arange(0)
        while True:
            # Leftover examples open the next pass, so that every batch is full.
            waiting = np.concatenate([waiting, rng.permutation(len(y))])
            while len(waiting) >= size:
                yield waiting[:size]
                waiting = waiting[size:]

    size, rows, clock = min(batch_size, len(y)), batches(), itertools.count()

    def batch_step(theta: Array) -> Array:
        rate = alpha / (1 + decay * next(clock))
        if size == len(y):
            return step(X, y, theta, rate)
        batch = next(rows)
        return step(X.take(batch, axis=0), y[batch], theta, rate)

    return batch_step
