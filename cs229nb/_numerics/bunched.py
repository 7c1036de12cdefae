"""Polynomials on x so bunched, or so few, that even Legendre's columns look alike."""

from collections.abc import Callable

import numpy as np

from cs229nb._types import Matrix, Vector


def look_alike(X: Matrix) -> bool:
    """Would rounding blur a fit on these columns?"""
    squares = np.linalg.eigvalsh(X.T @ X)
    return bool(squares[0] < 1e-12 * squares[-1])


def lagrange_columns(x: Vector, degree: int) -> Callable[[Vector], Matrix]:
    """Columns that make the same curves, and stay distinct however x is spaced.

    Column j is 1 at one example, its node, and 0 at the other nodes. Each node is chosen for the
    largest product of distances to those before, so there are no more nodes than distinct x.
    """
    chosen, products = [x.min()], abs(x - x.min())
    while len(chosen) <= degree and products.any():
        chosen.append(x[products.argmax()])
        products = products / products.max() * abs(x - chosen[-1])
    nodes = np.array(chosen)

    def column(queries: Vector, node: float) -> Vector:
        others = nodes[nodes != node, None]
        return np.prod((queries - others) / (node - others), axis=0)

    return lambda queries: np.column_stack([column(queries, node) for node in nodes])
