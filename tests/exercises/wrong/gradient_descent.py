"""Wrong answers, each with the names that its verdict must give."""

import numpy as np
from exercises.wrong.common import line, ones, running_hypothesis


def total_not_reset(X, y, theta):
    total, grad = 0, np.zeros(len(theta))
    for j in range(len(theta)):
        for i in range(len(y)):
            total += (X[i] @ theta - y[i]) * X[i, j]
        grad[j] = total / len(y)
    return grad


def unsummed_entries(X, y, theta):
    grad = np.zeros(len(theta))
    for j in range(len(theta)):
        grad[j] = (X @ theta - y) * X[:, j] / len(y)
    return grad


def grad(X, y, theta):
    return X.T @ (X @ theta - y) / len(y)


def sequential_step(X, y, theta, alpha):
    for j in range(len(theta)):
        theta[j] -= alpha * np.mean((X @ theta - y) * X[:, j])
    return theta


def stochastic_step(X, y, theta, alpha):
    for i in range(len(y)):
        theta += alpha * (y[i] - X[i] @ theta) * X[i]
    return theta


def gradient_in_theta(X, y, theta):
    result = theta
    for j in range(len(theta)):
        result[j] = np.mean((X @ theta - y) * X[:, j])
    return result


def z(x, q):
    return (q - x.mean()) / x.std()


GRADIENTS = [
    ("no 1/m", lambda X, y, t: X.T @ (X @ t - y)),
    ("half for 1/m", lambda X, y, t: X.T @ (X @ t - y) / 2),
    ("times m", lambda X, y, t: X.T @ (X @ t - y) * len(y)),
    ("half kept", lambda X, y, t: X.T @ (X @ t - y) / (2 * len(y))),
    ("no half", lambda X, y, t: 2 / len(y) * X.T @ (X @ t - y)),
    ("1/2*m", lambda X, y, t: 1 / 2 * len(y) * X.T @ (X @ t - y)),
    ("m - 1", lambda X, y, t: X.T @ (X @ t - y) / (len(y) - 1)),
    ("wrong count", lambda X, y, t: X.T @ (X @ t - y) / len(t)),
    ("divided twice", lambda X, y, t: np.mean(X.T * (X @ t - y), axis=1) / len(y)),
    ("flipped sign", lambda X, y, t: X.T @ (y - X @ t) / len(y)),
    ("no x_j", lambda X, y, t: np.mean(X @ t - y)),
    ("no x_j", lambda X, y, t: np.array([np.sum(X @ t - y) / len(y) for _ in t])),
    ("product of means", lambda X, y, t: np.mean(X @ t - y) * np.mean(X, axis=0)),
    ("extra sum", lambda X, y, t: np.sum(X.T @ (X @ t - y)) / len(y)),
    ("shapes clash", lambda X, y, t: X.T @ (X * t - y) / len(y)),
    ("broadcast", lambda X, y, t: np.mean(X.T @ (X @ t - y[:, None]), axis=1) / len(y)),
    ("still squared", lambda X, y, t: X.T @ (X @ t - y) ** 2 / len(y)),
    ("y added", lambda X, y, t: X.T @ (X @ t + y) / len(y)),
    ("accumulator not reset", total_not_reset),
    ("accumulator not reset", lambda X, y, t: X.T @ (running_hypothesis(X, t) - y) / len(y)),
    ("no intercept", lambda X, y, t: X.T @ (X[:, 1:] @ t[1:] - y) / len(y)),
    ("no intercept", lambda X, y, t: np.r_[0, grad(X, y, t)[1:]]),
    ("first example only", lambda X, y, t: (X[0] @ t - y[0]) * X[0] / len(y)),
    ("last example only", lambda X, y, t: (X[-1] @ t - y[-1]) * X[-1] / len(y)),
    ("example skipped", lambda X, y, t: X[1:].T @ (X[1:] @ t - y[1:]) / len(y)),
    ("two columns", lambda X, y, t: X.T @ (line(X, t) - y) / len(y)),
    ("no 1/m + flipped sign", lambda X, y, t: X.T @ (y - X @ t)),
    ("no 1/m + no x_j", lambda X, y, t: np.sum(X @ t - y)),
]


TABLES = [
    ("* for @", lambda X, y, t: X.T * (X @ t - y) / len(y)),
    ("broadcast", lambda X, y, t: X.T @ (X @ t - y.reshape(-1, 1)) / len(y)),
    ("broadcast", lambda X, y, t: X.T @ (X @ t.reshape(-1, 1) - y) / len(y)),
]


WRONG = {
    "gradient": [
        ("intercept twice", lambda X, y, t: X.T @ (t[0] + X @ t - y) / len(y)),
        ("no intercept", lambda X, y, t: X[:, 1:].T @ (X @ t - y) / len(y)),
        ("extra sum", lambda X, y, t: [np.sum(X.T * (X @ t - y)) / len(y) for _ in t]),
        ("one entry at a time", gradient_in_theta),
        ("a step", lambda X, y, t: t - grad(X, y, t)),
        ("shapes clash", lambda X, y, t: X.T @ X @ t - y / len(y)),
        *GRADIENTS,
        *TABLES,
        ("no x_j", lambda X, y, t: (X @ t - y) / len(y)),
        ("product of means", lambda X, y, t: np.mean(X @ t - y) * np.mean(X)),
        ("array in one entry", unsummed_entries),
        ("wrong axis", lambda X, y, t: np.sum(X.T * (X @ t - y), axis=0) / len(y)),
        ("column", lambda X, y, t: X.T @ (X @ t[:, None] - y[:, None]) / len(y)),
    ],
    "descent_step": [
        *((name, lambda X, y, t, a, g=g: t - a * g(X, y, t)) for name, g in GRADIENTS),
        *(("gradient is a table", lambda X, y, t, a, g=g: t - a * g(X, y, t)) for _, g in TABLES),
        ("* for @", lambda X, y, t, a: t - a * np.mean(X * (X * t - y[:, None]), axis=0)),
        ("one entry at a time", sequential_step),
        ("stochastic", stochastic_step),
        ("no alpha", lambda X, y, t, a: t - grad(X, y, t)),
        ("step only", lambda X, y, t, a: -a * grad(X, y, t)),
        ("column", lambda X, y, t, a: t[:, None] - a * grad(X, y, t)[:, None]),
        ("broadcast", lambda X, y, t, a: t - a * grad(X, y, t)[:, None]),
        ("no 1/m + one entry at a time", lambda X, y, t, a: sequential_step(X, y, t, a * len(y))),
    ],
    "predict_standardised": [
        ("query not scaled", lambda x, t, q: ones(q) @ t),
        ("scaled by the queries", lambda x, t, q: ones(z(q, q)) @ t),
        ("not centred", lambda x, t, q: ones(q - x.mean() / x.std()) @ t),
        ("wrong spread", lambda x, t, q: ones((q - x.mean()) / x.var()) @ t),
        ("m - 1", lambda x, t, q: ones((q - x.mean()) / x.std(ddof=1)) @ t),
        ("predicts at x", lambda x, t, q: ones(z(x, x)) @ t),
        ("no intercept", lambda x, t, q: t[1] * z(x, q)),
        ("theta reversed", lambda x, t, q: np.polyval(t, z(x, q))),
        ("flipped sign", lambda x, t, q: t[0] + t[1] * (x.mean() - q) / x.std()),
        ("column", lambda x, t, q: ones(z(x, q)) @ t[:, None]),
    ],
}
