"""Many queries at a time, but not so many that their table outgrows the processor's cache."""

import numpy as np

from cs229nb._arguments import Indices, Matrix

BLOCK = 2**14  # numbers worked on at once


def blocks(count: int, numbers_each: int) -> list[slice]:
    """Slices that cover `count` items, each of which needs `numbers_each` numbers."""
    size = max(1, BLOCK // max(1, numbers_each))
    return [slice(start, start + size) for start in range(0, max(1, count), size)]


def argmin_down(table: Matrix) -> Indices:
    """table.argmin(axis=0), which numpy finds slowly when there are few rows and many columns."""
    k, m = table.shape
    if m < 1000:
        return table.argmin(axis=0)
    countdown = np.arange(k, 0, -1, dtype=np.min_scalar_type(k))[:, None]
    return k - (countdown * (table == table.min(axis=0))).max(axis=0)
