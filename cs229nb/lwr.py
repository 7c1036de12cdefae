"""Locally weighted regression: a new line for every query, fitted mostly to the examples near it."""

import numpy as np

from cs229nb.checks import Array, Inputs, Number, Positive, Values, Vector, checked
from cs229nb.features import add_intercept

BLOCK = 2**14  # Numbers worked on at once: few enough to stay in the processor's cache.


@checked
@np.errstate(over="ignore")
def weights(x: Vector, x0: Number, tau: Positive) -> Array:
    """w = exp(−(x − x₀)² / 2τ²): 1 at x₀, and less the further away an example is."""
    return np.exp(-0.5 * ((x - x0) / tau) ** 2)


@checked
def local_prediction(x: Vector, y: Vector, x0: Number, tau: Positive) -> float:
    """h(x₀), from the weighted normal equation XᵀWXθ = XᵀWy."""
    w = weights(x, x0, tau)
    X = add_intercept(x - x0)  # Measured from x₀, so h(x₀) is θ₀.
    XtW = X.T * w
    if w.max() < 1e-9 or np.linalg.cond(XtW @ X) > 1e6:  # Rounding would spoil the answer,
        return float(predict(x, y, np.array(x0), tau))  # so solve the same equation with care.
    theta = np.linalg.solve(XtW @ X, XtW @ y)
    return float(theta[0])


@checked
def predict(x: Inputs, y: Vector, queries: Values, tau: Positive) -> Array:
    """h at each query. x is raw, (m,) or (m, n), and the queries are (q,) or (q, n) to match.

    As τ → 0, or far from the data, this is the line through the two nearest distinct x, with ties
    averaged. In a direction in which x never varies, the line is level.
    """
    return local_lines(x, y, queries, tau)[0]


@checked
def local_lines(x: Inputs, y: Vector, queries: Values, tau: Positive) -> tuple[Array, Array]:
    """The height and the slope of each query's own line. The slopes are shaped like the queries."""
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
def smoother(x: Vector, queries: Values, tau: Positive) -> Array:
    """The q × m matrix S for which predict(x, y, queries, tau) is S @ y, whatever y is."""
    return _lines(x, np.eye(len(x)), queries, tau)[:, 0]


def _lines(x: Array, Y: Array, queries: Array, tau: float, leave_out: bool = False) -> Array:
    """Height and slopes for each query and each column of Y: shape (queries, 1 + n, columns)."""
    x = np.ascontiguousarray(x.reshape(len(x), -1).T)  # One row per feature.
    queries = queries.reshape(-1, len(x))
    low, high = x.min(axis=1), x.max(axis=1)
    units = np.ldexp(1.0, np.frexp(high - low)[1])  # Powers of two, so dividing by them is exact.
    x, inside = x / units[:, None], np.clip(queries, low, high) / units
    queries = queries / units
    stretch = (units / units.max()) ** 2  # Distances are still those of the raw x.
    sharpness = 0.5 / min(max(tau / float(units.max()), 1e-150), 1e150) ** 2
    level = np.median(Y, axis=0)
    Y = Y - level

    lines = np.empty((len(queries), 1 + len(x), Y.shape[1]))
    size = max(1, BLOCK // x.size)
    for start in range(0, len(queries), size):
        block = slice(start, start + size)
        # |x − query|², less a constant that far from the data would swamp the differences.
        gap = x - inside[block, :, None]
        gap *= gap + 2 * (inside - queries)[block, :, None]
        distance = np.einsum("qnm,n->qm", gap, stretch)
        del gap
        if leave_out:
            np.fill_diagonal(distance[:, block], np.inf)
        lines[block] = _solve(x, Y, queries[block], distance, sharpness)
    lines[:, 0] += level
    lines[:, 1:] /= units[:, None]
    return lines


@np.errstate(over="ignore")
def _solve(x: Array, Y: Array, queries: Array, distance: Array, sharpness: float) -> Array:
    """Solve XᵀW(Xθ − y) = 0 for a block of queries, however unequal the weights are.

    Written as it stands, the nearest example can outweigh the rest by more than a float can hold,
    and yet the slope rests on them alone. So measure x from the nearest example. It then drops out
    of the slope's equation, which can be divided by the weight of the second nearest. With more
    features, repeat: turn the axes so that the second nearest drops out of the remaining equations.
    """
    (q, m), n = distance.shape, len(x)
    each = np.arange(q)
    A, b = np.empty((q, 1 + n, 1 + n)), np.empty((q, 1 + n, Y.shape[1]))

    def equation(row: int, leader: Array, column: Array | None = None) -> None:
        w = distance[each, leader, None] - distance
        w *= sharpness
        np.exp(w.clip(-200, 0, out=w), out=w)  # Below e⁻²⁰⁰ a weight is only slower to compute.
        if column is not None:
            w *= column
        A[:, row, 0], A[:, row, 1:], b[:, row] = w.sum(axis=1), np.vecdot(d, w[:, None]), w @ Y

    nearest = distance.argmin(axis=1)
    origin = x.T[nearest]
    d = x - origin[:, :, None]
    equation(0, nearest)

    rest, axes = d, np.broadcast_to(np.eye(n), (q, n, n))
    rounding = 1e-10 * np.abs(d).max(axis=1) if n > 1 else 0.0
    for row in range(1, 1 + n):
        counts = np.abs(rest).max(axis=1) > rounding if n > 1 else rest[:, 0] != 0
        candidates = np.where(counts, distance, np.inf)
        leader = candidates.argmin(axis=1)
        level = np.isinf(candidates[each, leader])  # No example lies along this axis: slope 0.
        leader[level] = nearest[level]
        if row < n:
            turn = np.linalg.qr(rest[each, :, leader, None], "complete").Q.mT
            rest, axes = turn @ rest, turn @ axes
        equation(row, leader, rest[:, 0] * counts if n > 1 else rest[:, 0])
        A[level, row, 0], A[level, row, 1:], b[level, row] = 0, axes[level, 0], 0
        rest, axes = rest[:, 1:], axes[:, 1:]

    theta = np.linalg.solve(A, b)
    theta[:, 0] += np.einsum("qn,qnk->qk", queries - origin, theta[:, 1:])
    return theta
