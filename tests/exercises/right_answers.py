"""Right answers, in the many ways that learners write them."""

import functools
import math
import statistics
from fractions import Fraction

import numpy as np
from numpy import exp, log
from numpy.linalg import inv
from scipy import special, stats
from sklearn import metrics
from sklearn.model_selection import KFold


def g(z):
    return 1 / (1 + exp(-z))


def dot(a, b):
    return sum(p * q for p, q in zip(a, b, strict=True))


def cost_in_loops(data, targets, parameters):
    total = 0
    for i in range(len(targets)):
        h = 0
        for j in range(len(parameters)):
            h += parameters[j] * data[i][j]
        total += (h - targets[i]) ** 2
    return total / (2 * len(targets))


def cost_in_columns(X, y, theta):
    errors = X @ theta.reshape(-1, 1) - y.reshape(-1, 1)
    return errors.T @ errors / (2 * len(y))


def cost_overwriting_y(X, y, theta):
    y -= X @ theta
    X[:] = 0
    return y @ y / 2 / len(y)


def gradient_by_complex_step(X, y, theta):
    nudges = 1e-40j * np.eye(len(theta))
    return [(np.mean((X @ (theta + d) - y) ** 2) / 2).imag / 1e-40 for d in nudges]


def step_in_place(X, y, theta, alpha):
    theta -= alpha / len(y) * X.T.dot(X.dot(theta) - y)
    return theta


def by_qr(X, y):
    Q, R = np.linalg.qr(X)
    return np.linalg.solve(R, Q.T @ y)


def local_line(x, y, x0, tau):
    X = np.c_[np.ones_like(x), x]
    W = np.diag(exp(-((x - x0) ** 2) / (2 * tau**2)))
    return np.array([1, x0]) @ inv(X.T @ W @ X) @ X.T @ W @ y


def local_pinv(x, y, x0, tau):
    X, w = np.vander(x, 2), exp(-0.5 * ((x - x0) / tau) ** 2)
    return np.polyval(np.linalg.pinv(X.T @ (w[:, None] * X)) @ (X.T @ (w * y)), x0)


def local_polyfit(x, y, x0, tau):
    return np.polyval(np.polyfit(x, y, 1, w=exp(-((x - x0) ** 2) / (4 * tau**2))), x0)


def hessian_in_loops(X, theta):
    H = np.zeros((len(theta), len(theta)))
    for x in X:
        h = 1 / (1 + math.exp(-x @ theta))
        H -= h * (1 - h) * np.outer(x, x)
    return H


def last_fold_takes_the_rest(m, k, fold):
    size = m // k
    start, stop = fold * size, m if fold == k - 1 else (fold + 1) * size
    return [*range(start), *range(stop, m)], range(start, stop)


def shuffled_folds(m, k, fold):
    parts = np.array_split(np.random.default_rng(0).permutation(m), k)
    return np.setdiff1d(np.arange(m), parts[fold]), parts[fold]


def counted_in_a_loop(y, predicted):
    tp = fp = fn = 0
    for truth, guess in zip(y, predicted, strict=True):
        if guess and truth:
            tp += 1
        elif guess:
            fp += 1
        elif truth:
            fn += 1
    return [Fraction(tp, tp + fp), Fraction(tp, tp + fn)]


def kmeans_in_loops(points, centres):
    groups = [[] for _ in centres]
    for point in points:
        groups[min(range(len(centres)), key=lambda j: math.dist(point, centres[j]))].append(point)
    return [sum(group) / len(group) for group in groups]


def kmeans_by_expansion(x, c):
    nearest = ((c**2).sum(1) - 2 * x @ c.T).argmin(1)
    return np.array([x[nearest == j].mean(0) for j in range(len(c))])


class Sigmoid:
    def __call__(self, z):
        return g(z)


