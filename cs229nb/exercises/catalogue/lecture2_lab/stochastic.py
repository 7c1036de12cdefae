"""Stochastic descent. Any random order of the examples is right."""

import itertools
from collections.abc import Iterable

import numpy as np

from cs229nb import attempts
from cs229nb._types import Array
from cs229nb.exercises.catalogue import common
from cs229nb.exercises.catalogue.inputs import array, design, regression
from cs229nb.exercises.catalogue.lecture2_lab import descent
from cs229nb.exercises.display import Finding
from cs229nb.exercises.exercise import Exercise, slip
from cs229nb.exercises.flaws import FlawError, judge_by
from cs229nb.exercises.trials import Function

_ONE_ORDER = Finding(
    "one order",
    "It takes the examples in the same order in every epoch. That is SGD too, but θ then ends each "
    "epoch pulled by the same last rows. Shuffle afresh each time.",
)
_MESSAGES = {
    "no such order": "No order of the examples gives this θ. Each update must use one row of X, "
    "with the y of that same row. If you shuffle the arrays, shuffle both in the same way.",
    "not shuffled": "The examples are taken in the table's own order, or its reverse. In a sorted "
    "table, θ would end up fitting the last kind best. Take them in a random order.",
    "with replacement": "One epoch leaves some examples out, as when rows are drawn with "
    "replacement. Each epoch should take every example once, in a random order.",
    "rows missed": "After many epochs, your θ still does not fit every row of a table that can be "
    "fitted exactly. Can each row be chosen, and is it always used with its own y?",
}


def stochastic_descent(X: Array, y: Array, alpha: float, epochs: int) -> Array:
    """Theta after so many shuffled passes from 0, with one update for each example."""
    rng = np.random.default_rng(0)
    theta = np.zeros(X.shape[1])
    for _ in range(epochs):
        for i in rng.permutation(len(y)):
            theta = theta - alpha * (X[i] @ theta - y[i]) * X[i]
    return theta


def _ends(X: Array, y: Array, alpha: float, choices: Iterable[Iterable[int]]) -> Array:
    """Each θ at which descent can end, if each update in turn may use any of its choice of rows."""
    thetas = np.zeros((1, X.shape[1]))
    for rows in choices:
        thetas = np.vstack([thetas - alpha * np.outer(thetas @ X[i] - y[i], X[i]) for i in rows])
    return thetas


def _is_among(theta: Array, thetas: Array) -> bool:
    return bool(np.isclose(thetas, theta, rtol=1e-6, atol=0).all(axis=1).any())


def _examine_order(function: Function) -> list[Finding]:
    X, y, _ = regression(5, 3)
    theta = attempts.run(function, X, y, 0.1, 1, like=X[0])
    if not _is_among(theta, _ends(X, y, 0.1, [range(5)] * 5)):
        shown = {"X": X, "y": y, "alpha": 0.1, "epochs": 1, "your θ": theta}
        raise FlawError("no such order", _MESSAGES["no such order"], **shown)

    # Each row has a column to itself, which only an update on that row can fit.
    X, y = design(np.eye(12)), 10 * array(*range(12)) - 45
    theta = attempts.run(function, X, y, 0.3, 1, like=X[0])
    in_turn = [[i] for i in range(12)]
    if any(_is_among(theta, _ends(X, y, 0.3, order)) for order in (in_turn, in_turn[::-1])):
        raise FlawError("not shuffled", _MESSAGES["not shuffled"])
    predicted = X @ attempts.run(function, X, y, 0.3, 50, like=X[0])
    if abs(predicted - y).max() > 2:
        raise FlawError("rows missed", _MESSAGES["rows missed"], y=y, predicted=predicted)
    if not theta.all():
        raise FlawError("with replacement", _MESSAGES["with replacement"])

    X, y, _ = regression(4, 3)
    theta = attempts.run(function, X, y, 0.02, 5, like=X[0])
    orders = itertools.permutations([[i] for i in range(4)])
    is_repeated = any(_is_among(theta, _ends(X, y, 0.02, order * 5)) for order in orders)
    return [_ONE_ORDER] if is_repeated else []


STOCHASTIC_DESCENT = Exercise(
    "stochastic_descent",
    stochastic_descent,
    hint="Use two loops: over the epochs, and inside that over the row numbers in a random order. "
    "For row i, the error is one number, and the step is α times that error times `X[i]`.",
    # Where every example is the same, their order cannot matter, and just one θ is right.
    cases=[
        (design(np.tile(row, (m, 1))), np.full(m, target), alpha, epochs)
        for row, target, m, alpha, epochs in [
            ([2.0], 10.0, 3, 0.1, 1),
            ([0.5, -1.5], -7.0, 5, 0.02, 3),
            ([1.2, 0.3, -2], 40.0, 11, 0.003, 4),
        ]
    ],
    mistakes=[
        slip(
            "once an epoch",
            "θ moves only once in each epoch. It should move after each example, so m times.",
            lambda f, X, y, alpha, epochs: f(X[:1], y[:1], alpha, epochs),
            lambda f, X, y, alpha, epochs: f(X[:1], y[:1], alpha * len(y), epochs),
            group="count",
        ),
        slip(
            "example skipped",
            "Each epoch makes one update too few. It should make m, one for each example.",
            lambda f, X, y, alpha, epochs: f(X[1:], y[1:], alpha, epochs),
            group="count",
        ),
        slip(
            "one epoch",
            "This is θ after one epoch: the outer loop ends there, or each epoch starts again "
            "from θ = 0.",
            lambda f, X, y, alpha, epochs: f(X, y, alpha, 1),
            group="count",
        ),
        slip(
            "epochs miscounted",
            "You run one epoch too few or too many. `range(epochs)` has `epochs` entries.",
            lambda f, X, y, alpha, epochs: f(X, y, alpha, epochs - 1),
            lambda f, X, y, alpha, epochs: f(X, y, alpha, epochs + 1),
            group="count",
        ),
        descent.wrong_rate(
            "divided by m",
            "Each update is divided by m. It uses one example, so there is nothing to average.",
            lambda m, n, alpha: 1 / m,
        ),
        descent.FACTOR_OF_TWO,
        descent.NO_ALPHA,
        descent.CLIMBS,
        common.COLUMN,
    ],
    also=judge_by(_examine_order),
    whole=True,
    forbidden=descent.THE_PACKAGES_LOOPS,
)
