"""Wrong answers, each with the names that its verdict must give."""

import math

import numpy as np
from exercises.wrong.common import line, sse
from numpy import exp, log, pi


def front(y, s):
    return -len(y) / 2 * log(2 * pi * s**2)


def densities(X, y, t, s):
    return exp(-((y - X @ t) ** 2) / (2 * s**2)) / (math.sqrt(2 * pi) * s)


WRONG = {
    "gaussian_log_likelihood": [
        ("broadcast", lambda X, y, t, s: log(densities(X, y[:, None], t, s)).sum()),
        ("not squared", lambda X, y, t, s: front(y, s) - sum(y - X @ t) / (2 * s**2)),
        ("no sum", lambda X, y, t, s: log(densities(X, y, t, s))),
        ("no constant", lambda X, y, t, s: -sse(X, y, t) / (2 * s**2)),
        ("constant once", lambda X, y, t, s: front([0], s) - sse(X, y, t) / (2 * s**2)),
        ("wrong constant", lambda X, y, t, s: front(y, s**0.5) - sse(X, y, t) / (2 * s**2)),
        ("no half", lambda X, y, t, s: front(y, s) - sse(X, y, t) / s**2),
        ("sigma not squared", lambda X, y, t, s: front(y, s) - sse(X, y, t) / (2 * s)),
        ("/2*sigma**2", lambda X, y, t, s: front(y, s) - sse(X, y, t) / 2 * s**2),
        ("errors averaged", lambda X, y, t, s: front(y, s) - sse(X, y, t) / len(y) / (2 * s**2)),
        ("errors rewarded", lambda X, y, t, s: front(y, s) + sse(X, y, t) / (2 * s**2)),
        ("sigma as variance", lambda X, y, t, s: front(y, s**0.5) - sse(X, y, t) / (2 * s)),
        ("no intercept", lambda X, y, t, s: log(densities(X[:, 1:], y, t[1:], s)).sum()),
        ("averaged", lambda X, y, t, s: log(densities(X, y, t, s)).mean()),
        ("flipped sign", lambda X, y, t, s: -log(densities(X, y, t, s)).sum()),
        ("no log", lambda X, y, t, s: densities(X, y, t, s).prod()),
        ("underflow", lambda X, y, t, s: log(densities(X, y, t, s).prod())),
        ("shapes clash", lambda X, y, t, s: front(y, s) - np.sum((y - X * t) ** 2) / (2 * s**2)),
        ("two columns", lambda X, y, t, s: front(y, s) - sum((y - line(X, t)) ** 2) / (2 * s**2)),
    ],
}
