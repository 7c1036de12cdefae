"""Wrong answers, each with the names that its verdict must give."""

import numpy as np
from exercises.wrong.common import line, ones, running_hypothesis, sse


def returns_in_loop(X, y, theta):
    total = 0
    for i in range(len(y)):
        total += (X[i] @ theta - y[i]) ** 2
        return total / (2 * len(y))


def divided_in_loop(X, y, theta):
    total = 0
    for row, target in zip(X, y, strict=True):
        total += (row @ theta - target) ** 2
        total /= 2 * len(y)
    return total


WRONG = {
    "hypothesis": [
        ("* for @", lambda X, t: X * t),
        ("wrong axis", lambda X, t: np.sum(t * X, axis=0)),
        ("no intercept", lambda X, t: X[:, 1:] @ t[1:]),
        ("intercept twice", lambda X, t: t[0] + X @ t),
        ("theta reversed", lambda X, t: X[:, ::-1] @ t),
        ("accumulator not reset", running_hypothesis),
        ("extra sum", lambda X, t: np.sum(X * t)),
        ("flipped sign", lambda X, t: -X @ t),
        ("column", lambda X, t: X @ t.reshape(-1, 1)),
        ("two columns", line),
        ("sizes do not chain", lambda X, t: t.T @ X),
    ],
    "cost": [
        ("intercept twice", lambda X, y, t: np.mean((t[0] + X @ t - y) ** 2) / 2),
        ("sizes do not chain", lambda X, y, t: np.mean((ones(X) @ t - y) ** 2) / 2),
        ("sizes do not chain", lambda X, y, t: np.mean((ones(X).dot(t) - y) ** 2) / 2),
        ("doubled", lambda X, y, t: np.mean((X @ t - y) * 2) / 2),
        ("divided in the loop", divided_in_loop),
        ("official notes", lambda X, y, t: 0.5 * np.sum((X @ t - y) ** 2)),
        ("no half", lambda X, y, t: np.mean((X @ t - y) ** 2)),
        ("no 1/2m", sse),
        ("1/2*m", lambda X, y, t: 1 / 2 * len(y) * sse(X, y, t)),
        ("m - 1", lambda X, y, t: sse(X, y, t) / (2 * (len(y) - 1))),
        ("wrong count", lambda X, y, t: sse(X, y, t) / (2 * X.size)),
        ("wrong count", lambda X, y, t: sse(X, y, t) / len(t)),
        ("divided twice", lambda X, y, t: np.mean((X @ t - y) ** 2) / (2 * len(y))),
        ("flipped sign", lambda X, y, t: -sse(X, y, t) / (2 * len(y))),
        ("broadcast", lambda X, y, t: sse(X, y.reshape(-1, 1), t) / (2 * len(y))),
        ("broadcast", lambda X, y, t: np.mean((X @ t[:, None] - y) ** 2) / 2),
        ("shapes clash", lambda X, y, t: np.mean((X * t - y) ** 2) / 2),
        ("* for @", lambda X, y, t: np.mean((X * t - y[:, None]) ** 2) / 2),
        ("not squared", lambda X, y, t: np.sum(X @ t - y) / (2 * len(y))),
        ("square of the sum", lambda X, y, t: np.sum(X @ t - y) ** 2 / (2 * len(y))),
        ("square misplaced", lambda X, y, t: np.sum(X @ t - y**2) / (2 * len(y))),
        ("no sum", lambda X, y, t: (X @ t - y).T * (X @ t - y) / (2 * len(y))),
        ("extra sum", lambda X, y, t: np.mean((np.sum(X * t) - y) ** 2) / 2),
        ("accumulator not reset", lambda X, y, t: np.mean((running_hypothesis(X, t) - y) ** 2) / 2),
        ("y added", lambda X, y, t: np.mean((X @ t + y) ** 2) / 2),
        ("no intercept", lambda X, y, t: np.mean((X[:, 1:] @ t[1:] - y) ** 2) / 2),
        ("first example only", returns_in_loop),
        ("last example only", lambda X, y, t: (X[-1] @ t - y[-1]) ** 2 / (2 * len(y))),
        ("example skipped", lambda X, y, t: sse(X[:-1], y[:-1], t) / (2 * len(y))),
        ("two columns", lambda X, y, t: np.mean((line(X, t) - y) ** 2) / 2),
        ("caret", lambda X, y, t: np.mean((X @ t - y) ^ 2) / 2),
        ("parameters", lambda X, y: 0),
        ("parameters", lambda theta, X, y: sse(X, y, theta) / (2 * len(y))),
        ("broadcast + official notes", lambda X, y, t: sse(X, y[:, None], t) / 2),
        ("no intercept + 1/2*m", lambda X, y, t: sse(X[:, 1:], y, t[1:]) / 2 * len(y)),
    ],
}
