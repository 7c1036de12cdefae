"""Mistakes that several exercises share."""

import dataclasses
import re
from collections.abc import Callable
from typing import Any

import numpy as np

from cs229nb._types import Array
from cs229nb.exercises.exercise import Exercise, Mistake, formula, slip
from cs229nb.exercises.trials import Function, Trial

BROADCAST = (
    "Every example is paired with every other, where each should meet only itself. A loop inside a "
    "loop does that, and so does numpy when an (m, 1) column meets an (m,) vector: it broadcasts "
    "them into an m × m table. Keep such arrays flat, with shape (m,)."
)
STAR = (
    "The products are formed but not added up as they should be. `*` multiplies entry by entry, "
    "while the matrix product `@` also adds along each row."
)
NOT_RESET = (
    "A running total carries over from one pass of the loop to the next. Reset the accumulator "
    "to 0 at the start of each pass."
)
COLUMN = slip(
    "column",
    "Your result is a column, of shape (n, 1), where a flat (n,) array is needed. Added to a flat "
    "array, it would broadcast into a table.",
    lambda f, *args: np.asarray(f(*args))[:, None],
    group="shape",
)
INTERCEPT_TWICE = slip(
    "intercept twice",
    "θ₀ is counted twice: the column of ones in X already brings it in.",
    lambda f, X, *rest: f(X, *rest[:-1], np.r_[2 * rest[-1][0], rest[-1][1:]]),
    group="no intercept",
)


def in_a_lab(*exercises: Exercise) -> tuple[Exercise, ...]:
    """Later cells run on the answers to these."""
    return tuple(dataclasses.replace(exercise, in_a_lab=True) for exercise in exercises)


def raises(pattern: str) -> Callable[[Trial], bool]:
    """A test for an exception whose type and text match the regular expression `pattern`."""
    return lambda trial: re.search(pattern, trial.raised) is not None


def no_intercept(*models: Function) -> Mistake:
    message = (
        "The intercept θ₀ is left out. X already has its column of ones, so use every column of X "
        "and every entry of θ."
    )
    return slip("no intercept", message, *models)


ZERO_INTERCEPT = no_intercept(
    lambda f, X, y, theta, *rest: f(X, y, np.r_[0, theta[1:]], *rest),
    lambda f, X, y, theta, *rest: f(X[:, 1:], y, theta[1:], *rest),
    lambda f, X, y, theta, *rest: f(X * (np.arange(len(theta)) > 0), y, theta, *rest),
)


def broadcast(*formulas: Function) -> Mistake:
    return formula("broadcast", BROADCAST, *formulas)


def flattened(table: Function) -> list[Function]:
    """Ways in which a broadcast table is then forced to be flat, which hides what went wrong."""
    return [
        lambda *args: table(*args).ravel(),
        lambda *args: table(*args).sum(axis=1),
        lambda *args: table(*args)[:, 0],
    ]


def star(*formulas: Function) -> Mistake:
    return formula("* for @", STAR, *formulas)


def not_reset(*formulas: Function) -> Mistake:
    return formula("accumulator not reset", NOT_RESET, *formulas)


def running_total(group: str = "") -> Mistake:
    """Each entry of the result has all the earlier ones added to it."""
    return slip(
        "accumulator not reset", NOT_RESET, lambda f, *args: np.cumsum(f(*args)), group=group
    )


def no_sigmoid(wrong: Function) -> Mistake:
    message = (
        "The sigmoid is left out. Here h is g(θᵀx), a probability between 0 and 1; θᵀx alone is "
        "the hypothesis of linear regression."
    )
    return formula("no sigmoid", message, wrong)


def bare_errors(errors: Function) -> Mistake:
    message = (
        "These are the errors themselves. Each must be multiplied by its example's xⱼ and the "
        "products added, to give one entry for each θⱼ."
    )
    return formula("no x_j", message, errors)


def scaled(name: str, message: str, *factors: Callable[[int, int], float]) -> Mistake:
    """The right result times `factor(m, n)`, where the first argument is m × n."""
    models = [
        lambda f, X, *rest, factor=factor: factor(*X.shape) * np.asarray(f(X, *rest))
        for factor in factors
    ]
    return slip(name, message, *models, group="scale")


def wrong_count(*factors: Callable[[int, int], float]) -> Mistake:
    message = "You divide by the number of columns or of entries of X. m is the number of rows."
    return scaled("wrong count", message, *factors)


AVERAGED = scaled(
    "averaged",
    "You divide by m. In this course ℓ is the plain sum over the examples, and so are its "
    "derivatives: there is no 1/m.",
    lambda m, n: 1 / m,
)


