"""Wrong answers, each with the names that its verdict must give."""

import numpy as np
from exercises.wrong.common import ones
from numpy.linalg import inv, solve

WRONG = {
    "normal_equation": [
        ("more than theta", lambda X, y: np.linalg.lstsq(X, y)),
        ("no inverse", lambda X, y: (X.T @ X) @ X.T @ y),
        ("entrywise inverse", lambda X, y: (X.T @ X) ** -1 @ X.T @ y),
        ("shapes clash", lambda X, y: inv(X.T * X) * X.T * y),
        ("* for @", lambda X, y: inv(X.T @ X) * (X.T @ y)),
        ("no intercept", lambda X, y: np.linalg.pinv(X[:, 1:]) @ y),
        ("intercept twice", lambda X, y: np.linalg.pinv(ones(X)) @ y),
        ("singular", lambda X, y: solve(ones(X).T @ ones(X), ones(X).T @ y)),
        ("X is not square", lambda X, y: inv(X) @ y),
        ("theta reversed", lambda X, y: np.linalg.lstsq(X[:, ::-1], y)[0]),
        ("two columns", lambda X, y: np.polyfit(X[:, 1], y, 1)[::-1]),
        ("predictions", lambda X, y: X @ inv(X.T @ X) @ X.T @ y),
        ("stray 1/m", lambda X, y: inv(X.T @ X) @ X.T @ y / len(y)),
        ("flipped sign", lambda X, y: solve(X.T @ X, -X.T @ y)),
        ("extra sum", lambda X, y: np.sum(inv(X.T @ X) @ X.T * y)),
        ("column", lambda X, y: solve(X.T @ X, X.T @ y[:, None])),
    ],
}
