"""The whole loop of batch descent, and the cost along it.

No case comes near its minimum, so a loop that stops once it has converged takes every step.
"""

import numpy as np

from cs229nb import linear
from cs229nb._types import Array
from cs229nb.exercises.catalogue import common, inputs
from cs229nb.exercises.catalogue.inputs import SMALL_REGRESSION
from cs229nb.exercises.exercise import Edge, Exercise, Mistake, formula, slip
from cs229nb.exercises.trials import Case, Function


def _problem(m: int, n: int, alpha: float = 0.03, steps: int = 5) -> Case:
    X, noise, theta = inputs.regression(m, n, y_scale=100)
    return X, X @ theta + noise / 4, alpha, steps


THE_PACKAGES_LOOPS = ("linear.gradient_descent", "linear.stochastic_descent", "linear.descent")
_CASES = [(*SMALL_REGRESSION[:2], 0.1, 2), _problem(5, 2, 0.07, 3), _problem(8, 2, 0.04, 9)]
_NO_STEPS = (*SMALL_REGRESSION[:2], 0.1, 0)

CLIMBS = slip(
    "flipped sign",
    "The sign is flipped, so θ climbs and J rises. With prediction minus y as the error, the "
    "step is subtracted.",
    lambda f, X, y, alpha, count: f(X, y, -alpha, count),
)


def wrong_rate(name: str, message: str, *factors: Function) -> Mistake:
    """Each step is `factor(m, n, alpha)` times as long as it should be."""
    models = [
        lambda f, X, y, alpha, count, factor=factor: f(X, y, alpha * factor(*X.shape, alpha), count)
        for factor in factors
    ]
    return slip(name, message, *models, group="rate")


FACTOR_OF_TWO = wrong_rate(
    "factor of 2",
    "Each step is twice or half as long as it should be. The ½ in J cancels the 2 from the "
    "square, so neither is left in the gradient.",
    lambda m, n, alpha: 2,
    lambda m, n, alpha: 0.5,
)
NO_ALPHA = wrong_rate("no alpha", "The steps are not multiplied by α.", lambda m, n, a: 1 / a)
_NO_MEAN = wrong_rate(
    "no 1/m",
    "The 1/m is missing, so each step is m times too long. The gradient is an average over the "
    "examples.",
    lambda m, n, alpha: m,
)


def gradient_descent(X: Array, y: Array, alpha: float, steps: int) -> Array:
    """Theta after so many steps of batch descent from 0."""
    theta = np.zeros(X.shape[1])
    for _ in range(steps):
        gradient = X.T @ (X @ theta - y) / len(y)
        theta = theta - alpha * gradient
    return theta


def _entry_by_entry(X: Array, y: Array, alpha: float, steps: int) -> Array:
    theta = np.zeros(X.shape[1])
    for j in list(range(len(theta))) * steps:
        theta[j] -= alpha * X[:, j] @ (X @ theta - y) / len(y)
    return theta


def _gradients_pile_up(X: Array, y: Array, alpha: float, steps: int) -> Array:
    theta = total = np.zeros(X.shape[1])
    for _ in range(steps):
        total = total + X.T @ (X @ theta - y) / len(y)
        theta = theta - alpha * total
    return theta


