"""The inputs and named mistakes of ps3."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from cs229nb import linear
from cs229nb.exercises import Exercise
from cs229nb.exercises.catalogue.inputs import array, design
from cs229nb.exercises.exercise import Edge, formula, slip
from cs229nb.exercises.trials import Case, Tolerance

Array = NDArray[np.float64]
Y, PREDICTED = np.array([1, 1, 1, 1, 0, 0]), np.array([1, 1, 0, 0, 1, 0])
DRAWS = np.array([[0, 0, 2, 4, 5, 5], [1, 2, 2, 3, 4, 0], [5, 1, 1, 0, 3, 0], [2, 3, 3, 4, 5, 2]])
ENDS = ("low end", "high end")
ZEROS = Tolerance(absolute=1e-7)
ONE_TAIL = slip(
    "whole share in each tail",
    "Your range is too narrow. The share 1 − level is left out in all, half at each end.",
    lambda f, *args: f(*args[:-1], 2 * args[-1] - 1),
)
PER_CENT = slip(
    "per cent",
    "Both ends are almost the smallest value. `np.percentile` counts from 0 to 100, and "
    "`np.quantile` from 0 to 1.",
    lambda f, *args: [f(*args[:-1], 1 - (1 + side * args[-1]) / 100)[0] for side in (-1, 1)],
)


def labels(rng: Generator, m: int) -> Case:
    """Labels and predictions, with some of each outcome, and more misses than false alarms."""
    fp = rng.integers(1, m // 4)
    tp, fn = rng.integers(2, m // 3), fp + rng.integers(1, 3)
    pairs = np.repeat([[1, 1], [0, 1], [1, 0], [0, 0]], [tp, fp, fn, m - tp - fp - fn], axis=0)
    return tuple(rng.permutation(pairs).T)


def exercises(solutions: dict[str, Any], rng: Generator) -> list[Exercise]:
    return [
        *_deciding(solutions, rng),
        _bad_shares(solutions, rng),
        _honest_predictions(solutions, rng),
        _simplest_good_model(solutions, rng),
        *_bootstrap(solutions, rng),
    ]


def _deciding(solutions: dict[str, Any], rng: Generator) -> list[Exercise]:
    def costs(ask: float = 0.6) -> Case:
        return *rng.uniform([2, 4], [3, 9]).round(1), round(ask + rng.uniform(0, 0.3), 2) + 0.003

    def chances() -> Array:
        # The last digits keep any two actions from costing the same.
        return rng.permutation(
            (np.arange(14) / 14 + rng.uniform(0, 0.06, 14)).round(2) + 1e-4
        ).round(4)

    y, _ = labels(rng, 12)
    return [
        Exercise(
            "f_beta",
            solutions["f_beta"],
            hint="The form in counts has only one division. With β = 1 it must give F₁.",
            cases=[
                (Y, PREDICTED, 2.0),
                *((*labels(rng, m), beta) for m, beta in [(12, 0.5), (15, 3.0), (20, 1.5)]),
            ],
            edges=[
                Edge(
                    "no true positive",
                    "It goes wrong when there is no true positive. Then return 0.",
                    [(y, 0 * y, 2.0), (y, 1 - y, 2.0), (0 * y, 0 * y, 2.0)],
                )
            ],
            mistakes=[
                slip(
                    "swapped",
                    "Precision and recall have changed places: a large β should favour recall.",
                    lambda f, y, predicted, beta: f(predicted, y, beta),
                ),
                slip(
                    "beta not squared",
                    "You have β where the formula has β².",
                    lambda f, y, predicted, beta: f(y, predicted, beta**0.5),
                ),
                slip("f1", "This is F₁, whatever β is.", lambda f, y, p, beta: f(y, p, 1)),
            ],
        ),
        Exercise(
            "decide",
            solutions["decide"],
            hint="Work out the expected cost of all three actions, for each loan.",
            cases=[
                (array(0.05, 0.3, 0.6, 0.9), 2.0, 8.0, 0.5),
                *((chances(), *costs()) for _ in range(3)),
            ],
            edges=[
                Edge(
                    "asking is dear",
                    "It goes wrong when asking costs so much that it is never the best action.",
                    [(chances(), *costs(ask=2.5))],
                )
            ],
            mistakes=[
                slip(
                    "swapped",
                    "The two costs have changed places. Lending to a bad borrower is the false "
                    "negative.",
                    lambda f, p, fp, fn, ask: f(p, fn, fp, ask),
                ),
                slip(
                    "never asks",
                    "It chooses well between lending and refusing, but never asks.",
                    lambda f, p, fp, fn, ask: f(p, fp, fn, np.inf),
                ),
                slip(
                    "other codes",
                    "The actions are right, but not their numbers: 0 lends, 1 refuses, 2 asks.",
                    lambda f, *args: np.array([0, 2, 1])[f(*args)],
                    lambda f, *args: np.array([1, 0, 2])[f(*args)],
                ),
            ],
        ),
    ]


def _bad_shares(solutions: dict[str, Any], rng: Generator) -> Exercise:
    def loans(bands: int) -> Case:
        """Several loans in each band, in any order, and none on an edge."""
        edges = 10.0 * rng.integers(2, 9, bands + 1).cumsum()
        band = rng.permutation(np.repeat(np.arange(bands), rng.integers(3, 8, bands)))
        income = rng.integers(edges[band] + 1, edges[band + 1]).astype(float)
        return income, rng.permutation(len(band)) % 3 // 2, edges

    def with_bad_loans(case: Case, incomes: Array) -> Case:
        income, bad, edges = case
        return np.append(income, incomes), np.append(bad, np.ones(len(incomes), int)), edges

    case = loans(4)
    edges = case[2]
    return Exercise(
        "bad_shares",
        solutions["bad_shares"],
        hint="Join two comparisons with `&`, each in brackets. The mean of 0s and 1s is a share.",
        cases=[
            (array(30, 80, 10, 60, 90, 70), np.array([1, 0, 1, 1, 0, 0]), array(0, 50, 100)),
            loans(3),
            loans(5),
        ],
        edges=[
            Edge(
                "on an edge",
                "It goes wrong when an income equals an edge. It belongs to the band that starts "
                "there.",
                [with_bad_loans(case, edges[:-1])],
            ),
            Edge(
                "in no band",
                "It goes wrong when an income is in no band. Leave that loan out.",
                [with_bad_loans(case, edges[[0, -1]] + [-5, 5])],
            ),
        ],
        mistakes=[
            slip("good", "These are the shares of good loans.", lambda f, *args: 1 - f(*args)),
            formula(
                "not of the band",
                "Divide each band's bad loans by the number of loans in that band.",
                lambda income, bad, edges: np.histogram(income[bad == 1], edges)[0],
                lambda income, bad, edges: np.histogram(income[bad == 1], edges)[0] / len(bad),
                lambda income, bad, edges: np.histogram(income[bad == 1], edges)[0] / bad.sum(),
            ),
        ],
    )


def _predictions(
    case: Case,
    choose_on: str = "training",
    fit_on: str = "training",
    rank: Callable[[Array, Array], Array] = lambda correlations, spreads: abs(correlations),
) -> Array:
    """Predictions whose columns are chosen by `rank`, and whose θ is fitted, on the rows named."""
    x, y, fold, keep = case
    predicted = np.zeros(len(y))
    for k in np.unique(fold):
        rows = {"all": fold >= 0, "held out": fold == k, "training": fold != k}
        choosing, fitting = rows[choose_on], rows[fit_on]
        strength = rank(np.corrcoef(y[choosing], x[choosing].T)[0, 1:], x[choosing].std(axis=0))
        X = design(x[:, np.argsort(-strength)[:keep]])
        predicted[fold == k] = X[fold == k] @ linear.normal_equation(X[fitting], y[fitting])
    return predicted


def _honest_predictions(solutions: dict[str, Any], rng: Generator) -> Exercise:
    def table(m: int, n: int, k: int, keep: int) -> Case:
        x = rng.normal(rng.uniform(-3, 3, n), rng.uniform(0.5, 3, n), (m, n))
        return x.round(2), rng.normal(2, 1, m).round(2), rng.permutation(m) % k, keep

    # The first column's spread differs by fold, so it matters which rows standardise it.
    x = array([1, 2], [2, 1], [5, 3], [30, 3], [10, 1], [50, 1])
    uneven = x, array(1, 2, 4, 3, 1, 2), np.array([0, 0, 0, 1, 1, 1]), 1
    return Exercise(
        "honest_predictions",
        solutions["honest_predictions"],
        hint="Change the y of one held-out row. Which variables change, and which of them may?",
        cases=[uneven, table(8, 4, 2, 1), table(12, 8, 3, 2), table(16, 10, 4, 3)],
        whole=True,
        mistakes=[
            formula(
                "still leaks",
                "The leak is still there: a row's own y has a say in the prediction for that row.",
                lambda *args: _predictions(args, choose_on="all"),
            ),
            formula(
                "chosen on the held-out rows",
                "Your columns are chosen by the held-out rows, which makes the leak larger.",
                lambda *args: _predictions(args, choose_on="held out"),
            ),
            formula(
                "fitted on all rows",
                "Your θ is fitted to all the rows, with the held-out ones among them.",
                lambda *args: _predictions(args, fit_on="all"),
            ),
            formula(
                "not standardised",
                "Your choice favours columns with a wide spread. A correlation does not depend on "
                "the spread, so standardise by the training rows first.",
                lambda *args: _predictions(args, rank=lambda r, spreads: abs(r) * spreads),
            ),
            formula(
                "standardised by all rows",
                "A small leak is left: the held-out rows help to standardise the columns, and so "
                "sway which are kept.",
                lambda x, *rest: _predictions(
                    (x, *rest), rank=lambda r, spreads: abs(r) * spreads / x.std(axis=0)
                ),
            ),
            formula(
                "signed",
                "You keep the most positive correlations. A large negative one is as useful.",
                lambda *args: _predictions(args, rank=lambda r, spreads: r),
            ),
        ],
    )


def _simplest_good_model(solutions: dict[str, Any], rng: Generator) -> Exercise:
    def errors(models: int, k: int) -> Case:
        """Mean errors that fall in steps of 0.09 of the best model's standard deviation."""
        noise = rng.normal(size=(models, k))
        noise = (noise - noise.mean(axis=1, keepdims=True)) / noise.std(axis=1, ddof=1)[:, None]
        best = rng.integers(models - 3, models)
        distance = abs(np.arange(models) - best)[:, None]
        return ((6 + 0.09 * distance + noise * np.where(distance, 0.6, 1)).round(2),)

    def within(errors: Array, margins: Array) -> Any:
        means = errors.mean(axis=1)
        return np.argmax(means <= means.min() + margins[means.argmin()])

    return Exercise(
        "simplest_good_model",
        solutions["simplest_good_model"],
        hint="Only the best model's standard error matters. See `ddof` in `help(np.std)`.",
        cases=[
            (array([9, 8, 10], [5, 6, 4.6], [3, 7, 2], [6, 5, 7]),),
            *(errors(models, k) for models, k in [(10, 3), (12, 4), (11, 6), (13, 3)]),
        ],
        mistakes=[
            formula(
                "the best",
                "This is the model with the lowest mean. A simpler one is almost as good.",
                lambda errors: errors.mean(axis=1).argmin(),
            ),
            formula(
                "standard deviation",
                "Your margin is the spread of one fold's error. A mean of k folds is surer.",
                lambda errors: within(errors, errors.std(axis=1, ddof=1)),
                lambda errors: within(errors, errors.std(axis=1)),
            ),
            formula(
                "divided by k",
                "Your s divides by k, as `np.std` does unless it is told not to. Ours divides by "
                "k − 1.",
                lambda errors: within(errors, errors.std(axis=1) / errors.shape[1] ** 0.5),
            ),
        ],
    )


