"""Swap the columns of X for well-behaved ones that make the same predictions.

XᵀX is hard on a computer when columns are huge, tiny, nearly alike or more than the rows. So a fit
runs its formula on columns Z that are of one size and far from alike, and `undo` gives θ.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from cs229nb._numerics.blocks import quick_to_sweep
from cs229nb._numerics.rounding import ROUNDING, is_constant, stand_out
from cs229nb._types import Matrix, Vector


class Whitened(NamedTuple):
    """Z = X @ undo. Z has fewer columns than X if those of X are dependent."""

    Z: Matrix
    P: Matrix  # the penalty: φᵀPφ = λ Σθⱼ² for θ = undo @ φ, with the intercept left out
    undo: Matrix


class _Centred:
    """X less the middle of each column, if it has an intercept to take those up.

    The middle is a median of a few rows, which one wild value cannot drag, unless `exactly` asks
    for the mean.
    """

    def __init__(self, X: Matrix, exactly: bool = False) -> None:
        m, first = len(X), X[0]
        self.columns = X = quick_to_sweep(X)
        self.intercept: int | None = None
        self.middle = np.zeros(len(first))
        # Only a column that ends as it starts can be constant, so few need a whole look.
        alike = (abs(X[-1] - first) <= ROUNDING * abs(first)).nonzero()[0].tolist()
        constant = [j for j in alike if first[j] and is_constant(X[:, j].min(), X[:, j].max())]
        if constant:
            self.intercept = j = min(constant, key=lambda j: first[j] != 1)
            few = np.sort(X[:: 1 + m // 24], axis=0)
            self.middle = X.mean(axis=0) if exactly else few[len(few) // 2]
            self.middle[j] = 0
            self.columns, self.shift = X - self.middle, self.middle / first[j]
            for other in set(constant) - {j}:
                self.columns[:, other] = 0

    def undo(self, thetas: Matrix) -> Matrix:
        """Turn each column of `thetas`, in place, into the θ that predicts the same from X."""
        if self.intercept is not None:
            thetas[self.intercept] -= self.shift @ thetas
        return thetas


def whiten(X: Matrix, penalty: float = 0.0, *, always_rotate: bool = False) -> Whitened:
    """Columns Z that can predict all that X can. Of the θ that predict alike, the shortest wins."""
    if X.shape[1] > len(X):
        return _whiten_wide(X, penalty)
    return _whiten_tall(_Centred(X), penalty, X, always_rotate)


def directions_of(x: Matrix) -> Matrix:
    """Columns that turn a difference between rows of x into independent parts of equal size."""
    differences = _Centred(x - x[0])
    differences.middle = x[0]  # Their rounding is that of x.
    return _whiten_tall(differences, 0, x, always_rotate=True).undo


def _whiten_tall(centred: _Centred, penalty: float, X: Matrix, always_rotate: bool) -> Whitened:
    """Centre the columns, bring them to one size, and rotate them apart if they need it."""
    columns, (m, n) = centred.columns, X.shape
    penalties = np.full(n, float(penalty))
    if centred.intercept is not None:
        penalties[centred.intercept] = 0
    products = columns.T @ columns
    spread = np.sqrt(products.diagonal())
    products += np.diag(penalties)
    scale = np.sqrt(products.diagonal())
    scale[scale == 0] = 1

    squares, axes = np.linalg.eigh(products / scale / scale[:, None])
    if squares[0] > 1e-10 * squares[-1]:
        lengths = np.sqrt(squares)
    else:  # Squaring is quick, but here it has lost the smallest lengths to rounding.
        stacked = np.vstack([columns, np.diag(np.sqrt(penalties))]) / scale
        _, lengths, rows = np.linalg.svd(np.linalg.qr(stacked, mode="r"))
        axes = rows.T
    sizes = (spread + np.sqrt(m) * abs(centred.middle) * (spread > 0)) / scale
    kept = stand_out(lengths, axes, sizes, spread / scale, X)

    if kept.all() and squares[0] > 1e-3 * squares[-1] and not always_rotate:
        Z, undo = columns / scale, centred.undo(np.diag(1 / scale))
    else:
        rotation = axes[:, kept] / lengths[kept] / scale[:, None]
        Z, undo = (rotation.T @ columns.T).T, centred.undo(rotation)
    if len(undo.T) < n:
        blur = 1e-13 + 10 * lengths[~kept] / (lengths.max() or 1)
        undo = _shortest(undo, axes[:, ~kept], blur, centred.undo(np.diag(1 / scale)))
    return Whitened(Z, (undo.T * penalties) @ undo, undo)


def _shortest(thetas: Matrix, dropped: Matrix, blur: Vector, to_theta: Matrix) -> Matrix:
    """Take out of each column of `thetas` the part that changes no prediction.

    Each dropped axis is known only to within its `blur`, so an entry below that has no say.
    """
    idle = to_theta @ dropped
    sure = np.where(abs(idle) < blur * abs(to_theta).sum(axis=1, keepdims=True), 0, idle)
    size = abs(idle).max(axis=0)
    return thetas - idle / size @ np.linalg.lstsq(sure / size, thetas)[0]


def _whiten_wide(X: Matrix, penalty: float) -> Whitened:
    """The shortest θ is a mixture of the m rows, so m × m matrices are enough."""
    centred = _Centred(X, exactly=True) if penalty else None  # A penalty frees the intercept.
    A, j = (centred.columns, centred.intercept) if centred else (X, None)
    if j is not None:  # Make the intercept the longest axis, so that it mixes with no other.
        stretch = 2 * np.linalg.norm(A) / np.linalg.norm(A[:, j])
        A[:, j] *= stretch
    squares, Z = np.linalg.eigh(A @ A.T)
    if squares[0] > 1e-9 * squares[-1]:
        undo = A.T @ (Z / squares)
    else:
        Z, lengths, rows = np.linalg.svd(A, full_matrices=False)
        sizes = np.linalg.norm(X, axis=0)
        kept = stand_out(lengths, rows.T, sizes, np.sqrt(len(X)) * X.std(axis=0), X)
        Z, squares, undo = Z[:, kept], lengths[kept] ** 2, rows[kept].T / lengths[kept]
    penalties = penalty / squares  # undoᵀ undo is diagonal
    if centred and j is not None:
        penalties[squares.argmax()] = 0
        undo[j] *= stretch
        undo = centred.undo(undo)
    return Whitened(Z, np.diag(penalties), undo)


def whiten_with_prior(X: Matrix, penalty: float) -> Whitened:
    """The same when every θⱼ is penalised, so that no direction is dropped.

    `undo` is triangular with a positive diagonal, so it moves smoothly as X and the penalty do.
    """
    m, n = X.shape
    Q, R = np.linalg.qr(np.vstack([X, np.sqrt(penalty) * np.eye(n)]))
    signs = np.sign(np.diag(R))
    Q = Q * signs
    return Whitened(Q[:m], Q[m:].T @ Q[m:], np.linalg.inv(R) * signs)


def axes_by_svd(x: Matrix) -> tuple[Vector, Matrix]:
    """What eigh gives for xᵀx / m, without the squaring that rounds its smallest values away."""
    _, lengths, rows = np.linalg.svd(np.linalg.qr(x, mode="r"))
    return lengths[::-1] ** 2 / len(x), rows[::-1].T


def within_span(x: Matrix) -> tuple[Matrix, Matrix]:
    """x on at most m perpendicular unit axes, and those axes. Only a wide table is changed."""
    m, n = x.shape
    if n <= m:
        return x, np.eye(n)
    axes, R = np.linalg.qr(x.T)
    return R.T, axes


def as_if_standardised(X: Matrix) -> Callable[[Vector], Vector]:
    """A function that turns a gradient into the one along the standardised columns of X.

    Centring takes from each column its part along the intercept. If there is no intercept, the
    flattest column stands in for it, so that columns with a large offset are still told apart.
    """
    columns = np.asfortranarray(X)
    squares = np.vecdot(columns.T, columns.T)
    squares[squares == 0] = 1
    flattest = (columns.sum(axis=0) ** 2 / squares).argmax()
    intercept = columns[:, flattest]
    mean = intercept @ columns / squares[flattest]
    mean[flattest] = 0
    centred = columns.T - np.outer(mean, intercept)
    rest = np.vecdot(centred, centred)
    spread = np.sqrt(np.where(rest > 1e-28 * squares, rest, np.inf) / len(X))
    return lambda gradient: (gradient - mean * gradient[flattest]) / spread
