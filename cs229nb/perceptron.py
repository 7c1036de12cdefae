"""The perceptron: a hard threshold in place of the sigmoid, corrected one mistake at a time."""

from __future__ import annotations

from itertools import chain

import numpy as np

from cs229nb._arguments import check
from cs229nb._types import Matrix, Vector
from cs229nb.optimise import Loop, Path, Status, follow

_BLOCK = 1000  # rows looked at together, in the search for a mistake


def predict(X: Matrix, theta: Vector) -> Vector:
    """h = 1 where θᵀx ≥ 0, and 0 elsewhere."""
    X, theta = check(X=X, theta=theta)
    return (X @ theta >= 0).astype(float)


def step(row: Vector, label: float, theta: Vector, alpha: float) -> Vector:
    """θ + α(y − h)x, for one row x of X and its label y. If h is right, θ stays as it is."""
    row, label, theta, alpha = check(row=row, label=label, theta=theta, alpha=alpha)
    h = 1 if row @ theta >= 0 else 0
    return theta + alpha * (label - h) * row


def _next_mistake(X: Matrix, y: Vector, theta: Vector, first: int) -> int | None:
    """The first row that θ gets wrong, reading on from `first` and round again from row 0."""
    for start in chain(range(first, len(y), _BLOCK), range(0, first, _BLOCK)):
        rows = slice(start, start + _BLOCK)
        wrong = (X[rows] @ theta >= 0) != y[rows]
        if wrong.any():
            return start + int(wrong.argmax())
    return None


def corrections(X: Matrix, y: Vector, theta: Vector, alpha: float) -> Loop:
    """Each θ of the perceptron, which reads the rows in turn until it gets them all right."""
    X, y, theta, alpha = check(X=X, labels=y, theta=theta, alpha=alpha)
    i = _next_mistake(X, y, theta, 0)
    yield theta
    while i is not None:
        theta = step(X[i], y[i], theta, alpha)
        yield theta
        i = _next_mistake(X, y, theta, i + 1)
    return Status.CONVERGED


def fit(
    X: Matrix, y: Vector, alpha: float = 1.0, steps: int = 10_000, start: Vector | None = None
) -> Path:
    """Follow `corrections` from `start` (by default θ = 0) for at most `steps` mistakes."""
    X, y, alpha, start = check(X=X, classes=y, alpha=alpha, start=start)
    start = np.zeros(X.shape[1]) if start is None else start
    path = follow(corrections(X, y, start, alpha), steps)
    if path.status != Status.OUT_OF_STEPS:
        return path
    advice = "if a line separates the classes, more steps will find one; if not, it never settles"
    return Path(path.thetas, path.status, advice)
