"""Arrangements of the same numbers that numpy works through faster, in less memory."""

from collections.abc import Iterator

import numpy as np

from cs229nb._types import Array, Indices, Matrix

BLOCK = 2**14  # numbers worked on at once: few enough to stay in the processor's cache


def blocks(count: int, numbers_each: int) -> list[slice]:
    """Slices that cover `count` items, each of which needs `numbers_each` numbers."""
    size = max(1, BLOCK // max(1, numbers_each))
    return [slice(start, start + size) for start in range(0, max(1, count), size)]


def quick_to_sweep(x: Array) -> Array:
    """x, stored column by column if its rows are so short that numpy would crawl along them."""
    return np.asfortranarray(x) if x[0].size < 12 else x


def squared_distances(x: Matrix, centres: Matrix) -> Iterator[Matrix]:
    """Σ (x − μ)², as centres × examples, for one block of examples after another.

    On a large table, one matrix product is far quicker: |x − μ|² = |x|² − 2μᵀx + |μ|². That leaves
    out |x|², which is the same for every centre. It is used only where it keeps enough digits.
    """
    by_product = False
    if x.size > 4000:
        products = centres @ centres.T
        squares = products.diagonal()[:, None]
        gaps = (squares + squares.T - 2 * products)[~np.eye(len(centres), dtype=bool)]
        by_product = (gaps > 1e-6 * squares.max()).all()
    for rows in blocks(len(x), len(centres)):
        if by_product:
            yield squares - 2 * centres @ x[rows].T
        else:
            yield ((x[rows].T - centres[:, :, None]) ** 2).sum(axis=1)


def argmin_down(table: Matrix) -> Indices:
    """table.argmin(axis=0), which numpy finds slowly when there are few rows and many columns."""
    k, m = table.shape
    if m < 1000:
        return table.argmin(axis=0)
    countdown = np.arange(k, 0, -1, dtype=np.min_scalar_type(k))[:, None]
    return (k - (countdown * (table == table.min(axis=0))).max(axis=0)).astype(np.intp)
