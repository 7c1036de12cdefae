"""Right answers, and wrong ones with the names that their verdicts must give."""

import itertools
import random

import numpy as np
from exercises.wrong.common import ones
from numpy.linalg import norm
from sklearn.linear_model import SGDRegressor
from sklearn.metrics import root_mean_squared_error
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler

from cs229nb import features, linear, validation


def shuffled(m, seed=3):
    return np.random.default_rng(seed).permutation(m)


def split_by_mask(m, k):
    is_test = np.isin(np.arange(m), random.Random(1).sample(range(m), k))
    return ~is_test, is_test


def split_evenly(m, k):
    test = [i * m // k for i in range(k)]
    return [i for i in range(m) if i not in test], test


def split_with_replacement(m, k):
    test = np.random.default_rng(0).choice(m, k)
    return np.setdiff1d(range(m), test), test


def z(x, training):
    return (x - training.mean(0)) / training.std(0)


def slope(X, y, theta):
    return X.T @ (X @ theta - y) / len(y)


def J(X, y, theta):
    return np.mean((X @ theta - y) ** 2) / 2


def loop(X, y, alpha, steps, gradient=slope, start=np.zeros, done=lambda *args: False):
    theta = start(X.shape[1])
    for _ in range(steps):
        old = theta.copy()
        theta -= alpha * gradient(X, y, theta)
        if done(X, y, old, theta):
            break
    return theta


def plain_loops(X, y, alpha, steps, *, together=True):
    m, n = X.shape
    theta = [0] * n
    for _ in range(steps):
        old = list(theta) if together else theta
        for j in range(n):
            errors = [sum(X[i][k] * old[k] for k in range(n)) - y[i] for i in range(m)]
            theta[j] -= alpha * sum(errors[i] * X[i][j] for i in range(m)) / m
    return theta


def never_reset(X, y, alpha, steps):
    theta, gradient = np.zeros((2, X.shape[1]))
    for _ in range(steps):
        for row, target in zip(X, y, strict=True):
            gradient += (row @ theta - target) * row
        theta -= alpha * gradient / len(y)
    return theta


def costs(X, y, alpha, counts):
    return [J(X, y, loop(X, y, alpha, count)) for count in counts]


RULES = [
    lambda X, y, old, new: norm(slope(X, y, new)) < 1e-6,
    lambda X, y, old, new: abs(slope(X, y, new)).max() < 1e-2,
    lambda X, y, old, new: norm(slope(X, y, new)) < 1e-12,
    lambda X, y, old, new: norm(slope(X, y, new)) < 1e-8 * y.std(),
    lambda X, y, old, new: norm(new - old) < 1e-6,
    lambda X, y, old, new: norm(new - old) < 1e-3,
    lambda X, y, old, new: np.allclose(old, new),
    lambda X, y, old, new: np.array_equal(old, new),
    lambda X, y, old, new: abs(J(X, y, old) - J(X, y, new)) < 1e-6,
    lambda X, y, old, new: J(X, y, old) - J(X, y, new) < 1e-3,
    lambda X, y, old, new: J(X, y, new) > (1 - 1e-6) * J(X, y, old),
    lambda X, y, old, new: J(X, y, new) >= J(X, y, old),
]


def until(done, limit=3000, gradient=slope, first=1):
    def descend(X, y, alpha):
        theta = np.zeros(X.shape[1])
        for steps in itertools.count(first):
            old, theta = theta, theta - alpha * gradient(X, y, theta)
            if done(X, y, old, theta) or steps == limit:
                return theta, steps

    return descend


def by_the_package(X, y, alpha):
    path = linear.gradient_descent(X, y, alpha)
    return path.theta, path.steps


def sgd(X, y, alpha, epochs, order=None, rows_of_y=None):
    theta, rng = np.zeros(X.shape[1]), np.random.default_rng(7)
    for _ in range(epochs):
        rows = order(rng, len(y)) if order else rng.permutation(len(y))
        for i, j in zip(rows, rows_of_y or rows, strict=True):
            theta += alpha * (y[j] - X[i] @ theta) * X[i]
    return theta


def in_order(order):
    return lambda *args: sgd(*args, order=order)


def scikit_sgd(X, y, alpha, epochs):
    model = SGDRegressor(
        penalty=None, fit_intercept=False, learning_rate="constant", eta0=alpha, tol=None
    )
    return model.set_params(max_iter=epochs, random_state=0).fit(X, y).coef_


def unscaled(t, x, intercept):
    return np.r_[intercept, t[1:] / x.std(0)]


RIGHT = {
    "split": [
        split_by_mask,
        split_evenly,
        lambda m, k: (shuffled(m)[:-k], shuffled(m)[-k:]),
        lambda m, k: train_test_split(range(m), test_size=k, random_state=0),
        lambda m, k: validation.split(np.zeros(m), (1 - k / m, k / m)),
    ],
    "design_matrix": [
        lambda x, t: features.add_intercept(features.standardise(x, t)),
        lambda x, t: np.insert(StandardScaler().fit(t).transform(x), 0, 1, axis=1),
        lambda x, t: [[1, *z(row, t)] for row in x],
    ],
    "gradient_descent": [
        loop,
        plain_loops,
        *(lambda *args, rule=rule: loop(*args, done=rule) for rule in RULES),
    ],
    "cost_curve": [
        lambda X, y, a, steps: costs(X, y, a, range(steps + 1)),
        lambda X, y, a, steps: tuple(costs(X, y, a, range(steps + 1))),
    ],
    "descend_to_minimum": [
        *map(until, RULES),
        until(RULES[0], first=0),
    ],
    "stochastic_descent": [
        sgd,
        scikit_sgd,
        in_order(lambda rng, m: shuffled(m)),
        in_order(lambda rng, m: random.sample(range(m), m)),
    ],
    "raw_theta": [
        features.raw_theta,
        lambda t, x: unscaled(t, x, t[0] - np.sum(t[1:] * x.mean(0) / x.std(0))),
    ],
    "rmse": [root_mean_squared_error, lambda y, p: norm(y - p) / len(y) ** 0.5],
}

WRONG = {
    "split": [
        ("not a pair", lambda m, k: shuffled(m)[:k]),
        ("not rows", lambda m, k: (shuffled(m)[k:] + 1, shuffled(m)[:k] + 1)),
        ("not rows", lambda m, k: (set(shuffled(m)[k:]), set(shuffled(m)[:k]))),
        ("not rows", lambda m, k: (m - k, k)),
        ("repeated", split_with_replacement),
        ("leak", lambda m, k: (shuffled(m)[: m - k], shuffled(m)[:k])),
        ("left out", lambda m, k: (shuffled(m)[k + 1 :], shuffled(m)[:k])),
        ("swapped", lambda m, k: (shuffled(m)[:k], shuffled(m)[k:])),
        ("wrong size", lambda m, k: np.split(shuffled(m), [int(0.8 * m)])),
        ("not shuffled", lambda m, k: (range(m - k), range(m - k, m))),
        ("not shuffled", lambda m, k: (-np.arange(k, m), -np.arange(k))),
        ("reshuffled", lambda m, k: np.split(shuffled(m, seed=None), [m - k])),
    ],
    "design_matrix": [
        ("scaled by x", lambda x, t: ones(z(x, x))),
        ("no axis", lambda x, t: ones((x - t.mean()) / t.std())),
        ("not centred", lambda x, t: ones(x - t.mean(0) / t.std(0))),
        ("wrong spread", lambda x, t: ones((x - t.mean(0)) / t.var(0))),
        ("training returned", lambda x, t: ones(z(t, t))),
        ("unequal columns", lambda x, t: np.column_stack([1, z(x, t)])),
        ("unequal columns", lambda x, t: np.c_[np.ones(len(t)), z(x, t)]),
        ("no ones", z),
        ("no ones + scaled by x", lambda x, t: z(x, x)),
        ("ones last", lambda x, t: np.c_[z(x, t), np.ones(len(x))]),
        ("ones lost", lambda x, t: z(ones(x), ones(t))),
        ("ones lost", lambda x, t: features.standardise(ones(x), ones(t))),
    ],
    "gradient_descent": [
        ("stale gradient", lambda *args: loop(*args, lambda X, y, t: slope(X, y, 0 * t))),
        ("one entry at a time", lambda *args: plain_loops(*args, together=False)),
        ("accumulator not reset", never_reset),
        ("the minimum", lambda X, y, a, steps: linear.normal_equation(X, y)),
        ("starts at 1", lambda *args: loop(*args, start=np.ones)),
        ("step short", lambda X, y, a, steps: loop(X, y, a, len(range(1, steps)))),
        ("step over", lambda X, y, a, steps: loop(X, y, a, steps + 1)),
        ("one step", lambda *args: loop(*args, done=lambda *args: True)),
        ("no 1/m", lambda *args: loop(*args, lambda X, y, t: X.T @ (X @ t - y))),
        ("no 1/m + flipped sign", lambda *args: loop(*args, lambda X, y, t: X.T @ (y - X @ t))),
        ("wrong count", lambda *args: loop(*args, lambda X, y, t: X.T @ (X @ t - y) / len(t))),
        ("factor of 2", lambda *args: loop(*args, lambda X, y, t: 2 * slope(X, y, t))),
        ("no alpha", lambda X, y, a, steps: loop(X, y, 1, steps)),
        ("column", lambda *args: loop(*args)[:, None]),
        ("whole numbers", lambda *args: loop(*args, start=lambda n: np.array([0] * n))),
        ("one number", lambda X, y, a, steps: 0 - a * slope(X, y, 0)),
        ("shapes clash", lambda *args: loop(*args, lambda X, y, t: X * (X @ t - y))),
        ("two columns", lambda *args: loop(*args, start=lambda n: np.zeros(2))),
        ("not your own", lambda *args: linear.gradient_descent(*args).theta),
        ("no steps", lambda X, y, a, steps: loop(X, y, a, max(steps, 1))),
    ],
    "cost_curve": [
        ("no start", lambda X, y, a, steps: costs(X, y, a, range(1, steps + 1))),
        ("no end", lambda X, y, a, steps: costs(X, y, a, range(steps))),
        ("a step behind", lambda X, y, a, steps: costs(X, y, a, [0, *range(steps)])),
        ("last only", lambda X, y, a, steps: J(X, y, loop(X, y, a, steps))),
        ("no half", lambda X, y, a, steps: 2 * np.array(costs(X, y, a, range(steps + 1)))),
        ("no 1/m", lambda X, y, a, steps: costs(X, y, a * len(y), range(steps + 1))),
        ("two columns", lambda X, y, a, steps: costs(X[:, :2], y, a, range(steps + 1))),
    ],
    "descend_to_minimum": [
        ("not a pair", lambda *args: until(RULES[0])(*args)[0]),
        ("not a pair", lambda *args: until(RULES[0])(*args)[::-1]),
        ("not descent", lambda X, y, a: (linear.normal_equation(X, y), 1)),
        ("not descent", lambda *args: (until(RULES[0])(*args)[0], 0)),
        ("not descent", until(RULES[0], gradient=lambda X, y, t: X.T @ (X @ t - y))),
        ("not descent", until(RULES[0], gradient=lambda X, y, t: slope(X, y, t) / 2)),
        ("sign", until(lambda X, y, old, new: slope(X, y, new).max() < 1e-6)),
        ("sign", until(lambda X, y, old, new: all(old - new < 1e-6))),
        ("at once", until(lambda X, y, old, new: norm(slope(X, y, new)) > 1e-6)),
        ("at once", until(lambda X, y, old, new: J(X, y, new) - J(X, y, old) < 1e-6)),
        ("at once", until(lambda X, y, old, new: norm(new - new) < 1e-6)),
        ("at once", until(lambda X, y, old, new: any(abs(slope(X, y, new)) < 1e-6))),
        ("at once", until(lambda X, y, old, new: abs(slope(X, y, new).sum()) < 1e-6)),
        ("too soon", until(RULES[0], limit=100)),
        ("gives up early", until(RULES[0], limit=1000)),
        ("no limit", until(RULES[0], limit=None)),
        (
            "gives up badly",
            lambda *args: end if (end := until(RULES[0])(*args))[1] < 3000 else None,
        ),
        ("not your own", by_the_package),
        ("too soon", lambda X, y, a: (loop(X, y, a, 300), 300)),
        ("never stops", until(lambda X, y, old, new: J(X, y, new) < 1e-6)),
        ("never stops", lambda X, y, a: (loop(X, y, a, 1000), 1000)),
    ],
    "stochastic_descent": [
        ("once an epoch", loop),
        ("once an epoch", in_order(lambda rng, m: [rng.integers(m)])),
        ("example skipped", in_order(lambda rng, m: rng.permutation(m)[1:])),
        ("one epoch", lambda X, y, a, epochs: sgd(X, y, a, 1)),
        ("epochs miscounted", lambda X, y, a, epochs: sgd(X, y, a, epochs - 1)),
        ("divided by m", lambda X, y, a, epochs: sgd(X, y, a / len(y), epochs)),
        ("flipped sign", lambda X, y, a, epochs: sgd(X, y, -a, epochs)),
        ("no such order", lambda X, y, a, epochs: sgd(X, y, a, epochs, rows_of_y=range(len(y)))),
        ("no such order", lambda X, y, a, epochs: loop(X, y, a, epochs * len(y))),
        ("not shuffled", in_order(lambda rng, m: range(m))),
        ("one number", lambda X, y, a, epochs: a * (y[0] - X[0] @ 0) * X[0]),
        ("with replacement", in_order(lambda rng, m: rng.integers(m, size=m))),
        ("factor of 2", lambda X, y, a, epochs: sgd(X, y, 2 * a, epochs)),
        ("no alpha", lambda X, y, a, epochs: sgd(X, y, 1, epochs)),
        ("column", lambda *args: sgd(*args)[:, None]),
        ("rows missed", in_order(lambda rng, m: rng.integers(m - 1, size=m))),
    ],
    "raw_theta": [
        ("mixed units", lambda t, x: unscaled(t, x, t[0] - np.sum(t[1:] * x.mean(0)))),
        ("intercept kept", lambda t, x: unscaled(t, x, t[0])),
        ("flipped sign", lambda t, x: unscaled(t, x, t[0] + t[1:] / x.std(0) @ x.mean(0))),
        ("slopes not divided", lambda t, x: np.r_[t[0] - t[1:] @ x.mean(0), t[1:]]),
    ],
    "rmse": [
        ("mean size", lambda y, p: np.mean(np.sqrt((y - p) ** 2))),
        ("errors cancel", lambda y, p: np.sqrt(np.mean(y - p) ** 2)),
        ("spread of errors", lambda y, p: np.std(y - p)),
        ("broadcast", lambda y, p: np.sqrt(np.mean((y.reshape(-1, 1) - p) ** 2))),
        ("half", lambda y, p: np.sqrt(np.mean((y - p) ** 2) / 2)),
        ("no mean", lambda y, p: norm(y - p)),
        ("no root", lambda y, p: np.mean((y - p) ** 2)),
    ],
}
