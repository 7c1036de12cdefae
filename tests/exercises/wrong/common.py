"""Pieces that the wrong answers of several notebooks share."""

import numpy as np
from numpy import exp


def running_hypothesis(X, theta):
    h, predictions = 0, []
    for row in X:
        for j in range(len(theta)):
            h += theta[j] * row[j]
        predictions.append(h)
    return np.array(predictions)


def line(X, theta):
    return theta[0] + theta[1] * X[:, 1]


def ones(x):
    return np.c_[np.ones(len(x)), x]


def sse(X, y, t):
    return np.sum((y - X @ t) ** 2)


def g(z):
    return 1 / (1 + exp(-z))


def slope(X, theta):
    return g(X @ theta) * (1 - g(X @ theta))
