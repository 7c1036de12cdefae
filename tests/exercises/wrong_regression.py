"""Wrong answers to the regression exercises, each with the names that its verdict must give."""

import numpy as np
from numpy.linalg import inv, solve


def running_hypothesis(X, theta):
    h, predictions = 0, []
    for row in X:
        for j in range(len(theta)):
            h += theta[j] * row[j]
        predictions.append(h)
    return np.array(predictions)


def returns_in_loop(X, y, theta):
    total = 0
    for i in range(len(y)):
        total += (X[i] @ theta - y[i]) ** 2
        return total / (2 * len(y))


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


def divided_in_loop(X, y, theta):
    total = 0
    for row, target in zip(X, y, strict=True):
        total += (row @ theta - target) ** 2
        total /= 2 * len(y)
    return total


def gradient_in_theta(X, y, theta):
    result = theta
    for j in range(len(theta)):
        result[j] = np.mean((X @ theta - y) * X[:, j])
    return result


def line(X, theta):
    return theta[0] + theta[1] * X[:, 1]


def ones(x):
    return np.c_[np.ones(len(x)), x]


def z(x, q):
    return (q - x.mean()) / x.std()


def sse(X, y, t):
    return np.sum((y - X @ t) ** 2)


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
    ("* for @", lambda X, y, t: X.T @ (X * t - y) / len(y)),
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
    ("no 1/m + two columns", lambda X, y, t: X.T @ (line(X, t) - y)),
]
TABLES = [
    ("* for @", lambda X, y, t: X.T * (X @ t - y) / len(y)),
    ("broadcast", lambda X, y, t: X.T @ (X @ t - y.reshape(-1, 1)) / len(y)),
    ("broadcast", lambda X, y, t: X.T @ (X @ t.reshape(-1, 1) - y) / len(y)),
]

WRONG = {
    "hypothesis": [
        ("* for @", lambda X, t: X * t),
        ("wrong axis", lambda X, t: np.sum(t * X, axis=0)),
        ("no intercept", lambda X, t: X[:, 1:] @ t[1:]),
        ("no intercept + two columns", lambda X, t: t[1] * X[:, 1]),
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
        ("ones added", lambda X, y, t: np.mean((ones(X) @ t - y) ** 2) / 2),
        ("ones added", lambda X, y, t: np.mean((ones(X).dot(t) - y) ** 2) / 2),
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
        ("* for @", lambda X, y, t: np.mean((X * t - y) ** 2) / 2),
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
        ("no half + two columns", lambda X, y, t: np.mean((line(X, t) - y) ** 2)),
        ("no intercept + 1/2*m", lambda X, y, t: sse(X[:, 1:], y, t[1:]) / 2 * len(y)),
    ],
    "gradient": [
        ("* for @", lambda X, y, t: X.T * (X * t - y[:, None]).T / len(y)),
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
        ("product of means + two columns", lambda X, y, t: np.mean(X @ t - y) * np.mean(X[:, 1])),
        ("array in one entry", unsummed_entries),
        ("wrong axis", lambda X, y, t: np.sum(X.T * (X @ t - y), axis=0) / len(y)),
        ("column", lambda X, y, t: X.T @ (X @ t[:, None] - y[:, None]) / len(y)),
    ],
    "descent_step": [
        *((name, lambda X, y, t, a, g=g: t - a * g(X, y, t)) for name, g in GRADIENTS),
        *(("gradient is a table", lambda X, y, t, a, g=g: t - a * g(X, y, t)) for _, g in TABLES),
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
    "normal_equation": [
        ("more than theta", lambda X, y: np.linalg.lstsq(X, y)),
        ("no inverse", lambda X, y: (X.T @ X) @ X.T @ y),
        ("entrywise inverse", lambda X, y: (X.T @ X) ** -1 @ X.T @ y),
        ("* for @", lambda X, y: inv(X.T * X) * X.T * y),
        ("* for @", lambda X, y: inv(X.T @ X) * (X.T @ y)),
        ("no intercept", lambda X, y: np.linalg.pinv(X[:, 1:]) @ y),
        ("intercept twice", lambda X, y: np.linalg.pinv(ones(X)) @ y),
        ("singular", lambda X, y: solve(ones(X).T @ ones(X), ones(X).T @ y)),
        ("X is not square", lambda X, y: inv(X) @ y),
        ("theta reversed + two columns", lambda X, y: np.polyfit(X[:, 1], y, 1)),
        ("predictions", lambda X, y: X @ inv(X.T @ X) @ X.T @ y),
        ("stray 1/m", lambda X, y: inv(X.T @ X) @ X.T @ y / len(y)),
        ("flipped sign", lambda X, y: solve(X.T @ X, -X.T @ y)),
        ("extra sum", lambda X, y: np.sum(inv(X.T @ X) @ X.T * y)),
        ("column", lambda X, y: solve(X.T @ X, X.T @ y[:, None])),
    ],
    "powers": [
        ("multiples", lambda x, d: np.column_stack([x * j for j in range(d + 1)])),
        ("repeated squaring", lambda x, d: ones(np.transpose([x**2**j for j in range(d)]))),
        ("no intercept", lambda x, d: np.column_stack([x**j for j in range(1, d + 1)])),
        ("intercept twice", lambda x, d: ones(x[:, None] ** range(d + 1))),
        ("top power missing", lambda x, d: np.column_stack([x**j for j in range(d)])),
        ("reversed", lambda x, d: np.vander(x, d + 1)),
        ("transposed", lambda x, d: np.array([x**j for j in range(d + 1)])),
        ("top power missing + reversed", np.vander),
    ],
}
