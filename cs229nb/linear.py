"""Linear regression: the cost J(θ), and two ways to its minimum."""

import math
import warnings
from collections.abc import Callable
from functools import partial

import numpy as np

from cs229nb._arguments import (
    Array,
    Column,
    Count,
    Inputs,
    Matrix,
    NonNegative,
    Positive,
    Size,
    Theta,
    Values,
    Vector,
    checked,
)
from cs229nb.features import ROUNDING, add_intercept, far_apart, lagrange, legendre, mean_and_spread
from cs229nb.optimise import TOLERANCE, Path, Status, distance_from, iterate, stochastic
from cs229nb.whitening import Whitened, whiten


class DependentColumnsWarning(UserWarning):
    """Some column of X is a combination of the others, so the data cannot settle θ."""


@checked
def hypothesis(X: Matrix, theta: Theta) -> Array:
    """h(x) = θᵀx, for every row x of X."""
    return X @ theta


@checked
def cost(X: Matrix, y: Vector, theta: Theta) -> float:
    """J(θ) = (1/2m) Σ (h(x) − y)²."""
    errors = hypothesis(X, theta) - y
    return float(errors @ errors) / (2 * len(y))


@checked
def gradient(X: Matrix, y: Vector, theta: Theta) -> Array:
    """∇J(θ) = Xᵀ(Xθ − y) / m."""
    return X.T @ (X @ theta - y) / len(y)


@checked
def descent_step(X: Matrix, y: Vector, theta: Theta, alpha: Positive) -> Array:
    """θ − α∇J(θ): every entry of θ moves at once."""
    return theta - alpha * gradient(X, y, theta)


@checked
def stability_limit(X: Matrix) -> float:
    """2 / λmax, where λmax is the largest eigenvalue of XᵀX / m. Descent diverges above this α."""
    root = float(np.linalg.norm(X, 2))  # the square root of m λmax
    return 2 * len(X) / root / root if root else math.inf


@checked
def gradient_descent(
    X: Matrix, y: Vector, alpha: Positive, steps: Count = 10_000, start: Theta | None = None
) -> Path:
    """Batch gradient descent from `start` (by default θ = 0), for at most `steps` steps."""
    limit = stability_limit(X)
    digits = next((d for d in range(2, 15) if f"{alpha:.{d}g}" != f"{limit:.{d}g}"), 15)
    advice = {
        Status.DIVERGED: f"α = {alpha:.{digits + 1}g} is above the stability limit "
        f"2/λmax = {limit:.{digits}g}, "
        "so lower α, or scale the features (standardise them) to raise the limit",
        Status.OUT_OF_STEPS: "θ is not yet at the minimum, so take more steps, scale the features "
        f"(standardise them), or try α near half the stability limit {limit:.2g}",
    }
    step = partial(descent_step, X, y, alpha=alpha)
    return _descend(step, X, y, steps, start, advice, unstable=alpha > limit * (1 + 1e-12))


@checked
def stochastic_descent(
    X: Matrix,
    y: Vector,
    alpha: Positive,
    steps: Count = 1000,
    start: Theta | None = None,
    batch_size: Size = 1,
    decay: NonNegative = 0.0,
    seed: Count = 0,
) -> Path:
    """Descent that sees `batch_size` examples a step. Step t uses α / (1 + decay · t)."""
    advice = {
        Status.DIVERGED: f"α = {alpha:.3g} is too large for batches of {min(batch_size, len(y))}, "
        "so lower α, or scale the features (standardise them)",
        Status.OUT_OF_STEPS: "each batch pulls θ its own way, so to settle at the minimum "
        "take more steps while α decays, or use larger batches",
    }
    step = stochastic(descent_step, X, y, alpha, batch_size, decay, seed)
    return _descend(step, X, y, steps, start, advice)


