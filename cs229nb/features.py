"""From raw inputs x to the columns of the design matrix X."""

import numpy as np
from numpy.polynomial.legendre import legvander

from cs229nb.checks import Array, Column, Count, Inputs, Table, Vector, checked

# Values that differ by less than this fraction of their size differ only by rounding.
ROUNDING = 2 * np.finfo(float).eps


@checked
def add_intercept(x: Inputs) -> Array:
    """The design matrix X: a column of ones, then the columns of x."""
    return np.column_stack([np.ones(len(x)), x])


@checked
def mean_and_spread(x: Inputs) -> tuple[Array, Array]:
    """Each column's mean μ and standard deviation σ. A constant column is given σ = 1."""
    low, high = x.min(axis=0), x.max(axis=0)
    constant = high - low <= ROUNDING * abs(high)
    width = np.where(constant, 1, high - low)
    unit = (x - low) / width * ~constant  # between 0 and 1, so its squares cannot overflow
    return low + width * unit.mean(axis=0), np.where(constant, 1, width * unit.std(axis=0))


@checked
def standardise(x: Table, training: Table | None = None) -> Array:
    """(x − μ) / σ, with μ and σ learnt from the `training` rows (by default, x itself)."""
    if training is not None and training.shape[1:] != x.shape[1:]:
        raise ValueError(f"x {x.shape} and training {training.shape} need the same columns.")
    mean, spread = mean_and_spread(x if training is None else training)
    return (x - mean) / spread


@checked
def raw_theta(theta: Table, x: Inputs) -> Array:
    """A θ fitted on standardised x, in the units of x. Also takes a path's rows of θ."""
    mean, spread = mean_and_spread(x)
    if theta.shape[-1] != mean.size + 1:
        raise ValueError(f"theta needs {mean.size + 1} entries: the intercept, and x's columns.")
    slopes = theta[..., 1:] / spread
    intercept = theta[..., :1] - np.sum(slopes * mean, axis=-1, keepdims=True)
    return np.concatenate([intercept, slopes], axis=-1)


@checked
def powers(x: Vector, degree: Count) -> Array:
    """The columns 1, x, x², ..., x^degree."""
    return np.column_stack([x**power for power in range(degree + 1)])


@checked
def legendre(x: Column, degree: Count, training: Column | None = None) -> Array:
    """Columns that make the same curves as `powers`, but stay distinct at high degree.

    They are the Legendre polynomials, with the range of `training` (by default, x itself)
    mapped onto [−1, 1]. The first column is all ones.
    """
    training = x if training is None else training
    low, high = training.min(), training.max()
    return legvander(2 * (x - low) / (high - low) - 1 if high > low else x - low, degree)
