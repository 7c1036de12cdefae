"""The inputs and named mistakes of ps2."""

import math
from typing import Any

import numpy as np
from numpy.random import Generator

from cs229nb import linear, logistic, lwr
from cs229nb.exercises import Exercise
from cs229nb.exercises.catalogue.inputs import array, design
from cs229nb.exercises.exercise import Edge, formula, slip
from cs229nb.exercises.trials import Case, Tolerance

X, Y, THETA = design(array(0, 1, 2, 4)), array(1, 0, 3, 6), array(-0.5, 0.5)
SIZES = [(6, 2), (9, 3), (12, 4)]
ITERATED = Tolerance(of_entry=0, of_largest=1e-3, absolute=1e-4)
MEAN = slip(
    "mean",
    "You divide by m. As in the lectures, ℓ is a plain sum over the examples.",
    lambda f, X, *args: f(X, *args) / len(X),
)


def counts(rng: Generator, m: int, n: int, level: float = 3) -> Case:
    """X, counts near `level`, and θ. Only one count may be 0, so ℓ has a maximum."""
    X = design(rng.uniform(-2, 2, (m, n - 1)).round(2))
    theta = rng.uniform(-0.5, 0.5, n).round(2)
    y = 1.0 + rng.poisson(level * np.exp(X @ theta))
    y[0] *= level > 3
    return X, y, theta


def exercises(solutions: dict[str, Any], rng: Generator) -> list[Exercise]:
    cases = [(X, Y, THETA), *(counts(rng, m, n) for m, n in SIZES)]
    large = counts(rng, 8, 2, level=2000)
    return [
        Exercise(
            "poisson_log_likelihood",
            solutions["poisson_log_likelihood"],
            hint="Take the log on paper first, so that no large number is ever computed.",
            cases=cases,
            edges=[
                Edge(
                    "large counts",
                    "It goes wrong for large counts, where y! or μʸ is too large to compute. Work "
                    "with their logs from the start.",
                    [large],
                )
            ],
            mistakes=[
                MEAN,
                slip(
                    "no factorial",
                    "The term from y! is missing. It does not move the maximum, but is part of ℓ.",
                    lambda f, X, y, t: f(X, y, t) + sum(map(math.lgamma, y + 1)),
                ),
                slip(
                    "sign",
                    "This is −ℓ. The log of a probability is never positive.",
                    lambda f, *args: -f(*args),
                ),
            ],
        ),
        Exercise(
            "poisson_gradient",
            solutions["poisson_gradient"],
            hint="Test it against your ℓ: move one θⱼ a little, and see how ℓ changes.",
            cases=cases,
            mistakes=[
                MEAN,
                slip("sign", "It points to where ℓ falls, not rises.", lambda f, *a: -f(*a)),
                formula(
                    "other hypothesis",
                    "This is the gradient of another model. What is the expected count here?",
                    lambda X, y, t: X.T @ (y - X @ t),
                    lambda X, y, t: X.T @ (y - logistic.sigmoid(X @ t)),
                ),
            ],
        ),
        Exercise(
            "poisson_hessian",
            solutions["poisson_hessian"],
            hint="Column j says how the gradient changes when θⱼ moves a little.",
            cases=[(X, theta) for X, _, theta in cases],
            mistakes=[
                MEAN,
                slip("sign", "This curves upward, but ℓ is a hill.", lambda f, *a: -f(*a)),
                formula(
                    "sigmoid's slope",
                    "The factor h(1 − h) was the slope of the sigmoid. This model has no sigmoid.",
                    logistic.hessian,
                    lambda X, t: -X.T * (np.exp(X @ t) - np.exp(2 * X @ t)) @ X,
                ),
                slip(
                    "squared",
                    "Each example's factor appears twice, and should appear once.",
                    lambda f, X, t: f(X, 2 * t),
                ),
            ],
        ),
        Exercise(
            "poisson_fit",
            solutions["poisson_fit"],
            hint="Print θ after each step. For large counts, where does the first step land?",
            cases=[case[:2] for case in cases],
            edges=[
                Edge(
                    "large counts",
                    "It goes wrong for large counts. If θ starts or lands far too high, as it does "
                    "after a full step from 0, the expected counts overflow, or take hundreds of "
                    "steps to come back.",
                    [large[:2]],
                )
            ],
            tolerance=ITERATED,
            whole=True,
            mistakes=[
                formula(
                    "one step",
                    "This is θ after one step from 0. ℓ is not a parabola, so keep stepping.",
                    lambda X, y: linear.normal_equation(X, y - 1),
                ),
                formula(
                    "least squares",
                    "This is a least-squares fit. It does not maximise the Poisson ℓ.",
                    linear.normal_equation,
                    lambda X, y: linear.normal_equation(X, np.log1p(y)),
                ),
            ],
        ),
        _yearly_counts(solutions, rng),
        *_local(solutions, rng),
    ]


