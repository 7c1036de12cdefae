"""Locally weighted regression: a new line for every query, fitted mostly to nearby examples.

For one query x₀: take w = weights(x, x0, tau), solve XᵀWXθ = XᵀWy, and read the line off at x₀.
Many queries are done at once, so below, X, w and θ each have an extra first axis: the query.
"""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from cs229nb._arguments import check
from cs229nb._numerics.blocks import blocks, stacked_ones
from cs229nb._numerics.narrow_bells import recast, solve_or_level, solve_or_nan
from cs229nb._types import Array, Matrix, Vector


def weights(x: Vector, x0: float | Matrix, tau: float) -> Array:
    """w = exp(−(x − x₀)² / 2τ²): 1 at x₀, and less the further away an example is."""
    x, x0, tau = check(feature=x, x0=x0, tau=tau)
    return np.exp(-0.5 * ((x - x0) / tau) ** 2)


def _design_and_weights(x: Matrix, x0: Matrix, tau: float) -> tuple[Array, Matrix]:
    """Each query's own X and w."""
    m, n = x.shape
    w = weights(x[:, 0], x0[:, :1], tau)
    for j in range(1, n):  # With several features, the bell is the product of one for each.
        w *= weights(x[:, j], x0[:, [j]], tau)
    X = stacked_ones(len(x0), m, 1 + n)
    np.subtract(x, x0[:, None], out=X[:, :, 1:])  # With x measured from x₀, h(x₀) is just θ₀.
    return X, w


def _weighted_fit(X: Array, y: Vector | None, w: Matrix, solve: Callable[..., Array]) -> Array:
    """The θ that solves XᵀWXθ = XᵀWy. With no y, the matrix that turns any y into θ."""
    XtW = X.mT * w[:, None]  # XᵀW, without building the m × m matrix W
    return solve(XtW @ X, XtW if y is None else XtW @ y[:, None])


def _lines(
    x: Array, y: Vector | None, queries: Array, tau: float, leave_out: bool = False
) -> Array:
    """Each query's θ: its line's height there, then the slopes. With no y, its row of S."""
    x = x.reshape(len(x), -1)  # one column for each feature
    queries = queries.reshape(-1, x.shape[1])
    thetas = np.empty((len(queries), len(x) if y is None else 1 + x.shape[1]))
    for block in blocks(len(queries), x.size):
        x0, own = queries[block], np.arange(len(queries))[block]
        X, w = _design_and_weights(x, x0, tau)
        if leave_out:  # The queries are the examples, and each has no say at its own place.
            w[np.arange(len(x0)), own] = 0
        theta = _weighted_fit(X, y, w, solve_or_nan)

        # A guard: where the bell barely reaches two examples, rounding has spoilt the solve.
        if (lost := np.isnan(theta[:, 0, 0])).any():
            Z, w, undo = recast(x, x0[lost], tau, own[lost] if leave_out else None)
            theta[lost] = undo @ _weighted_fit(Z, y, w, solve_or_level)
        thetas[block] = theta[:, 0] if y is None else theta[:, :, 0]
    return thetas


def local_lines(x: Array, y: Vector, queries: Array, tau: float) -> tuple[Array, Array]:
    """The height and the slope of each query's own line. The slopes are shaped like the queries."""
    x, y, queries, tau = check(x=x, y=y, points=queries, tau=tau)
    thetas = _lines(x, y, queries, tau)
    shape = queries.shape[:1] if queries.ndim >= x.ndim else ()  # () for a lone query
    return thetas[:, 0].reshape(shape), thetas[:, 1:].reshape(shape + x.shape[1:])


def predict(x: Array, y: Vector, queries: Array, tau: float) -> Array:
    """h at each query. x is raw, (m,) or (m, n), and the queries are (q,) or (q, n) to match.

    As τ → 0, or far from the data, this is the line through the two nearest distinct x, with ties
    averaged. In a direction in which x never varies, the line is level.
    """
    heights, _ = local_lines(x, y, queries, tau)
    return heights


def local_prediction(x: Vector, y: Vector, x0: float, tau: float) -> float:
    """h(x₀), for one query."""
    x, x0 = check(feature=x, x0=x0)
    return predict(x, y, np.array(x0), tau).item()


def leave_one_out(x: Array, y: Vector, tau: float) -> Vector:
    """h at each example, fitted to all the other examples."""
    x, y, tau = check(x=x, y=y, tau=tau)
    if len(x) < 2:
        raise ValueError("x needs at least 2 rows to leave one out, but it has 1.")
    return _lines(x, y, x, tau, leave_out=True)[:, 0]


def smoother(x: Vector, queries: Vector, tau: float) -> Matrix:
    """The q × m matrix S for which predict(x, y, queries, tau) is S @ y, whatever y is."""
    x, queries, tau = check(feature=x, query_list=queries, tau=tau)
    return _lines(x, None, queries, tau)
