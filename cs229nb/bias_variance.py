"""Expected error = bias² + variance + noise, by simulation and exactly.

The inputs x stay fixed and only the noise is redrawn. A polynomial, ridge or locally weighted fit
is then linear in y: its predictions are S @ y, for a *smoother* matrix S that does not depend on y.
So the fits to many training sets are `noisy_sets(...) @ S.T`, and both terms have an exact form.
"""

import numpy as np

from cs229nb._arguments import Array, Column, Count, NonNegative, Numbers, Size, Vector, checked
from cs229nb.linear import polynomial_solution


@checked
def noisy_sets(truth: Vector, sigma: NonNegative, sets: Size, seed: Count = 0) -> Array:
    """One training y per row: the truth at x, plus N(0, σ²) noise. A seed fixes the draws."""
    return truth + sigma * np.random.default_rng(seed).standard_normal((len(truth), sets)).T


@checked
def bias_and_variance(predictions: Numbers, truth: Vector) -> tuple[float, float]:
    """Bias² and variance, averaged over points. `predictions` has one row per training set."""
    if predictions.shape[1:] != truth.shape or not len(predictions):
        raise ValueError(f"predictions must be sets × {len(truth)}, not {predictions.shape}.")
    mean_fit = predictions.mean(axis=0)  # Down the rows: one number for each point.
    bias_squared = np.mean((mean_fit - truth) ** 2)
    variance = np.mean((predictions - mean_fit) ** 2)
    return float(bias_squared), float(variance)


@checked
def polynomial_fits(
    x: Vector, sets: Numbers, queries: Column, degree: Count, penalty: NonNegative = 0.0
) -> Array:
    """`linear.polynomial_fit` to each row of `sets` at once: one row of predictions per set."""
    if sets.shape[1:] != x.shape:
        raise ValueError(f"sets must have one y per row, of length {len(x)}, not {sets.shape}.")
    columns, thetas = polynomial_solution(x, sets.T, degree, penalty)
    return (columns(queries) @ thetas).T


@checked
def polynomial_smoother(
    x: Vector, queries: Column, degree: Count, penalty: NonNegative = 0.0
) -> Array:
    """The S of `linear.polynomial_fit`. That of locally weighted regression is `lwr.smoother`."""
    # Column i is the fit to a y that is 1 at example i and 0 elsewhere.
    return polynomial_fits(x, np.eye(len(x)), queries, degree, penalty).T


@checked
def exact_terms(
    S: Numbers, truth_at_x: Column, truth_at_queries: Column, sigma: NonNegative
) -> tuple[float, float]:
    """Bias² and variance over endless training sets, averaged over the queries."""
    shape = len(truth_at_queries), len(truth_at_x)
    if S.shape != shape:
        raise ValueError(f"S must be queries × examples, {shape}, but its shape is {S.shape}.")
    mean_fit = S @ truth_at_x  # The noise averages to 0.
    bias_squared = np.mean((mean_fit - truth_at_queries) ** 2)
    variance = sigma**2 * np.mean(np.sum(S**2, axis=1))  # Var(Σ Sᵢyᵢ) = σ² Σ Sᵢ².
    return float(bias_squared), float(variance)