def _yearly_counts(solutions: dict[str, Any], rng: Generator) -> Exercise:
    def record(years: int) -> Case:
        """Dates in the years asked for, the first and last among them, with one year left empty."""
        first = int(rng.integers(1800, 2000))
        counts = rng.integers(1, 4, years)
        counts[rng.integers(1, years - 1)] = 0
        days = rng.choice(np.arange(1, 100), counts.sum(), replace=False) / 100
        dates = np.repeat(first + np.arange(years), counts) + days
        return rng.permutation(dates).round(2), first, first + years - 1

    dates, first, last = record(6)
    return Exercise(
        "yearly_counts",
        solutions["yearly_counts"],
        hint="Go through the years, not the dates. `np.floor` gives a date's year.",
        cases=[(array(1870.9, 1873.2, 1870.1, 1871.6), 1870, 1873), record(5), record(8)],
        edges=[
            Edge(
                "other years",
                "It goes wrong for dates before `first` or after `last`. Leave them out.",
                [(dates, first + 1, last - 1)],
            ),
            Edge(
                "empty ends",
                "It goes wrong when the first or the last year has no event. Its count is 0.",
                [(dates, first - 1, last + 2)],
            ),
            Edge(
                "same day",
                "It goes wrong when two events have the same date. Both count.",
                [(np.append(dates, dates[0]), first, last)],
            ),
        ],
        mistakes=[
            formula(
                "no empty years",
                "Years with no event are missing. A count of 0 is data too: without those years, "
                "the rate looks too high.",
                lambda dates, *_: np.unique(np.floor(dates), return_counts=True)[1],
            ),
            slip(
                "rounded",
                "You round each date to the nearest year. 1870.9 is still in 1870.",
                lambda f, dates, *years: f(dates.round(), *years),
            ),
            slip("no last year", "The year `last` is missing.", lambda f, *args: f(*args)[:-1]),
        ],
    )


def _other_local_fit(
    case: Case, *, centred: bool = True, free_intercept: bool = False, at_origin: bool = False
) -> float:
    """The local probability, with x measured from 0, no penalty on θ₀, or θ₁ left unused."""
    x, y, x0, tau, penalty = case
    origin, w, theta = x0 * centred, lwr.weights(x, x0, tau), np.zeros(2)
    Z, P = design(x - origin), penalty * np.diag([not free_intercept, 1])
    for _ in range(30):
        h = logistic.sigmoid(Z @ theta)
        curvature = Z.T * (w * h * (1 - h)) @ Z + P
        theta = theta + np.linalg.lstsq(curvature, Z.T @ (w * (y - h)) - P @ theta)[0]
    return float(logistic.sigmoid(theta[0] + theta[1] * (0 if at_origin else x0 - origin)))


