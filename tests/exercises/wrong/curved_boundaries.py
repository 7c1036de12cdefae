"""Wrong answers, each with the names that its verdict must give, and right ones."""

import numpy as np
from exercises.wrong.common import g
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import PolynomialFeatures

from cs229nb import features, logistic, multiclass, perceptron


def terms(x, powers):
    return np.column_stack([x[:, 0] ** a * x[:, 1] ** b for a, b in powers])


def totals(x, wanted):
    return terms(x, [(t - b, b) for t in wanted for b in range(t + 1)])


def fits(X, labels, penalty):
    return np.column_stack([logistic.fit(X, y, penalty).theta for y in labels])


def by_ascent(X, y, penalty):
    Y = np.eye(y.max() + 1)[y]
    thetas = np.zeros((X.shape[1], Y.shape[1]))
    for _ in range(3000):
        thetas += 0.05 * (X.T @ (Y - g(X @ thetas)) - penalty * np.r_[0 * thetas[:1], thetas[1:]])
    return thetas


def by_scikit_learn(X, y, penalty):
    models = [LogisticRegression(C=1 / penalty, tol=1e-9).fit(X[:, 1:], y == c) for c in set(y)]
    return np.transpose([[*model.intercept_, *model.coef_[0]] for model in models])


def by_cases(x, y, theta, alpha):
    if (np.dot(theta, x) >= 0) == y:
        return theta
    return theta + alpha * x if y else theta - alpha * x


WRONG = {
    "products": [
        (
            "no mixed terms",
            lambda x, d: np.column_stack([np.ones(len(x)), *(x**j for j in range(1, d + 1))]),
        ),
        ("each up to degree", lambda x, d: terms(x, np.ndindex(d + 1, d + 1))),
        ("order", lambda x, d: terms(x, [p for p in np.ndindex(d + 1, d + 1) if sum(p) <= d])),
        ("order", lambda x, d: terms(x, [(a, b) for b in range(d + 1) for a in range(d + 1 - b)])),
        (
            "x2 first",
            lambda x, d: terms(x, [(a, t - a) for t in range(d + 1) for a in range(t + 1)]),
        ),
        ("no intercept", lambda x, d: totals(x, range(1, d + 1))),
        ("top degree missing", lambda x, d: totals(x, range(d))),
        ("transposed", lambda x, d: totals(x, range(d + 1)).T),
    ],
    "one_vs_all": [
        ("no penalty", lambda X, y, p: fits(X, [y == c for c in np.unique(y)], 0)),
        ("flipped labels", lambda X, y, p: fits(X, [y != c for c in np.unique(y)], p)),
        ("last class missing", lambda X, y, p: fits(X, [y == c for c in range(max(y))], p)),
        ("transposed", lambda X, y, p: [logistic.fit(X, y == c, p).theta for c in np.unique(y)]),
        ("not two labels", lambda X, y, p: fits(X, [y for c in np.unique(y)], p)),
        ("three classes", lambda X, y, p: fits(X, [y == c for c in range(3)], p)),
    ],
    "perceptron_step": [
        ("sigmoid", lambda x, y, t, a: t + a * (y - g(x @ t)) * x),
        ("no threshold", lambda x, y, t, a: t + a * (y - x @ t) * x),
        ("sign", lambda x, y, t, a: t + a * (y - np.sign(x @ t)) * x),
        ("no alpha", lambda x, y, t, a: t + (y - int(x @ t >= 0)) * x),
        ("flipped sign", lambda x, y, t, a: t - a * (y - int(x @ t >= 0)) * x),
        ("step only", lambda x, y, t, a: a * (y - int(x @ t >= 0)) * x),
        ("on the boundary", lambda x, y, t, a: t + a * (y - int(x @ t > 0)) * x),
    ],
}
RIGHT = {
    "products": [
        features.products,
        lambda x, d: PolynomialFeatures(d).fit_transform(x),
        lambda x, d: [
            [u ** (t - b) * v**b for t in range(d + 1) for b in range(t + 1)] for u, v in x
        ],
    ],
    "one_vs_all": [multiclass.one_vs_all, by_ascent, by_scikit_learn],
    "perceptron_step": [
        perceptron.step,
        by_cases,
        lambda x, y, t, a: t + a * (y - np.heaviside(t @ x, 1)) * x,
    ],
}
