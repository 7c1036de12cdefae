"""Logistic regression at the top of ℓ, and where ℓ has no top because θ can grow for ever.

A *margin* is the score θᵀx, signed to be positive on the right side of the boundary.
"""

import numpy as np
from numpy.typing import NDArray

from cs229nb._types import Array, Matrix, Vector

SURE = 12  # With a greater margin, the wrong label has a chance of under 10⁻⁵.
STILL = 1e-6  # A margin that changes by less than this has not moved.


def log_sigmoids(z: Array) -> tuple[Array, Array]:
    """log g(z) and log(1 − g(z)), written so that no power of e can overflow."""
    shared = np.log1p(np.exp(-abs(z)))
    return np.minimum(z, 0) - shared, np.minimum(-z, 0) - shared


def mirrored(X: Matrix, y: Vector) -> tuple[Matrix, Vector]:
    """The same problem with every label 0: a positive at x counts just as a negative at −x does.

    A float tells 10⁻²⁰ from 0, but not 1 − 10⁻²⁰ from 1, so sure examples then keep their say.
    """
    return X * (1 - 2 * y)[:, None], np.zeros(len(y))


def invertible(H: Matrix) -> Matrix:
    """H, bent in place just enough to have an inverse even where every h rounds to 0 or 1."""
    diagonal = H.ravel("K")[:: len(H) + 1]
    diagonal *= 1 + 1e-14
    diagonal -= 1e-60
    return H


def negligible(X: Matrix, theta: Vector, move: Vector) -> bool:
    """Does this Newton move change no score? The error that it leaves is about its square."""
    if move @ move > 1e-6 * (len(X) + theta @ theta):  # a quick no
        return False
    return bool((abs(X @ move) < 1e-5 * (1 + abs(X @ theta))).all())


def way_out(X: Matrix, y: Vector, theta: Vector) -> Vector | None:
    """A direction that raises some margins for ever and lowers none, if θ shows one.

    It is θ itself if every example is on its right side. Otherwise it is the part of θ that only
    the examples which θ is already sure of can feel.
    """
    signs = 2 * y - 1
    margins = X @ theta * signs
    if margins.min() > STILL:
        return theta
    held = margins <= SURE
    while not held.all():
        rows = X.compress(held, axis=0)
        products = rows.T @ rows
        scale = np.sqrt(products.diagonal()) + 1e-300
        if np.linalg.det(products / scale / scale[:, None]) > 1e-9:  # They feel every direction.
            return None
        scale = np.maximum(scale, 1e-14 * scale.max())
        way = theta - np.linalg.lstsq(rows / scale, rows @ theta, rcond=1e-10)[0] / scale
        rises = X @ way * signs
        if rises.min() > -STILL:
            return way if rises.max() > 1 else None
        if held[rises.argmin()]:
            return None
        held[rises.argmin()] = True  # This one would fall, so it must stay where it is too.
    return None


def separable(X: Matrix, y: Vector, theta: Vector) -> bool:
    """Does θ show that ℓ has no maximum?"""
    return way_out(X, y, theta) is not None


def separating_columns(X: Matrix, apart: NDArray[np.bool_], way: Vector) -> list[int]:
    """The columns of X that set some rows `apart`: each alone if they can, or as `way` mixes."""
    rest = X[~apart]
    flags = (X[apart] != rest[0]) & (rest == rest[0]).all(axis=0)
    if flags.any(axis=1).all():
        return np.flatnonzero(flags.any(axis=0)).tolist()
    effects = abs(way) * np.ptp(X, axis=0)
    return np.flatnonzero(effects > 1e-6 * effects.max()).tolist()
