"""Many queries at once. Their tables are stacked along an extra first axis: the query."""

import numpy as np

from cs229nb._numerics.blocks import blocks
from cs229nb._types import Array, Matrix


def stacks(queries: Array, x: Array) -> list[Matrix]:
    """The queries as rows, in groups whose tables fit in the processor's cache."""
    rows = queries.reshape(-1, x[0].size)
    return [rows[block] for block in blocks(len(rows), x.size)]


def joined(results: list[Array], queries: Array, x: Array) -> Array:
    """The results for those groups as one array. A lone query has no axis of its own."""
    every = np.concatenate(results)
    return every if queries.ndim >= x.ndim else every[0, ...]


def ones_and_offsets(x: Matrix, x0: Matrix) -> Array:
    """add_intercept(x − x₀) for each query, stored column by column, which numpy sweeps faster."""
    X = np.ones((len(x0), 1 + x.shape[1], len(x))).mT
    np.subtract(x, x0[:, None], out=X[:, :, 1:])
    return X
