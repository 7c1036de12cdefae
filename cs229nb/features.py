"""From raw inputs x to the columns of the design matrix X."""

import numpy as np
from numpy.polynomial.legendre import legvander

from cs229nb._arguments import Array, Column, Count, Inputs, Size, Table, Vector, checked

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


@checked
def far_apart(x: Vector, count: Size) -> Array:
    """Distinct values of x, each chosen for the largest product of distances to those before."""
    chosen, log_product = [x.min()], np.zeros(len(x))
    while len(chosen) < count:
        with np.errstate(divide="ignore"):
            log_product += np.log(abs(x - chosen[-1]))
        chosen.append(x[log_product.argmax()])
    return np.unique(chosen)


@checked
def lagrange(x: Column, nodes: Column) -> Array:
    """Polynomial columns for x of any spacing: column j is 1 at node j, and 0 at the others."""
    if len(np.unique(nodes)) < len(nodes):
        raise ValueError("nodes must all differ.")
    columns = []
    for node in nodes:
        others = nodes[nodes != node]
        factors = (x[:, None] - others) / (node - others)
        with np.errstate(divide="ignore"):  # In logs, since a part of the product may overflow.
            size = np.log(abs(factors)).sum(axis=1)
        columns.append(np.sign(factors).prod(axis=1) * np.exp(size.clip(max=300)))
    return np.column_stack(columns)
