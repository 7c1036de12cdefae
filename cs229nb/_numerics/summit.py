"""Logistic regression at the top of ℓ, and where ℓ has no top because θ can grow for ever.

A *margin* is the score θᵀx, signed to be positive on the right side of the boundary.
"""

import numpy as np

from cs229nb._arguments import Array, Matrix, Vector
from cs229nb._numerics.whitening import whiten

STILL = 1e-6  # A margin that changes by less than this has not moved.


def log_sigmoids(z: Array) -> tuple[Array, Array]:
    """log g(z) and log(1 − g(z)), written so that no power of e can overflow."""
    shared = np.log1p(np.exp(-abs(z)))
    return np.minimum(z, 0) - shared, np.minimum(-z, 0) - shared


def invertible(H: Matrix) -> Matrix:
    """H, bent in place just enough to have an inverse even where every h rounds to 0 or 1."""
    H.ravel("K")[:: len(H) + 1] -= 1e-15
    return H


def negligible(X: Matrix, theta: Vector, move: Vector) -> bool:
    """Does this Newton move change no score? The error that it leaves is about its square."""
    if move @ move > 1e-6 * (len(X) + theta @ theta):  # a quick answer, since X is whitened
        return False
    return bool((abs(X @ move) < 1e-5 * (1 + abs(X @ theta))).all())


def separable(X: Matrix, y: Vector, theta: Vector, move: Vector) -> bool:
    """Can some margins grow for ever, at no cost to the rest?

    Yes if θ has every example on its right side, or if the last move raised some margins and left
    the others exactly alone.
    """
    scores = np.array([theta, move]) @ X.T
    scores *= 2 * y - 1
    least_margin, least_change = scores.min(axis=1).tolist()
    if least_margin > STILL:
        return True
    change = scores[1]
    if abs(least_change) > STILL or change.max() < 0.1:
        return False
    # One very distant example also moves alone. Make sure that the others can stay still.
    rising = change > STILL
    move = move - np.linalg.lstsq(X[~rising], X[~rising] @ move, rcond=1e-13)[0]
    return bool(((X @ move * (2 * y - 1))[rising] > change[rising] / 2).all())


def separated_by(X: Matrix, y: Vector, thetas: Matrix) -> tuple[int, list[int]]:
    """For a path that ended as separable: how many rows can be set apart, and by which columns."""
    if (X @ thetas[-1] * (2 * y - 1)).min() > 0:
        return len(y), []
    move = thetas[-1] - thetas[-2]
    rising = X @ move * (2 * y - 1) > 1e-3
    rest = X[~rising]
    flags = (X[rising] != rest[0]) & (rest == rest[0]).all(axis=0)
    if flags.any(axis=1).all():  # Each of these rows is marked by some column alone.
        columns = flags.any(axis=0)
    else:
        effects = abs(move) * np.ptp(X, axis=0)
        columns = effects > 1e-3 * effects.max()
    return int(rising.sum()), np.flatnonzero(columns).tolist()


def held_in_place(X: Matrix, theta: Vector) -> bool:
    """Is θ fixed by the examples that it is unsure of? If not, level ground may be no summit."""
    unsure = abs(X @ theta) < 8
    return bool(unsure.any()) and whiten(X[unsure]).Z.shape[1] == whiten(X).Z.shape[1]
