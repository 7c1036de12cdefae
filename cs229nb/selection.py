"""Choosing features by how well they predict examples that the fit has not seen."""

import numpy as np

from cs229nb._arguments import Column, Inputs, Table, Vector, checked
from cs229nb.features import add_intercept
from cs229nb.linear import hypothesis, ridge


@checked
def forward_selection(
    x: Inputs, y: Vector, x_valid: Table, y_valid: Column
) -> tuple[list[int], list[float]]:
    """Add the column of x that most lowers the validation error, until none does.

    Returns the columns in the order chosen, and the mean squared validation error with the
    intercept alone and then after each choice.
    """
    X, X_valid = add_intercept(x), add_intercept(x_valid)
    if X_valid.shape != (len(y_valid), X.shape[1]):
        raise ValueError("x_valid needs the columns of x, and the same length as y_valid.")

    def error(features: list[int]) -> float:
        columns = [0, *(feature + 1 for feature in features)]
        theta = ridge(X[:, columns], y, 0)
        return float(np.mean((hypothesis(X_valid[:, columns], theta) - y_valid) ** 2))

    chosen: list[int] = []
    errors = [error(chosen)]
    rounding = (1e-14 * abs(y).max()) ** 2
    while left := [feature for feature in range(X.shape[1] - 1) if feature not in chosen]:
        lowest, best = min((error([*chosen, feature]), feature) for feature in left)
        if lowest >= errors[-1] * (1 - 1e-9) - rounding:
            break
        chosen.append(best)
        errors.append(lowest)
    return chosen, errors
