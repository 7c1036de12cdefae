"""Wrong answers, each with the names that its verdict must give."""

import numpy as np
from exercises.wrong.common import g, slope


def hessian_not_reset(X, theta):
    total, H = 0, np.zeros((len(theta), len(theta)))
    for j, k in np.ndindex(H.shape):
        total -= np.sum(slope(X, theta) * X[:, j] * X[:, k])
        H[j, k] = total
    return H


def all_the_way(f, df, theta):
    for _ in range(20):
        theta -= f(theta) / df(theta)
    return theta


WRONG = {
    "newton_step": [
        ("flipped sign", lambda f, df, t: t + f(t) / df(t)),
        ("upside down", lambda f, df, t: t - df(t) / f(t)),
        ("upside down + flipped sign", lambda f, df, t: t + df(t) / f(t)),
        ("no division", lambda f, df, t: t - f(t) * df(t)),
        ("brackets", lambda f, df, t: (t - f(t)) / df(t)),
        ("step only", lambda f, df, t: f(t) / df(t)),
        ("not called", lambda f, df, t: t - f / df),
        ("many steps", all_the_way),
    ],
    "hessian": [
        ("flipped sign", lambda X, t: X.T @ np.diag(slope(X, t)) @ X),
        ("averaged", lambda X, t: -X.T @ np.diag(slope(X, t)) @ X / len(X)),
        ("no sigmoid", lambda X, t: -X.T @ np.diag((X @ t) * (1 - X @ t)) @ X),
        ("unweighted", lambda X, t: -X.T @ X),
        ("wrong weights", lambda X, t: -X.T @ np.diag(g(X @ t)) @ X),
        ("weighted twice", lambda X, t: -(X.T * slope(X, t)) @ (X.T * slope(X, t)).T),
        ("weights merged", lambda X, t: -(g(X @ t) @ (1 - g(X @ t))) * X.T @ X),
        ("broadcast", lambda X, t: -X.T @ (g(X @ t)[:, None] * (1 - g(X @ t))) @ X),
        ("inner product", lambda X, t: -sum(slope(x, t) * x @ x.T for x in X)),
        ("shapes clash", lambda X, t: -X.T * np.diag(slope(X, t)) * X),
        ("no intercept", lambda X, t: -X.T @ np.diag(slope(X[:, 1:], t[1:])) @ X),
        ("accumulator not reset", hessian_not_reset),
        ("extra sum", lambda X, t: -np.sum(X.T @ np.diag(slope(X, t)) @ X)),
        ("two columns", lambda X, t: -(X.T * slope(X, t) @ X)[:2, :2]),
    ],
}
