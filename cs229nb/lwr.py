"""Locally weighted regression: a new line for every query, fitted mostly to nearby examples."""

import functools

import numpy as np
from numpy.typing import NDArray

from cs229nb._arguments import Array, Column, Inputs, Number, Numbers, Positive, Vector, checked
from cs229nb.features import add_intercept

BLOCK = 2**14  # Numbers worked on at once: few enough to stay in the processor's cache.


@checked
@np.errstate(over="ignore")
def weights(x: Vector, x0: Number, tau: Positive) -> Array:
    """w = exp(−(x − x₀)² / 2τ²): 1 at x₀, and less the further away an example is."""
    return np.exp(-0.5 * ((x - x0) / tau) ** 2)


@checked
@np.errstate(over="ignore", invalid="ignore")
def local_prediction(x: Vector, y: Vector, x0: Number, tau: Positive) -> float:
    """h(x₀), from the weighted normal equation XᵀWXθ = XᵀWy."""
    w = weights(x, x0, tau)
    X = add_intercept(x - x0)  # With x measured from x₀, h(x₀) is just θ₀.
    XtW = X.T * w  # XᵀW, without building the m × m matrix W.

    # A safety net, not part of the formula: an answer to the exercise can leave it out. If the bell
    # barely reaches two examples, rounding spoils the solve. `predict` finds the same line safely.
    if not (w.max() > 1e-9 and np.linalg.cond(XtW @ X, 1) < 1e6):
        return float(predict(x, y, np.array(x0), tau))

    theta = np.linalg.solve(XtW @ X, XtW @ y)
    return float(theta[0])


@checked
def predict(x: Inputs, y: Vector, queries: Numbers, tau: Positive) -> Array:
    """h at each query. x is raw, (m,) or (m, n), and the queries are (q,) or (q, n) to match.

    As τ → 0, or far from the data, this is the line through the two nearest distinct x, with ties
    averaged. In a direction in which x never varies, the line is level.
    """
    return local_lines(x, y, queries, tau)[0]


@checked
def local_lines(x: Inputs, y: Vector, queries: Numbers, tau: Positive) -> tuple[Array, Array]:
    """The height and the slope of each query's own line. The slopes are shaped like the queries."""
    if x.ndim == 1 and queries.shape[1:] == (1,):
        queries = queries[:, 0]
    if x.ndim == 1 and queries.ndim > 1:
        raise ValueError(f"queries must be one column, as x is, but its shape is {queries.shape}.")
    if x.ndim == 2 and (queries.ndim > 2 or queries.shape[-1:] != x.shape[1:]):
        raise ValueError(
            f"queries must have {x.shape[1]} columns, as x has, but its shape is {queries.shape}."
        )
    lines = _lines(x, y[:, None], queries, tau)
    shape = queries.shape if x.ndim == 1 else queries.shape[:-1]
    return lines[:, 0].reshape(shape), lines[:, 1:].reshape(queries.shape)


@checked
def leave_one_out(x: Inputs, y: Vector, tau: Positive) -> Array:
    """h at each example, fitted to all the other examples."""
    if len(x) < 2:
        raise ValueError("x needs at least 2 rows to leave one out, but it has 1.")
    return _lines(x, y[:, None], x, tau, leave_out=True)[:, 0, 0]


@checked
def smoother(x: Vector, queries: Column, tau: Positive) -> Array:
    """The q × m matrix S for which predict(x, y, queries, tau) is S @ y, whatever y is."""
    return _lines(x, np.eye(len(x)), queries, tau)[:, 0]