GRADIENT_DESCENT = Exercise(
    "gradient_descent",
    gradient_descent,
    hint="Start with one zero for each column of X. Inside the loop, find the gradient at the "
    "current θ, which is Xᵀ(Xθ − y)/m, and step against it. Return θ after the loop.",
    cases=_CASES,
    other_sizes=inputs.other_columns(_problem),
    edges=[Edge("no steps", "With `steps` = 0, return the start: θ = 0.", [_NO_STEPS])],
    further_cases=[_problem(6, 4, 0.05, 1), _problem(40, 6), _problem(4, 3, 3e-4, 1200)],
    mistakes=[
        formula(
            "stale gradient",
            "Every step uses the gradient at θ = 0. Work out the errors and the gradient inside "
            "the loop, from the current θ.",
            lambda X, y, alpha, steps: steps * gradient_descent(X, y, alpha, 1),
        ),
        formula(
            "one entry at a time",
            "θ is updated one entry at a time, so later entries see a θ that has already moved. "
            "Find the whole gradient first, then change θ.",
            _entry_by_entry,
        ),
        common.not_reset(_gradients_pile_up),
        formula(
            "the minimum",
            "This is the minimum of J. Return where descent is after `steps` steps, even if that "
            "is still far away.",
            lambda X, y, alpha, steps: np.linalg.lstsq(X, y)[0],
        ),
        slip(
            "starts at 1",
            "θ starts with every entry at 1. Start it at 0.",
            lambda f, X, y, alpha, steps: 1 + f(X, y - X.sum(axis=1), alpha, steps),
        ),
        slip(
            "step short",
            "You take one step too few. `range(steps)` has `steps` entries.",
            lambda f, X, y, alpha, steps: f(X, y, alpha, steps - 1),
            group="count",
        ),
        slip(
            "step over",
            "You take one step too many. `range(steps)` has `steps` entries.",
            lambda f, X, y, alpha, steps: f(X, y, alpha, steps + 1),
            group="count",
        ),
        slip(
            "one step",
            "This is θ after one step: the loop ends there, or each pass starts again from θ = 0.",
            lambda f, X, y, alpha, steps: f(X, y, alpha, 1),
            group="count",
        ),
        _NO_MEAN,
        wrong_rate(
            "wrong count",
            "The gradient's sum is divided by the wrong number. Divide it once, by m, the number "
            "of rows.",
            lambda m, n, alpha: m / n,
            lambda m, n, alpha: 1 / m,
            lambda m, n, alpha: m / (m - 1),
        ),
        FACTOR_OF_TWO,
        NO_ALPHA,
        CLIMBS,
        common.COLUMN,
    ],
    whole=True,
    forbidden=THE_PACKAGES_LOOPS,
)


def cost_curve(X: Array, y: Array, alpha: float, steps: int) -> list[float]:
    """J at theta = 0, and then after each step."""
    theta = np.zeros(X.shape[1])
    costs = [linear.cost(X, y, theta)]
    for _ in range(steps):
        theta = theta - alpha * linear.gradient(X, y, theta)
        costs.append(linear.cost(X, y, theta))
    return costs


COST_CURVE = Exercise(
    "cost_curve",
    cost_curve,
    hint="Copy your loop. Before it, start a list with the cost of θ = 0. After each step, append "
    "the cost of the new θ.",
    cases=_CASES,
    other_sizes=inputs.other_columns(_problem),
    further_cases=[_problem(6, 4, 0.05, 1), _problem(40, 6, 0.01, 30)],
    mistakes=[
        slip(
            "no start",
            "The first cost is missing: that of θ = 0, before any step.",
            lambda f, *args: f(*args)[1:],
            group="ends",
        ),
        slip(
            "no end",
            "The last cost is missing: that of θ after the final step.",
            lambda f, *args: f(*args)[:-1],
            group="ends",
        ),
        slip(
            "a step behind",
            "The cost of θ = 0 appears twice, and the last is missing. Each cost that you record "
            "in the loop is that of θ before its step, and should be that of θ after it.",
            lambda f, *args: np.r_[f(*args)[0], f(*args)[:-1]],
            group="ends",
        ),
        slip(
            "last only",
            "This is only the last cost. Keep every one, in a list.",
            lambda f, *args: f(*args)[-1],
            group="ends",
        ),
        slip(
            "no half",
            "These are mean squared errors. J is half of that.",
            lambda f, *args: 2 * np.asarray(f(*args)),
        ),
        _NO_MEAN,
    ],
    whole=True,
    forbidden=THE_PACKAGES_LOOPS,
)