def _bootstrap(solutions: dict[str, Any], rng: Generator) -> list[Exercise]:
    def draws(m: int) -> Any:
        return rng.integers(m, size=(int(rng.integers(14, 20)), m))

    def paired(m: int, level: float) -> Case:
        shared = rng.uniform(0, 9, m)
        return *(shared + rng.uniform(0, 2, (2, m))).round(1), draws(m), level

    def apart(a: Array, b: Array, draws: Any, level: float) -> Any:
        ends = [(1 - level) / 2, (1 + level) / 2]
        return np.quantile(a[draws].mean(axis=1), ends) - np.quantile(b[draws].mean(axis=1), ends)

    return [
        Exercise(
            "f_beta_range",
            solutions["f_beta_range"],
            hint="`y[rows]` picks rows, with repeats. A label and its prediction stay together.",
            cases=[
                (Y, PREDICTED, 2.0, DRAWS, 0.6),
                (*labels(rng, 12), 0.5, draws(12), 0.8),
                (*labels(rng, 15), 3.0, draws(15), 0.9),
                (*labels(rng, 16), 2.0, draws(16), 0.7),
            ],
            parts=ENDS,
            tolerance=ZEROS,
            mistakes=[
                ONE_TAIL,
                PER_CENT,
                slip(
                    "f1",
                    "This is the range of F₁, whatever β is.",
                    lambda f, y, predicted, beta, *rest: f(y, predicted, 1, *rest),
                ),
            ],
        ),
        Exercise(
            "difference_range",
            solutions["difference_range"],
            hint="Each row of `draws` gives one number: a difference between two means.",
            cases=[
                (array(0, 8, 2, 0, 8, 1), array(0, 8, 0, 2, 1, 0), DRAWS, 0.6),
                *(paired(m, level) for m, level in [(7, 0.8), (9, 0.9), (11, 0.7)]),
            ],
            parts=ENDS,
            tolerance=ZEROS,
            mistakes=[
                ONE_TAIL,
                PER_CENT,
                slip("swapped", "This is b − a, not a − b.", lambda f, a, b, *rest: f(b, a, *rest)),
                formula(
                    "two ranges",
                    "You subtract the ends of two ranges. Subtract within each resample, and then "
                    "take one range.",
                    apart,
                ),
            ],
        ),
    ]
