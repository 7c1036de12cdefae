"""Wrong answers, each with the names that its verdict must give."""

import math

import numpy as np
from exercises.wrong.common import ones
from numpy import exp, pi
from numpy.linalg import solve


def local(weigh=lambda d, tau: exp(-(d**2) / (2 * tau**2)), read=lambda t, x0: t[0] + t[1] * x0):
    def predict(x, y, x0, tau):
        X, W = ones(x), np.diag(weigh(x - x0, tau))
        return read(solve(X.T @ W @ X, X.T @ W @ y), x0)

    return predict


def bell(x, x0, tau):
    return exp(-0.5 * ((x - x0) / tau) ** 2)


BANDWIDTHS = [
    ("no 2", lambda d, tau: exp(-(d**2) / tau**2)),
    ("tau not squared", lambda d, tau: exp(-(d**2) / (2 * tau))),
    ("bare tau", lambda d, tau: exp(-(d**2) / tau)),
    ("/2*tau**2", lambda d, tau: exp(-(d**2) / 2 * tau**2)),
    ("/2*tau", lambda d, tau: exp(-(d**2) / 2 * tau)),
    ("2 on top", lambda d, tau: exp(-(d**2) / tau**2 * 2)),
    ("tau doubled", lambda d, tau: exp(-(d**2) / (2 * tau * 2))),
    ("2 squared", lambda d, tau: exp(-(d**2) / (2 * tau) ** 2)),
    ("flipped sign", lambda d, tau: exp((-d) ** 2 / (2 * tau**2))),
    ("distance not squared", lambda d, tau: exp(-abs(d) / (2 * tau**2))),
    ("flipped sign + tau not squared", lambda d, tau: exp(d**2 / (2 * tau))),
]


WRONG = {
    "weights": [
        ("wrong width", lambda x, x0, tau: exp(-((x - x0) ** 2) / (2 + tau**2))),
        ("wrong width", lambda x, x0, tau: exp(-(((x - x0) / 2 * tau) ** 2))),
        ("normalised", lambda x, *at: bell(x, *at) / bell(x, *at).max()),
        ("normalised", lambda x, *at: bell(x, *at) / math.sqrt(2 * pi)),
        *((name, lambda x, x0, tau, w=w: w(x - x0, tau)) for name, w in BANDWIDTHS),
        ("not centred", lambda x, x0, tau: exp(-(x**2) / (2 * tau**2))),
        ("tau outside exp", lambda x, x0, tau: exp(-((x - x0) ** 2)) / (2 * tau**2)),
        ("no exp", lambda x, x0, tau: -0.5 * ((x - x0) / tau) ** 2),
        ("extra sum", lambda x, x0, tau: exp(-np.sum((x - x0) ** 2) / (2 * tau**2))),
        ("normalised", lambda x, x0, tau: bell(x, x0, tau) / math.sqrt(2 * pi * tau**2)),
        ("no such axis", lambda x, x0, tau: exp(-np.sum((x - x0) ** 2, axis=1) / (2 * tau**2))),
        ("diagonal matrix", lambda x, x0, tau: np.diag(bell(x, x0, tau))),
        ("column", lambda x, x0, tau: bell(x[:, None], x0, tau)),
        ("one number at a time", lambda x, x0, tau: math.exp(-((x - x0) ** 2) / (2 * tau**2))),
    ],
    "local_prediction": [
        *((name, local(weigh)) for name, weigh in BANDWIDTHS),
        ("not centred", lambda x, y, x0, tau: local(read=lambda t, _: t @ [1, x0])(x, y, 0, tau)),
        ("unweighted", lambda x, y, x0, tau: np.polyval(np.polyfit(x, y, 1), x0)),
        ("no 2", lambda x, y, x0, tau: np.polyval(np.polyfit(x, y, 1, w=bell(x, x0, tau)), x0)),
        ("weighted mean", lambda x, y, *at: bell(x, *at) @ y / bell(x, *at).sum()),
        (
            "no intercept",
            lambda x, y, *at: at[0] * sum(bell(x, *at) * x * y) / sum(bell(x, *at) * x * x),
        ),
        (
            "weights on one side",
            lambda x, y, *at: solve(ones(x).T * bell(x, *at) @ ones(x), y @ ones(x)) @ [1, at[0]],
        ),
        ("not evaluated at x0", local(read=lambda t, x0: t)),
        ("* for @", local(read=lambda t, x0: np.array([1, x0]) * t)),
        ("shapes clash", lambda x, y, *at: solve(ones(x).T @ (bell(x, *at) * ones(x)), y)),
    ],
}