def _local(solutions: dict[str, Any], rng: Generator) -> list[Exercise]:
    def labelled(m: int) -> Case:
        return rng.uniform(0, 10, m).round(1), rng.permutation(np.arange(m) % 3 == 0).astype(float)

    def query(m: int) -> Case:
        return *labelled(m), *rng.uniform([2, 1.2, 0.1], [8, 3, 0.6]).round(2)

    def contest(m: int, held: int) -> Case:
        taus = rng.uniform([1.1, 2, 4], [1.6, 3, 9]).round(1)
        return *labelled(m), *labelled(held), taus, round(rng.uniform(0.1, 0.6), 2)

    x, y = array(1, 2, 4, 5, 7), array(0, 1, 1, 0, 0)
    return [
        Exercise(
            "local_probability",
            solutions["local_probability"],
            hint="Build the rows z from x − x0. The penalty is in both the gradient and the "
            "Hessian, with a minus sign in each.",
            cases=[(x, y, 2.5, 2.0, 0.5), query(9), query(12), query(16), query(20)],
            edges=[
                Edge(
                    "far query",
                    "It goes wrong far from the data, where every weight is 0. The penalty alone "
                    "then decides θ.",
                    [(*labelled(6), 200.0, 1.5, 0.3)],
                )
            ],
            tolerance=ITERATED,
            whole=True,
            mistakes=[
                slip(
                    "unweighted",
                    "Every example counts the same in your fit, however far it is from `x0`.",
                    lambda f, x, y, x0, tau, penalty: f(x, y, x0, 1e9, penalty),
                ),
                slip(
                    "narrow bell",
                    "Your bell is too narrow. Either its 2 is missing, or each weight acts twice.",
                    lambda f, x, y, x0, tau, penalty: f(x, y, x0, tau / 2**0.5, penalty),
                ),
                slip(
                    "tau not squared",
                    "Your bell has τ where it should have τ².",
                    lambda f, x, y, x0, tau, penalty: f(x, y, x0, tau**0.5, penalty),
                ),
                slip(
                    "double penalty",
                    "Your penalty is twice too strong. Differentiating the square cancels the ½.",
                    lambda f, x, y, x0, tau, penalty: f(x, y, x0, tau, 2 * penalty),
                ),
                formula(
                    "free intercept",
                    "Your penalty leaves θ₀ out, as in the lectures. Here it covers θ₀ too.",
                    lambda *args: _other_local_fit(args, free_intercept=True),
                ),
                formula(
                    "not centred",
                    "Your feature is x, and should be measured from the query. With a penalty, "
                    "that changes the fit.",
                    lambda *args: _other_local_fit(args, centred=False),
                    lambda *args: _other_local_fit(args, centred=False, at_origin=True),
                ),
                slip(
                    "no penalty",
                    "Your θ is the best one with no penalty. Is the penalty in your gradient?",
                    lambda f, x, y, x0, tau, penalty: f(x, y, x0, tau, 1e-9),
                ),
                slip(
                    "score",
                    "This is the score at `x0`. It has yet to be turned into a probability.",
                    lambda f, *args: np.log(f(*args) / (1 - f(*args))),
                ),
            ],
        ),
        Exercise(
            "held_out_losses",
            solutions["held_out_losses"],
            hint="Each held-out x is a query of its own, and is fitted from the training rows.",
            cases=[
                (x, y, array(3, 6), array(1, 0), array(1.5, 3), 0.5),
                contest(9, 4),
                contest(12, 5),
            ],
            tolerance=ITERATED,
            whole=True,
            mistakes=[
                slip("sign", "A loss is minus the log of a probability.", lambda f, *a: -f(*a)),
                slip(
                    "sum",
                    "This is the sum over the held-out rows. Return their mean.",
                    lambda f, *args: f(*args) * len(args[2]),
                ),
                slip(
                    "not held out",
                    "The rows that you score are the rows that you fit to.",
                    lambda f, x, y, x_held, y_held, *rest: f(x, y, x, y, *rest),
                    lambda f, x, y, x_held, y_held, *rest: f(x_held, y_held, x_held, y_held, *rest),
                ),
            ],
        ),
    ]