def _descend(
    step: Callable[[Array], Array],
    X: Array,
    y: Array,
    steps: int,
    start: Array | None,
    advice: dict[Status, str],
    unstable: bool = False,
) -> Path:
    """Run `step`, judging each θ by how far its predictions are from the best ones."""
    start = np.zeros(X.shape[1]) if start is None else start
    gap = distance_from(ridge(X, y, 0), X)
    size = abs(y).max() or gap(start)
    near = TOLERANCE * (np.ptp(y) or size) + 16 * ROUNDING * size
    far = 100 * max(gap(start), size)

    def verdict(theta: Array) -> Status | None:
        distance = gap(theta)
        if distance <= near:
            return Status.CONVERGED
        return None if distance < 1e7 * far else Status.DIVERGED  # let it run, to be seen

    path = iterate(step, start, steps, verdict, advice)
    if path.status == Status.OUT_OF_STEPS and (unstable or gap(path.theta) > far):
        return Path(path.thetas, Status.DIVERGED, advice[Status.DIVERGED])
    return path


@checked
def predict_standardised(x: Vector, theta: Column, queries: Column) -> Array:
    """h(queries), for a θ fitted on standardised x: queries take the mean and spread of x."""
    if len(theta) != 2:
        raise ValueError(f"theta needs an intercept and a slope, but it has {len(theta)} entries.")
    mean, spread = mean_and_spread(x)
    return add_intercept((queries - mean) / spread) @ theta


@checked
def normal_equation(X: Matrix, y: Vector) -> Array:
    """The θ that solves XᵀXθ = Xᵀy, and so minimises J. If many do, the shortest."""
    X, undo = perpendicular_columns(X)  # only a guard against rounding error
    theta = np.linalg.solve(X.T @ X, X.T @ y)  # the normal equation: all that an answer needs
    return undo @ theta  # θ for the columns that we were given


@checked
def perpendicular_columns(X: Matrix) -> tuple[Array, Array]:
    """Perpendicular columns Z that can predict all that X can, and `undo`, with Z = X @ undo."""
    Z, undo, _ = whiten(X)
    rank, columns = Z.shape[1], X.shape[1]
    if rank < columns:
        warnings.warn(
            f"The columns of X are linearly dependent (rank {rank} of {columns}), so many θ fit "
            "equally well and this is the shortest. Drop a column or add examples to settle θ.",
            DependentColumnsWarning,
            stacklevel=5,
        )
    return Z, undo


@checked
def ridge(X: Matrix, y: Vector, penalty: NonNegative) -> Array:
    """The θ that minimises Σ (h(x) − y)² + λ Σ θⱼ², with λ = penalty and the intercept left free.

    This is the most probable θ under noise of variance σ² and a Gaussian prior of variance
    σ²/λ on each θⱼ. At λ = 0 it is the shortest least-squares θ.
    """
    return _solve(whiten(X, penalty), y)


def _solve(whitened: Whitened, y: Array) -> Array:
    Z, to_theta, shrink = whitened
    return to_theta @ np.linalg.solve(Z.T @ Z + shrink.T @ shrink, Z.T @ y)


@checked
def polynomial_solution(
    x: Vector, y: Inputs, degree: Count, penalty: NonNegative = 0.0
) -> tuple[Callable[[Array], Array], Array]:
    """Columns, as a function of queries, and their least-squares weights for each column of y."""
    if not penalty:
        degree = min(degree, len(np.unique(x)) - 1)
    columns = partial(legendre, degree=degree, training=np.array([x.min(), x.max()]))
    whitened = whiten(columns(x), penalty)
    alike = whitened.Z.shape[1] <= degree or abs(whitened.to_theta).max() > 1e6
    if alike and not penalty:  # The x are so bunched that rounding would blur these columns.
        columns = partial(lagrange, nodes=far_apart(x, degree + 1))
        whitened = whiten(columns(x))
    return columns, _solve(whitened, y)


@checked
def polynomial_fit(
    x: Vector, y: Vector, degree: Count, penalty: NonNegative = 0.0
) -> Callable[[Array], Array]:
    """The least-squares polynomial, as a function h(queries).

    With k distinct x, degree k − 1 already passes through them all, so a higher degree gives that
    same curve. A `penalty` is that of `ridge`, on the weights of `features.legendre`.
    """
    columns, theta = polynomial_solution(x, y, degree, penalty)

    @checked
    def h(queries: Values) -> Array:
        return (columns(queries.ravel()) @ theta).reshape(queries.shape)[()]

    return h