def _lines(x: Array, Y: Array, queries: Array, tau: float, leave_out: bool = False) -> Array:
    """Height and slopes for each query and each column of Y: shape (queries, 1 + n, columns)."""
    x = np.array(x.reshape(len(x), -1).T, order="C")  # One row per feature.
    queries = queries.reshape(-1, len(x))
    low, high = x.min(axis=1), x.max(axis=1)
    units = np.ldexp(1.0, np.frexp(high - low)[1])  # Powers of two, so dividing by them is exact.
    x /= units[:, None]
    queries, inside = queries / units, np.clip(queries, low, high) / units
    stretch = (units / units.max()) ** 2  # Distances are still those of the raw x.
    sharpness = 0.5 / min(max(tau / float(units.max()), 1e-150), 1e150) ** 2
    typical = np.median(Y[:: 1 + len(Y) // 100], axis=0)
    Y = Y - typical  # So that a large offset costs the slopes no digits.

    lines = np.empty((len(queries), 1 + len(x), Y.shape[1]))
    size = max(1, min(BLOCK // x.size, len(queries)))
    # Every block reuses one workspace: fresh memory would cost more than the arithmetic.
    distances, ws = np.empty((2, size, len(Y)))
    offsets = np.empty((size, *x.shape))
    for start in range(0, len(queries), size):
        block = slice(start, start + size)
        distance, w, d = (work[: len(queries[block])] for work in (distances, ws, offsets))
        _measure(x, queries[block], inside[block], stretch, distance, spare=w)
        if leave_out:
            np.fill_diagonal(distance[:, block], np.inf)
        lines[block] = _solve(x, Y, queries[block], sharpness, distance, w, d)
    lines[:, 0] += typical
    lines[:, 1:] /= units[:, None]
    return lines


def _measure(
    x: Array, queries: Array, inside: Array, stretch: Array, distance: Array, spare: Array
) -> None:
    """Set distance to |x − query|² − |inside − query|², which keeps its digits far from x."""
    for j, beyond in enumerate((inside - queries).T):
        gap = np.subtract(x[j], inside[:, j, None], out=spare if j else distance)
        gap *= gap + 2 * beyond[:, None] if beyond.any() else gap
        if stretch[j] != 1:
            gap *= stretch[j]
        if j:
            distance += gap


def _dropped_out(d: Array, axes: Array) -> NDArray[np.bool_]:
    """Which of the offsets d have nothing but rounding along these axes."""
    if d.shape[1] == 1:
        return np.asarray(d[:, 0] == 0)
    squares = functools.partial(np.einsum, "qnm,qnm->qm")
    parts = ((axes @ part, part) for part in np.array_split(d, 1 + d.size // (4 * BLOCK), axis=2))
    return np.hstack([squares(rest, rest) <= 1e-20 * squares(part, part) for rest, part in parts])


@np.errstate(over="ignore")
def _solve(
    x: Array, Y: Array, queries: Array, sharpness: float, distance: Array, w: Array, d: Array
) -> Array:
    """Solve XᵀW(Xθ − y) = 0 for a block of queries, however unequal the weights are.

    Written as it stands, the nearest example can outweigh the rest by more than a float can hold,
    and yet the slope rests on them alone. So measure x from the nearest example. It then drops out
    of the slope's equation, which can be divided by the weight of the second nearest. With more
    features, repeat: turn the axes so that the second nearest drops out of the remaining equations.
    `w` and `d` are room for the weights and for x so measured. `distance` is used up.
    """
    q, n = queries.shape
    each = np.arange(q)
    A, b = np.empty((q, 1 + n, 1 + n)), np.empty((q, 1 + n, Y.shape[1]))

    def weigh_against(least: Array) -> None:
        np.multiply(np.subtract(least[:, None], distance, out=w), sharpness, out=w)
        np.exp(w.clip(-300, 0, out=w), out=w)  # Any smaller is only slower to compute.

    def equation(row: int, v: Array) -> None:
        """Σ v (h − y) = 0, where v is the weights times one column of X."""
        A[:, row, 0], A[:, row, 1:], b[:, row] = v.sum(axis=1), np.vecdot(d, v[:, None]), v @ Y

    nearest = distance.argmin(axis=1)
    origin = x.T[nearest]
    weigh_against(distance[each, nearest])
    np.subtract(x, origin[:, :, None], out=d)
    equation(0, w)

    axes = np.broadcast_to(np.eye(n), (q, n, n))
    for row in range(1, 1 + n):
        dropped = _dropped_out(d, axes)
        np.copyto(distance, np.inf, where=dropped)
        leader = distance.argmin(axis=1)
        level = np.isinf(distance[each, leader])  # None is left: slope 0.
        if w[each, leader].min() < 1e-3:
            weigh_against(np.where(level, 0, distance[each, leader]))
        if row < n:
            axes = np.linalg.qr(axes @ d[each, :, leader, None], "complete").Q.mT @ axes
        if n > 1:
            w[dropped] = 0
        equation(row, np.multiply(w, d[:, 0], out=w) if n == 1 else w * (axes[:, :1] @ d)[:, 0])
        A[level, row, 0], A[level, row, 1:], b[level, row] = 0, axes[level, 0], 0
        axes = axes[:, 1:]

    theta = np.asarray(np.linalg.solve(A, b), dtype=float)
    theta[:, 0] += np.einsum("qn,qnk->qk", queries - origin, theta[:, 1:])
    return theta
