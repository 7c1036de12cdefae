"""Choosing features by how well they predict examples that the fit has not seen."""

from __future__ import annotations

from cs229nb._arguments import check
from cs229nb._types import Array, Vector
from cs229nb.features import add_intercept
from cs229nb.linear import hypothesis, ridge
from cs229nb.validation import mean_squared_error


def forward_selection(
    x: Array, y: Vector, x_valid: Array, y_valid: Vector
) -> tuple[list[int], list[float]]:
    """Add the column of x that most lowers the validation error, until none does.

    Returns the columns in the order chosen, and the mean squared validation error with the
    intercept alone and then after each choice.
    """
    x, y, x_valid, y_valid = check(x=x, y=y, x_valid=x_valid, y_valid=y_valid)
    X, X_valid = add_intercept(x), add_intercept(x_valid)

    def error(features: list[int]) -> float:
        columns = [0, *(feature + 1 for feature in features)]
        theta = ridge(X[:, columns], y, 0)  # least squares, even if the columns are dependent
        return mean_squared_error(y_valid, hypothesis(X_valid[:, columns], theta))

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
