"""Locally weighted regression where the bell barely reaches enough examples to fix a line.

There the nearest example can outweigh the rest by more than a float can hold, and yet the slope
rests on them alone. `recast` gives other columns and weights, for which the same formula finds the
same line.
"""

import numpy as np

from cs229nb._numerics.whitening import directions_of
from cs229nb._types import Array, Indices, Matrix


def solve_or_nan(A: Array, b: Array) -> Array:
    """Solve each system of a stack. One that rounding would spoil gives nan."""
    diagonal = A.diagonal(axis1=1, axis2=2)
    scale = np.sqrt(np.where(diagonal > 1e-200, diagonal, np.inf))
    blurred = np.linalg.det(A / scale[:, None] / scale[:, :, None]) < 1e-6
    A[blurred] = np.eye(A.shape[1])
    theta = np.asarray(np.linalg.inv(A) @ b, dtype=float)  # For a wide b, solve is far slower.
    theta[blurred] = np.nan
    return theta


def solve_or_level(A: Array, b: Array) -> Array:
    """Solve each system of a stack. Along a column that is all 0, the line is level."""
    unused = A.diagonal(axis1=1, axis2=2) == 0
    return np.linalg.solve(A + unused[:, None] * np.eye(A.shape[1]), b)


def recast(
    x: Matrix, queries: Matrix, tau: float, left_out: Indices | None
) -> tuple[Array, Matrix, Array]:
    """For each query: columns Z, weights, and `undo`, which gives its line's height and slopes.

    x is measured from the nearest example, which then has no say in the slope. With more features
    the axes turn, so that the second nearest lies on the first axis and has no say along the
    others, and so on. Each of these leaders is given a weight that cannot round to 0, but is still
    too small to move the leaders before it.
    """
    each = np.arange(len(queries))
    far = np.sum((x - queries[:, None]) ** 2, axis=2) / (2 * tau**2)  # −log w
    if left_out is not None:
        far[each, left_out] = np.inf
    leader = far.argmin(axis=1)
    origin = x[leader]
    log_w = far[each, leader, None] - far

    axes = np.tile(directions_of(x), (len(queries), 1, 1))
    d = (x - origin[:, None]) @ axes
    n, squares = d.shape[2], np.sum(d**2, axis=2)
    for j in range(n):
        apart = (np.sum(d[..., j:] ** 2, axis=2) > 1e-20 * squares) & (far < np.inf)
        d[~apart, j:] = 0
        floor = log_w[each, leader] - min(100, 600 / n)
        leader = np.where(apart.any(axis=1), np.where(apart, far, np.inf).argmin(axis=1), leader)
        lifted = np.maximum(log_w[each, leader], floor)[:, None]
        log_w = np.where(apart, lifted + (far[each, leader, None] - far), log_w)
        if j < n - 1:
            turn = np.linalg.qr(d[each, leader, j:, None], "complete").Q
            d[..., j:], axes[..., j:] = d[..., j:] @ turn, axes[..., j:] @ turn

    undo = np.zeros((len(queries), 1 + x.shape[1], 1 + n))
    undo[:, 0, 0], undo[:, :1, 1:], undo[:, 1:, 1:] = 1, (queries - origin)[:, None] @ axes, axes
    return np.concatenate([np.ones((*far.shape, 1)), d], axis=2), np.exp(log_w), undo
