"""Least absolute error where examples coincide, or several lie exactly on one line."""

import numpy as np

from cs229nb._types import Matrix, Vector


def untied(y: Vector) -> Vector:
    """y, nudged far too little to matter, so that no tie can stall a search."""
    typical = np.median(abs(y - np.median(y))) or np.ptp(y) or 1
    size = 1e-9 * typical + 1e-14 * abs(y)
    return y + size * np.random.default_rng(0).uniform(-1, 1, len(y))


def independent_rows(Z: Matrix) -> list[int]:
    """As many rows as Z has columns, each as unlike the earlier ones as can be."""
    rows = []
    for _ in range(Z.shape[1]):
        rows.append(int(np.argmax(np.sum(Z**2, axis=1))))
        row = Z[rows[-1]]
        Z = Z - np.outer(Z @ row, row) / (row @ row)
    return rows
