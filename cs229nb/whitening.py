"""Swap the columns of X for well-behaved ones that make the same predictions.

XᵀX is hard on a computer when columns are huge, tiny or nearly alike. The fitting functions
therefore solve for weights φ on uncorrelated columns Z of equal size, and convert back to θ.
"""

from typing import NamedTuple

import numpy as np

from cs229nb.checks import Array, Matrix, NonNegative, checked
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
    constant = high - low <= ROUNDING * size

    # Centre the columns, if there is an intercept to take up their means.
    to_theta, roots = np.eye(n), np.full(n, np.sqrt(penalty))
    spread = size
    if (candidates := constant & (size > 0)).any():
        intercept = np.argmax(candidates * (1 + (high == 1)))
        centre = np.where(constant, high, columns.mean(axis=1))
        spread = np.where(constant, 0, high - low)
        centre[intercept], spread[intercept], roots[intercept] = 0, size[intercept], 0
        columns -= centre[:, None]
        columns[spread == 0] = 0
        to_theta[intercept] -= centre / high[intercept]

    # Bring them to one size.
    scale = np.hypot(spread * np.sqrt(m), roots)
    scale[scale == 0] = 1
    columns /= scale[:, None]
    to_theta, roots = to_theta / scale, roots / scale

    # Rotate them apart, and drop each direction that is no longer than the rounding in it.
    triangle = np.linalg.qr(columns.T, mode="r")
    _, lengths, directions = np.linalg.svd(np.vstack([triangle, np.diag(roots)]), False)
    rounding = ROUNDING * np.sqrt(m) * (abs(directions) @ (size * (spread > 0) / scale) + n)
    kept = lengths > rounding
    rotation = directions[kept].T / lengths[kept]
    shrink = roots[:, None] * rotation
    to_theta = _shortest(to_theta @ rotation, to_theta, directions[~kept])
    return Whitened((rotation.T @ columns).T, to_theta, shrink)


def _shortest(thetas: Array, to_theta: Array, dropped: Array) -> Array:
    """Take out of each column of `thetas` the part that changes no prediction."""
    if not len(dropped):
        return thetas
    idle = to_theta @ dropped.T
    idle[abs(idle) < 1e-13 * abs(to_theta).sum(axis=1, keepdims=True)] = 0
    idle /= abs(idle).max(axis=0)
    return thetas - idle @ np.linalg.lstsq(idle, thetas)[0]
