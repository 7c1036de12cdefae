"""Wrong answers, each with the names that its verdict must give."""

import math

import numpy as np
from exercises.wrong.common import g, slope
from numpy import exp, log


def terms(y, h):
    return y * log(h) + (1 - y) * log(1 - h)


def padded(X, y, theta):
    return y * log(g(X @ theta) + 1e-9) + (1 - y) * log(1 - g(X @ theta) + 1e-9)


def by_class(X, y, theta):
    h = g(X @ theta)
    return log(h[y == 1]).sum() + log(1 - h[y == 0]).sum()


def total_not_reset(X, y, theta):
    total, grad = 0, []
    for j in range(len(theta)):
        for i in range(len(y)):
            total += (y[i] - g(X[i] @ theta)) * X[i, j]
        grad.append(total)
    return grad


WRONG = {
    "sigmoid": [
        ("negative branch", lambda z: np.where(z < 0, 1 / (1 + exp(z)), g(z))),
        ("no sigmoid", lambda z: z),
        ("tails", lambda z: g(np.clip(z, -10, 10))),
        ("flipped sign", lambda z: 1 / (1 + exp(z))),
        ("no brackets", lambda z: 1 / 1 + exp(-z)),
        ("no brackets + flipped sign", lambda z: 1 / 1 + exp(z)),
        ("minus in the denominator", lambda z: 1 / (1 - exp(-z))),
        ("minus outside the exponential", lambda z: 1 / (1 - exp(z))),
        ("1 in the exponent", lambda z: 1 / exp(-z)),
        ("tanh", lambda z: (1 + np.tanh(z)) / 2),
        ("derivative", lambda z: exp(-z) / (1 + exp(-z)) ** 2),
        ("thresholded", lambda z: g(z) >= 0.5),
        ("extra sum", lambda z: np.sum(g(z))),
        ("column", lambda z: g(z).reshape(-1, 1)),
        ("one number at a time", lambda z: 1 / (1 + math.exp(-z))),
        ("one number at a time", lambda z: g(z) if z > 0 else 1 - g(-z)),
        ("caret", lambda z: 1 / (1 + math.e ^ -z)),
        ("undefined name", lambda z: 1 / (1 + e**-z)),  # noqa: F821
    ],
    "log_likelihood": [
        ("averaged + flipped sign", lambda X, y, t: -padded(X, y, t).mean()),
        ("not a probability", lambda X, y, t: terms(y, X @ t).sum()),
        ("not a probability", lambda X, y, t: sum(map(math.log, np.where(y, X @ t, 1 - X @ t)))),
        ("broadcast", lambda X, y, t: terms(y, g(X @ t[:, None])).sum()),
        ("shapes clash", lambda X, y, t: terms(y, g(X * t)).sum()),
        ("no sum", lambda X, y, t: terms(y, g(X @ t))),
        ("one class only", lambda X, y, t: np.sum(y * log(g(X @ t)))),
        ("1 - log h", lambda X, y, t: y @ log(g(X @ t)) + (1 - y) @ (1 - log(g(X @ t)))),
        ("terms subtracted", lambda X, y, t: y @ log(g(X @ t)) - (1 - y) @ log(1 - g(X @ t))),
        ("no log", lambda X, y, t: np.prod(g(X @ t) ** y * (1 - g(X @ t)) ** (1 - y))),
        ("classes swapped", lambda X, y, t: terms(y, 1 / (1 + exp(X @ t))).sum()),
        ("no intercept", lambda X, y, t: terms(y, g(X[:, 1:] @ t[1:])).sum()),
        ("first example only", lambda X, y, t: terms(y, g(X @ t))[0]),
        ("last example only", lambda X, y, t: terms(y, g(X @ t))[-1]),
        ("example skipped", lambda X, y, t: terms(y, g(X @ t))[1:].sum()),
        ("averaged", lambda X, y, t: terms(y, g(X @ t)).mean()),
        ("wrong base", lambda X, y, t: np.log10(np.where(y, g(X @ t), g(-X @ t))).sum()),
        ("flipped sign", lambda X, y, t: -terms(y, g(X @ t)).sum()),
        ("averaged + flipped sign", lambda X, y, t: -terms(y, g(X @ t)).mean()),
        ("two columns", lambda X, y, t: terms(y, g(t[0] + t[1] * X[:, 1])).sum()),
    ],
    "logistic_gradient": [
        ("labels of ±1", lambda X, y, t: X.T @ (y / (1 + exp(y * (X @ t))))),
        ("no sigmoid", lambda X, y, t: (y - X @ t) @ X),
        ("least squares", lambda X, y, t: X.T @ (X @ t - y) / len(y)),
        ("broadcast", lambda X, y, t: X.T @ (y.reshape(-1, 1) - g(X @ t))),
        ("* for @", lambda X, y, t: X.T * (y - g(X @ t))),
        ("no x_j", lambda X, y, t: np.sum(y - g(X @ t))),
        ("product of means", lambda X, y, t: np.sum(y - g(X @ t)) * X.sum(axis=0)),
        ("extra sum", lambda X, y, t: np.sum(X.T @ (y - g(X @ t)))),
        ("accumulator not reset", total_not_reset),
        ("extra g'", lambda X, y, t: X.T @ ((y - g(X @ t)) * slope(X, t))),
        ("thresholded", lambda X, y, t: X.T @ (y - (g(X @ t) > 0.5))),
        ("sigmoid misplaced", lambda X, y, t: X.T @ g(y - X @ t)),
        ("sigmoid mirrored", lambda X, y, t: X.T @ (y - 1 / (1 + exp(X @ t)))),
        ("no intercept", lambda X, y, t: X.T @ (y - g(X[:, 1:] @ t[1:]))),
        ("first example only", lambda X, y, t: (y[0] - g(X[0] @ t)) * X[0]),
        ("last example only", lambda X, y, t: (y[-1] - g(X[-1] @ t)) * X[-1]),
        ("example skipped", lambda X, y, t: X[1:].T @ (y - g(X @ t))[1:]),
        ("averaged", lambda X, y, t: X.T @ (y - g(X @ t)) / len(y)),
        ("flipped sign", lambda X, y, t: X.T @ (g(X @ t) - y)),
        ("column", lambda X, y, t: X.T @ (y - g(X @ t))[:, None]),
        ("two columns", lambda X, y, t: [sum(y - g(X @ t)), (y - g(X @ t)) @ X[:, 1]]),
    ],
}
WRONG["safe_log_likelihood"] = [
    *WRONG["log_likelihood"],
    (
        "logaddexp of 1",
        lambda X, y, t: -y @ np.logaddexp(1, -X @ t) - (1 - y) @ np.logaddexp(1, X @ t),
    ),
    ("log(0)", lambda X, y, t: terms(y, g(X @ t)).sum()),
    ("sure and wrong", by_class),
    ("sure and wrong", lambda X, y, t: padded(X, y, t).sum()),
    ("sure and wrong", lambda X, y, t: terms(y, np.clip(g(X @ t), 1e-15, 1 - 1e-15)).sum()),
    ("overflow", lambda X, y, t: y @ X @ t - sum(np.log1p(np.exp(X @ t)))),
]
RIGHT = {
    "safe_log_likelihood": [
        lambda X, y, t: y @ X @ t - np.logaddexp(0, X @ t).sum(),
        lambda X, y, t: -np.logaddexp(0, (1 - 2 * y) * (X @ t)).sum(),
        lambda X, y, t: sum(y * (z := X @ t) - np.maximum(z, 0) - np.log1p(exp(-abs(z)))),
    ]
}
