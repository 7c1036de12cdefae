"""Swap the columns of X for well-behaved ones that make the same predictions.

XᵀX is hard on a computer when columns are huge, tiny or nearly alike. The fitting functions
therefore solve for weights φ on uncorrelated columns Z of equal size, and convert back to θ.
"""

import math
from typing import NamedTuple

import numpy as np

from cs229nb._arguments import Array, Matrix, NonNegative, Numbers, checked
from cs229nb.features import ROUNDING


class Whitened(NamedTuple):
    """Zφ = Xθ when θ = to_theta @ φ. Z has fewer columns than X if those of X are dependent."""

    Z: Array
    to_theta: Array
    shrink: Array  # |shrink @ φ|² = λ Σθⱼ², the intercept left out


@checked
def whiten(X: Matrix, penalty: NonNegative = 0.0) -> Whitened:
    """Columns Z with ZᵀZ + shrinkᵀshrink = I. Of the θ that predict alike, we get the shortest."""
    m, n = X.shape
    columns = np.array(X.T, order="C")  # one per row, which numpy sweeps much faster
    low, high = columns.min(axis=1), columns.max(axis=1)
    size = np.maximum(high, -low)
    varies = high - low > ROUNDING * size

    # Centre the columns, if there is an intercept to take up their means.
    to_theta, roots, spread = np.eye(n), np.full(n, math.sqrt(penalty)), size
    if constants := [j for j in range(n) if size[j] and not varies[j]]:
        intercept = min(constants, key=lambda j: high[j] != 1)
        centre, spread = columns.sum(axis=1) / m, (high - low) * varies
        centre[intercept], spread[intercept], roots[intercept] = 0, size[intercept], 0
        columns -= centre[:, None]
        columns[spread == 0] = 0
        to_theta[intercept] -= centre / high[intercept]

    # Bring them to one size.
    scale = np.hypot(spread * math.sqrt(m), roots)
    scale[scale == 0] = 1
    columns /= scale[:, None]
    to_theta, shrink = to_theta / scale, np.diag(roots / scale)

    # Rotate them apart, and drop each direction that is no longer than the rounding in it.
    lengths, axes = principal_axes(columns.T, shrink)
    kept = lengths > ROUNDING * math.sqrt(m) * (size * (spread > 0) / scale @ abs(axes) + n)
    rotation = axes.compress(kept, axis=1) / lengths[kept]
    to_theta = _shortest(to_theta.dot(rotation), to_theta, axes.compress(~kept, axis=1))
    return Whitened(rotation.T.dot(columns).T, to_theta, shrink.dot(rotation))


@checked
def principal_axes(top: Numbers, bottom: Numbers) -> tuple[Array, Array]:
    """Singular values, smallest first, and right singular vectors of `top` stacked on `bottom`."""
    squares, axes = np.linalg.eigh(top.T.dot(top) + bottom.T.dot(bottom))
    if squares[0] > 1e-10 * squares[-1]:
        return np.sqrt(squares), axes
    # Squaring is quick, but here it has lost the smallest values to rounding.
    _, lengths, rows = np.linalg.svd(np.linalg.qr(np.vstack([top, bottom]), mode="r"))
    return lengths[::-1], rows[::-1].T


def _shortest(thetas: Array, to_theta: Array, dropped: Array) -> Array:
    """Take out of each column of `thetas` the part that changes no prediction."""
    if not dropped.size:
        return thetas
    idle = to_theta @ dropped
    idle[abs(idle) < 1e-13 * abs(to_theta).sum(axis=1, keepdims=True)] = 0
    idle /= abs(idle).max(axis=0)
    return thetas - idle @ np.linalg.lstsq(idle, thetas)[0]
