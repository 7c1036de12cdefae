"""Seeded inputs for checks, chosen so that no mistake can hide behind a coincidence."""

from collections.abc import Callable
from typing import Any

import numpy as np

from cs229nb._types import Array
from cs229nb.exercises.exercise import Edge
from cs229nb.exercises.trials import Case

Problem = tuple[Array, Array, Array]


def array(*entries: Any) -> Array:
    return np.array(entries, dtype=float)


def draw(seed: int, *shape: int, scale: float = 1, centre: float = 0) -> Array:
    """Numbers of either sign, up to 3 × `scale` from `centre`, in few enough digits to retype."""
    rng = np.random.default_rng([seed, *shape])
    return centre + scale * rng.choice([-1, 1], shape) * rng.integers(11, 300, shape) / 100


def design(x: Array) -> Array:
    """X: a column of ones, then x."""
    return np.column_stack([np.ones(len(x)), x])


def regression(m: int, n: int, x_scale: float = 1, y_scale: float = 1) -> Problem:
    """X, y and θ, with x and y of the given sizes."""
    X = design(draw(1, m, n - 1, scale=x_scale))
    theta = draw(m, n) * y_scale / np.r_[1, np.full(n - 1, x_scale)]
    return X, draw(2, m, scale=2 * y_scale), theta


def classification(m: int, n: int, x_scale: float = 1) -> Problem:
    """X, labels of both classes in unequal numbers, and a θ that is sure of no example."""
    X, y, theta = regression(m, n, x_scale)
    return X, (y >= np.sort(y)[(m - 1) // 3 + 1]).astype(float), theta / 2


SMALL_REGRESSION = design(array(1, 2, 4)), array(3, 1, 7), array(0.5, 2)
SMALL_CLASSIFICATION = design(array(1, 2, 4)), array(0, 1, 1), array(-1.5, 0.5)
REGRESSIONS = [SMALL_REGRESSION, regression(5, 2), regression(7, 2), regression(8, 2)]
CLASSIFICATIONS = [SMALL_CLASSIFICATION, *(classification(m, 2) for m in (5, 7, 8))]
# The first X again, with another y and θ; zeros and repeats; tiny and huge values; many rows;
# many columns; and fewer rows than columns.
FURTHER_REGRESSIONS = [
    (SMALL_REGRESSION[0], array(2, -5, 4), array(-1.5, 0.25)),
    (design(array([0, 3], [2, -1], [2, -1], [0, 0], [5, 1])), array(4, 0, 0, 4, 1), array(2, 2, 3)),
    regression(4, 2, x_scale=1e-3, y_scale=1e-8),
    regression(6, 2, x_scale=300, y_scale=1e6),
    regression(1, 2),
    regression(3, 4),
    regression(40, 12),
    regression(301, 3),
]
FURTHER_CLASSIFICATIONS = [
    classification(4, 2, x_scale=1e-7),
    classification(6, 2, x_scale=1e4),
    (design(array(1, 2, 4)), array(1, 1, 1), array(-1, 0.75)),
    (design(array(1, 2, 4)), array(0, 0, 0), array(0.5, -1.5)),
    (design(array(3)), array(1), array(0.5, -1.5)),
    classification(3, 4),
    classification(25, 7),
    classification(301, 3),
]


def other_columns(make: Callable[[int, int], Case]) -> Edge:
    """The same kind of problem with more and fewer columns than two."""
    return Edge(
        "two columns",
        "It is right when X has two columns, but not with other numbers of them.",
        [make(5, 3), make(7, 5), make(8, 1)],
    )