RIGHT = {
    "hypothesis": [
        np.dot,
        np.matmul,
        lambda X, t: [dot(row, t) for row in X],
        lambda X, t: (X * t).sum(axis=1),
        lambda X, t: t[0] + X[:, 1:] @ t[1:],
        lambda *args: tuple(args[1] @ args[0].T),
    ],
    "cost": [
        cost_in_loops,
        cost_in_columns,
        cost_overwriting_y,
        lambda X, y, t: np.float32(cost_in_loops(X, y, t)),
        lambda X, y, t: np.mean((y - X @ t) ** 2) / 2,
        lambda X, y, t: np.linalg.norm(X @ t - y) ** 2 / (2 * len(X)),
        lambda X, y, t: (t @ X.T @ X @ t - 2 * y @ X @ t + y @ y) / (2 * y.size),
        lambda X, y, t, half=0.5: half * metrics.mean_squared_error(y, X @ t),
        functools.partial(lambda k, X, y, t: k * np.mean((X @ t - y) ** 2), 0.5),
    ],
    "gradient": [
        gradient_by_complex_step,
        lambda X, y, t: (X.T @ X @ t - X.T @ y) / len(y),
        lambda X, y, t: np.mean((X @ t - y)[:, None] * X, axis=0),
        lambda X, y, t: [dot(X @ t - y, column) / len(y) for column in X.T],
        lambda X, y, t: -np.einsum("i,ij->j", y - X @ t, X) / len(y),
    ],
    "descent_step": [
        step_in_place,
        lambda X, y, t, a: t + a * (y - X @ t) @ X / len(y),
        lambda X, y, t, a: [t[j] - a * np.mean((X @ t - y) * X[:, j]) for j in range(len(t))],
    ],
    "predict_standardised": [
        lambda x, t, q: t[0] + t[1] * (q - x.mean()) / x.std(),
        lambda x, t, q: [t[0] + t[1] * (v - statistics.fmean(x)) / statistics.pstdev(x) for v in q],
        lambda x, t, q: (t[0] - t[1] * x.mean() / x.std()) + t[1] / x.std() * q,
    ],
    "normal_equation": [
        by_qr,
        lambda X, y: inv(X.T @ X) @ X.T @ y,
        lambda X, y: np.linalg.solve(X.T @ X, X.T @ y),
        lambda X, y: np.linalg.pinv(X.T @ X) @ X.T @ y,
        lambda X, y: np.linalg.pinv(X) @ y,
        lambda X, y: np.linalg.lstsq(X, y)[0],
    ],
    "powers": [
        lambda x, d: np.vander(x, d + 1, increasing=True),
        np.polynomial.polynomial.polyvander,
        lambda x, d: x[:, None] ** np.arange(d + 1),
        lambda x, d: [[v**j for j in range(d + 1)] for v in x],
    ],
    "weights": [
        lambda x, x0, tau: exp(-((x - x0) ** 2) / (2 * tau**2)),
        lambda x, x0, tau: [math.exp(-((v - x0) ** 2) / 2 / tau / tau) for v in x],
        lambda x, x0, tau: math.e ** (-(x**2 - 2 * x * x0 + x0**2) / (2 * tau * tau)),
        lambda x, x0, tau: stats.norm.pdf(x, x0, tau) / stats.norm.pdf(0, 0, tau),
        lambda x, x0, tau: 1 / exp(np.abs(x0 - x) ** 2 / (2 * tau**2)),
    ],
    "local_prediction": [local_line, local_polyfit, local_pinv],
    "gaussian_log_likelihood": [
        lambda X, y, t, s: stats.norm.logpdf(y, X @ t, s).sum(),
        lambda X, y, t, s: log(stats.norm.pdf(y, X @ t, s)).sum(),
        lambda X, y, t, s: -len(y) / 2 * log(2 * np.pi * s**2) - sum((y - X @ t) ** 2) / (2 * s**2),
    ],
    "sigmoid": [
        g,
        Sigmoid(),
        special.expit,
        np.vectorize(lambda z: 1 / (1 + math.exp(-z))),
        lambda z: [1 / (1 + math.exp(-v)) for v in z],
        lambda z: exp(z) / (1 + exp(z)),
        lambda z: 0.5 * (1 + np.tanh(z / 2)),
        lambda z: 1 - 1 / (1 + exp(z)),
        lambda z: exp(-np.logaddexp(0, -z)),
        lambda z: g(np.clip(z, -500, 500)),
        lambda z: 1 / (1 + math.e**-z),
    ],
    "log_likelihood": [
        lambda X, y, t: y @ (X @ t) - np.logaddexp(0, X @ t).sum(),
        lambda X, y, t: np.sum(y * (X @ t) - log(1 + exp(X @ t))),
        lambda X, y, t: np.sum(y * log(g(X @ t)) + (1 - y) * log(g(-X @ t))),
        lambda X, y, t: -sum(math.log1p(math.exp(-v)) for v in (2 * y - 1) * (X @ t)),
        lambda X, y, t: special.log_expit(np.where(y, X @ t, -X @ t)).sum(),
    ],
    "logistic_gradient": [
        lambda X, y, t: (y - g(X @ t)) @ X,
        lambda X, y, t: sum((v - g(x @ t)) * x for x, v in zip(X, y, strict=True)),
        lambda X, y, t: X.T @ (y * g(-X @ t) - (1 - y) * g(X @ t)),
    ],
    "newton_step": [
        lambda f, df, t: t - f(t) / df(t),
        lambda f, slope, x: (x * slope(x) - f(x)) / slope(x),
    ],
    "hessian": [
        hessian_in_loops,
        lambda X, t: -X.T @ np.diag(g(X @ t) * (1 - g(X @ t))) @ X,
        lambda X, t: np.einsum("i,ij,ik", -0.25 / np.cosh(X @ t / 2) ** 2, X, X),
    ],
    "bias_and_variance": [
        lambda p, t: (np.mean((p.mean(0) - t) ** 2), p.var(0).mean()),
        lambda p, t: [
            np.mean((p - t) ** 2) - p.var(0).mean(),
            np.mean((p**2).mean(0) - p.mean(0) ** 2),
        ],
    ],
    "fold_split": [
        last_fold_takes_the_rest,
        shuffled_folds,
        lambda m, k, f: ([i for i in range(m) if i % k != f], list(range(f, m, k))),
        lambda m, k, f: (np.arange(m) % k != f, np.arange(m) % k == f),
        lambda m, k, f: [set(range(m)) - set(range(f, m, k)), set(range(f, m, k))],
        lambda m, k, f: tuple(np.flatnonzero((np.arange(m) * k // m == f) == v) for v in (0, 1)),
        lambda m, k, f: list(KFold(k).split(range(m)))[f],
    ],
    "precision_recall": [
        counted_in_a_loop,
        lambda y, p: (y[p == 1].mean(), p[y == 1].mean()),
        lambda y, p: np.sum(y & p) / np.array([p.sum(), y.sum()]),
        lambda y, p: metrics.precision_recall_fscore_support(y, p, average="binary")[:2],
    ],
    "f1": [
        lambda p, r: 2 * p * r / (p + r),
        lambda p, r: 2 / (1 / p + 1 / r),
        lambda p, r: statistics.harmonic_mean([p, r]),
    ],
    "kmeans_step": [kmeans_in_loops, kmeans_by_expansion],
    "posterior": [
        lambda p, like: p * like / (p @ like),
        lambda p, like: [a * b / dot(p, like) for a, b in zip(p, like, strict=True)],
        lambda p, like: special.softmax(log(p) + log(like)),
    ],
}
