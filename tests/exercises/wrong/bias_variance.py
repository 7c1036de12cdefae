"""Wrong answers, each with the names that its verdict must give."""

import numpy as np


def bias2(p, t):
    return np.mean((np.mean(p, axis=0) - t) ** 2)


def variance(p):
    return np.mean(np.var(p, axis=0))


WRONG = {
    "bias_and_variance": [
        ("swapped", lambda p, t: (variance(p), bias2(p, t))),
        ("total error", lambda p, t: (np.mean((p - t) ** 2), variance(p))),
        ("bias not squared", lambda p, t: (np.mean(p.mean(axis=0) - t), variance(p))),
        ("square of the mean", lambda p, t: (np.mean(p.mean(axis=0) - t) ** 2, variance(p))),
        ("one mean for all points", lambda p, t: (np.mean((np.mean(p) - t) ** 2), variance(p))),
        ("wrong axis", lambda p, t: (bias2(p, t), np.var(p))),
        ("m - 1", lambda p, t: (bias2(p, t), variance(p) * len(p) / (len(p) - 1))),
        ("standard deviation", lambda p, t: (bias2(p, t), np.std(p, axis=0).mean())),
        ("variance about the truth", lambda p, t: (bias2(p, t), np.mean((p - t) ** 2))),
        ("not averaged", lambda p, t: ((p.mean(axis=0) - t) ** 2, p.var(axis=0))),
        ("summed", lambda p, t: (sum((p.mean(axis=0) - t) ** 2), sum(p.var(axis=0)))),
        ("total error + wrong axis", lambda p, t: (np.mean((p - t) ** 2), p.var(axis=1).mean())),
    ],
}
