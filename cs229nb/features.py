"""From raw inputs x to the columns of the design matrix X."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import combinations_with_replacement

import numpy as np
from numpy.polynomial.legendre import legvander

from cs229nb._arguments import check
from cs229nb._numerics.bunched import lagrange_columns, look_alike
from cs229nb._numerics.rounding import is_constant, no_finer_than
from cs229nb._types import Array, Matrix, Vector, Words


def add_intercept(x: Array) -> Matrix:
    """The design matrix X: a column of ones, then the columns of x."""
    x = check(x=x)
    return np.column_stack([np.ones(len(x)), x])


def mean_and_spread(x: Array) -> tuple[Array, Array]:
    """Each column's mean μ and standard deviation σ. A constant column is given σ = 1."""
    x = check(x=x)
    constant = is_constant(x.min(axis=0), x.max(axis=0))
    return np.where(constant, x[0], x.mean(axis=0))[()], np.where(constant, 1, x.std(axis=0))[()]


def standardise(x: Array, training: Array | None = None) -> Array:
    """(x − μ) / σ, with μ and σ learnt from the `training` rows (by default, x itself)."""
    x, training = check(x=x, training=training)
    mean, spread = mean_and_spread(x if training is None else training)
    return no_finer_than(x, (x - mean) / spread)


def raw_theta(theta: Array, x: Array) -> Array:
    """A θ fitted on standardised x, in the units of x. Also takes a path's rows of θ."""
    theta, x = check(theta_or_path=theta, x=x)
    mean, spread = mean_and_spread(x)
    if theta.shape[-1] != mean.size + 1:
        raise ValueError(f"theta needs {mean.size + 1} entries: the intercept, and x's columns.")
    slopes = theta[..., 1:] / spread
    intercept = theta[..., :1] - np.sum(slopes * mean, axis=-1, keepdims=True)
    return np.concatenate([intercept, slopes], axis=-1)


def powers(x: Vector, degree: int) -> Matrix:
    """The columns 1, x, x², ..., x^degree."""
    x, degree = check(feature=x, degree=degree)
    return np.column_stack([x**power for power in range(degree + 1)])


def products(x: Array, degree: int) -> Matrix:
    """1, then each product of up to `degree` columns of x: 1, x₁, x₂, x₁², x₁x₂, x₂², ..."""
    x, degree = check(x=x, degree=degree)
    inputs = np.ascontiguousarray(x.reshape(len(x), -1).T)
    choices = [
        chosen
        for size in range(degree + 1)
        for chosen in combinations_with_replacement(range(len(inputs)), size)
    ]
    X = np.empty((len(x), len(choices)), order="F")
    X[:, 0] = 1
    column = dict(zip(choices, X.T, strict=True))
    for chosen in choices[1:]:  # Each column is an earlier one, times one more input.
        np.multiply(column[chosen[:-1]], inputs[chosen[-1]], out=column[chosen])
    return X


def one_hot(words: Words, levels: Words) -> Matrix:
    """A column for each level: 1 where the word is that level, else 0. Other words get all 0."""
    words, levels = check(words=words, levels=levels)
    place = {level: j for j, level in enumerate(levels)}
    places = np.array([place.get(word, -1) for word in words])
    return (places[:, None] == np.arange(len(levels))).astype(float)


def legendre(x: Vector, degree: int, *, training: Vector | None = None) -> Matrix:
    """Columns that make the same curves as `powers`, but stay distinct at high degree.

    They are the Legendre polynomials, stretched over the range of `training`: by default, 0 to 1.
    Give the same `training` when you fit and when you predict. The first column is all ones.
    """
    x, degree, training = check(feature=x, degree=degree, training=training)
    low, high = (0, 1) if training is None else (training.min(), training.max())
    X = legvander(2 * (x - low) / (high - low) - 1 if high > low else x - low, degree)
    if training is None and abs(X).max() > 1e6:
        raise ValueError(
            "x lies too far outside 0 to 1 for these columns to stay distinct. Give the training "
            "inputs as training=, both when you fit and when you predict."
        )
    return X


def polynomial_columns(
    x: Vector, degree: int, *, penalty: float = 0.0
) -> tuple[Matrix, Callable[[Vector], Matrix]]:
    """X for a polynomial fit to x, and the function φ that makes the same columns for queries."""
    x, degree, penalty = check(feature=x, degree=degree, penalty=penalty)
    ends = np.array([x.min(), x.max()])
    phi: Callable[[Vector], Matrix] = partial(legendre, degree=degree, training=ends)
    X = phi(x)
    if not penalty and look_alike(X):  # a guard against rounding, for very uneven x
        phi = lagrange_columns(x, degree)
        X = phi(x)
    return X, phi
