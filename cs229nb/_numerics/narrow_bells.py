"""Locally weighted regression where the bell barely reaches enough examples to fix a line.

There the nearest example can outweigh the rest by more than a float can hold, and yet the slope
rests on them alone. `steady` gives other columns and weights, for which the same formula finds the
same line.
"""

import numpy as np

from cs229nb._numerics.blocks import blocks
from cs229nb._numerics.whitening import directions_of
from cs229nb._types import Array, Indices, Matrix


def solve(A: Array, b: Array) -> Array:
    """np.linalg.solve, but along a column of X that is all 0, the line is level."""
    unused = A.diagonal(axis1=1, axis2=2) == 0
    return np.linalg.solve(A + unused[:, None] * np.eye(A.shape[1]), b)


def steady(
    X: Array, w: Matrix, x: Matrix, queries: Matrix, tau: float, left_out: Indices | None
) -> tuple[Array, Matrix, Array]:
    """X and w, recast in place for each query whose solve rounding would spoil, and `undo`.

    `undo` turns the θ for the new columns into the θ for those that were given.
    """
    A = np.sum([(X[:, i].mT * w[:, None, i]) @ X[:, i] for i in blocks(*x.shape)], axis=0)  # XᵀWX
    diagonal = A.diagonal(axis1=1, axis2=2)
    scale = np.sqrt(np.where(diagonal > 1e-200, diagonal, np.inf))
    lost = np.linalg.det(A / scale[:, None] / scale[:, :, None]) < 1e-6
    undo = np.zeros_like(A) + np.eye(A.shape[1])
    if lost.any():
        own = None if left_out is None else left_out[lost]
        X[lost], w[lost], undo[lost] = _recast(x, queries[lost], tau, own)
    return X, w, undo


def _recast(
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

    size, used = 1 + x.shape[1], slice(1, 1 + n)  # x varies in n directions; other columns stay 0.
    Z, undo = np.zeros((*far.shape, size)), np.zeros((len(queries), size, size))
    Z[..., 0], Z[..., used] = 1, d
    undo[:, 0, 0], undo[:, :1, used] = 1, (queries - origin)[:, None] @ axes  # the height
    undo[:, 1:, used] = axes  # the slopes
    return Z, np.exp(log_w), undo