def negated(message: str) -> Mistake:
    return slip("flipped sign", message, lambda f, *args: -np.asarray(f(*args)))


def summed(message: str) -> Mistake:
    return slip(
        "extra sum",
        message,
        lambda f, *args: np.sum(f(*args)),
        lambda f, *args: np.mean(f(*args)),
        lambda f, *args: np.full(np.shape(f(*args)), np.sum(f(*args))),
        group="shape",
    )


def swapped(message: str) -> Mistake:
    return slip("swapped", message, lambda f, *args: f(*args)[::-1])


def part(index: int, name: str, message: str, *formulas: Function) -> Mistake:
    """Another formula for one entry of a pair, whatever the other entry is."""

    def replacing(wrong: Function) -> Function:
        def model(f: Function, *args: Array) -> list[float]:
            pair = list(f(*args))
            pair[index] = wrong(*args)
            return pair

        return model

    return slip(name, message, *map(replacing, formulas), group=f"part {index}")


def step_reversed(message: str) -> Mistake:
    """A step of the right size the wrong way, where the third argument is θ."""
    return slip("flipped sign", message, lambda f, *args: 2 * args[2] - f(*args))


def step_only(message: str) -> Mistake:
    """The change in θ in place of the new θ, where the third argument is θ."""
    return slip(
        "step only",
        message,
        lambda f, *args: f(*args) - args[2],
        lambda f, *args: args[2] - f(*args),
        group="flipped sign",
    )


def one_at_a_time(message: str, *, position: int) -> Mistake:
    """The argument at `position` is overwritten with the result, one entry at a time."""

    def model(f: Function, *args: Any) -> Array:
        moving = args[position].copy()
        for j in range(len(moving)):
            moving[j] = f(*args[:position], moving, *args[position + 1 :])[j]
        return moving

    return slip("one entry at a time", message, model)


def loop_slips(*, averaged: bool) -> list[Mistake]:
    """Loops over the examples that miss some, for a result that is their sum or their mean."""

    def only(rows: slice) -> Function:
        def model(f: Function, X: Array, y: Array, *rest: Any) -> Any:
            share = len(y[rows]) / len(y) if averaged else 1
            return share * np.asarray(f(X[rows], y[rows], *rest))

        return model

    return [
        slip(
            "first example only",
            "Only the first example counts, as when a `return` stands inside the loop.",
            only(slice(1)),
            group="rows",
        ),
        slip(
            "last example only",
            "Only the last example counts: the total starts afresh on each pass of the loop, "
            "where it should be added to.",
            only(slice(-1, None)),
            group="rows",
        ),
        slip(
            "example skipped",
            "The first or the last example is skipped. Formulas count from 1 to m, but Python "
            "counts from 0 to m − 1, which is `range(m)`.",
            only(slice(1, None)),
            only(slice(-1)),
            group="rows",
        ),
    ]


def gradient_slips() -> list[Mistake]:
    """Ways to spoil any gradient of the form Σ error × x, whatever the error is."""

    def total_error(f: Function, *args: Any) -> Any:
        return f(*args)[0]  # The first column of X is all ones.

    return [
        slip(
            "no x_j",
            "The errors are not multiplied by xⱼ. By the chain rule, entry j weighs each "
            "example's error by that example's xⱼ, so every θⱼ gets its own slope.",
            total_error,
            lambda f, X, *rest: np.full(X.shape[1], total_error(f, X, *rest)),
            group="shape",
        ),
        slip(
            "product of means",
            "The errors and the inputs are summed or averaged separately, and then multiplied. "
            "Multiply each example's error by its own xⱼ first, and add up afterwards.",
            lambda f, X, *rest: total_error(f, X, *rest) * X.mean(axis=0),
            lambda f, X, *rest: total_error(f, X, *rest) * X.sum(axis=0),
            lambda f, X, *rest: total_error(f, X, *rest) * X.mean(),
            lambda f, X, *rest: total_error(f, X, *rest) * X[:, 1:].mean(),
            group="shape",
        ),
        slip(
            "no intercept",
            "The gradient's entry for the intercept θ₀ is missing, or left at 0. It follows the "
            "same rule as the others, with x₀ = 1.",
            lambda f, *args: np.r_[0, f(*args)[1:]],
            lambda f, *args: f(*args)[1:],
        ),
        summed(
            "An extra `np.sum` or mean has merged the gradient into one number. It needs one "
            "entry for each θⱼ: add over the examples only, which a matrix product already does."
        ),
        running_total(group="shape"),
    ]
