"""Wrong answers, each with the names that its verdict must give, and right ones in many styles."""

import itertools

import numpy as np
from sklearn.linear_model import LogisticRegression

from cs229nb import logistic, lwr
from cs229nb.features import add_intercept
from cs229nb.logistic import gradient, hessian, log_likelihood, sigmoid


def line(x, y, w):
    return np.polyfit(x, y, 1, w=np.sqrt(w))[::-1]


def curve(exponent=lambda d, tau: -(d**2) / (2 * tau**2), read=None):
    read = read or (lambda x, y, x0, w: line(x, y, w) @ [1, x0])
    return lambda x, y, queries, tau: [read(x, y, q, np.exp(exponent(x - q, tau))) for q in queries]


def weights_on_the_left(x, y, x0, w):
    X = add_intercept(x)
    return np.linalg.solve(X.T @ np.diag(w) @ X, X.T @ y) @ [1, x0]


def with_inverse(x, y, x0, w):
    X, W = add_intercept(x), np.diag(w)
    return np.array([1, x0]) @ np.linalg.pinv(X.T @ W @ X + 1e-9 * np.eye(2)) @ X.T @ W @ y


def read_after_the_loop(x, y, queries, tau):
    for x0 in queries:
        theta = line(x, y, np.exp(-(((x - x0) / tau) ** 2) / 2))
    return theta[0] + theta[1] * queries


def into_zeros_like(x, y, queries, tau):
    predictions = np.zeros_like(queries)
    for i, x0 in enumerate(queries):
        predictions[i] = curve()(x, y, [x0], tau)[0]
    return predictions


def all_at_once(x, y, queries, tau):
    d = x - queries[:, None]
    s0, s1, s2, t0, t1 = (
        np.sum(np.exp(-(d**2) / 2 / tau**2) * term, axis=1) for term in (1, d, d * d, y, d * y)
    )
    return (s2 * t0 - s1 * t1) / (s0 * s2 - s1**2)


def errors(misses, score=lambda e: np.mean(e**2)):
    return lambda f, x, y, xh, yh, taus: [score(misses(f, x, y, xh, yh, tau)) for tau in taus]


def fair(f, x, y, xh, yh, tau):
    return yh - f(x, y, xh, tau)


def newton(steps=20, slope=gradient, H=hessian, sign=-1, keep=lambda thetas: thetas[-1]):
    def fit(X, y):
        thetas = [np.zeros(X.shape[1])]
        for _ in range(steps):
            theta = thetas[-1]
            thetas.append(theta + sign * np.linalg.inv(H(X, theta)) @ slope(X, y, theta))
        return keep(thetas)

    return fit


def without_abs(size):
    def fit(X, y):
        theta = np.zeros(X.shape[1])
        while True:
            step = np.linalg.solve(hessian(X, theta), gradient(X, y, theta))
            theta = theta - step
            if size(step) < 1e-6:
                return theta

    return fit


RULES = ("largest move", "length of move", "mean slope", "rise", "relative rise")


def until(rule, last_step, ridge=0.0, halving=False, limit=100, small=1e-4):
    def fit(X, y, penalty=0.0):
        def height(t):
            return log_likelihood(X, y, t) - penalty / 2 * t[1:] @ t[1:]

        old = np.zeros(X.shape[1])
        for _ in range(limit):
            slope = gradient(X, y, old) - penalty * free(old)
            H = hessian(X, old) - np.diag(ridge + penalty * free(np.ones(len(old))))
            new = old - np.linalg.solve(H, slope)
            while halving and height(new) < height(old):
                new = (new + old) / 2
            rise = abs(height(new) - height(old))
            sizes = max(abs(new - old)), np.linalg.norm(new - old), max(abs(slope)) / len(y)
            if [*sizes, rise, rise / -height(old)][RULES.index(rule)] < small:
                return new if last_step else old
            old = new
        return new

    return fit


STOPPING = [
    *(until(rule, last_step) for rule in RULES for last_step in (False, True)),
    *(until(rule, True, ridge=1e-3, halving=True) for rule in RULES),
]


def free(theta):
    return np.r_[0, theta[1:]]


def pulled(pull):
    return lambda X, y, t, lam: gradient(X, y, t) - pull(t, lam, len(y))


def without_a_copy(X, y, theta, penalty):
    pull = theta
    pull[0] = 0
    return gradient(X, y, theta) - penalty * pull


def in_loops(X, y, theta, penalty):
    slopes = [0.0] * len(theta)
    for j in range(len(theta)):
        for row, label in zip(X, y, strict=True):
            slopes[j] += (label - 1 / (1 + np.exp(-row @ theta))) * row[j]
        if j > 0:
            slopes[j] -= penalty * theta[j]
    return slopes


def penalised(steps=20, first=0, in_slope=1, in_H=1, sign=-1, **options):
    def fit(X, y, penalty):
        P = penalty * np.diag([first] + [1] * (X.shape[1] - 1))
        return newton(
            steps,
            lambda X, y, t: gradient(X, y, t) - in_slope * P @ t,
            lambda X, t: hessian(X, t) - in_H * P,
            sign,
            **options,
        )(X, y)

    return fit


def from_every_entry(X, y, penalty):
    slope = pulled(lambda t, lam, m: lam * free(t))
    return newton(50, lambda *args: slope(*args, penalty), lambda *args: hessian(*args) - penalty)(
        X, y
    )


def points(across, up, **how):
    return np.stack(np.meshgrid(across, up, **how), axis=-1).reshape(-1, 2)


WRONG = {
    "local_curve": [
        ("one line", read_after_the_loop),
        ("unweighted", curve(lambda d, tau: 0 * d)),
        ("flipped sign", curve(lambda d, tau: (-d) ** 2 / (2 * tau**2))),
        ("weighted mean", curve(read=lambda x, y, x0, w: np.average(y, weights=w))),
        ("no intercept", curve(read=lambda x, y, x0, w: x0 * sum(w * x * y) / sum(w * x * x))),
        ("weights on one side", curve(read=weights_on_the_left)),
        ("not evaluated at x0", curve(read=lambda x, y, x0, w: line(x, y, w)[0])),
        ("intercept and slope swapped", curve(read=lambda x, y, x0, w: line(x, y, w) @ [x0, 1])),
        ("at the examples", lambda x, y, queries, tau: curve()(x, y, x, tau)),
        ("one query only", lambda x, y, queries, tau: curve()(x, y, queries[:1], tau)),
        ("no 2", curve(lambda d, tau: -(d**2) / tau**2)),
        ("no 2", curve(read=lambda x, y, x0, w: np.polyval(np.polyfit(x, y, 1, w=w), x0))),
        ("tau not squared", curve(lambda d, tau: -(d**2) / (2 * tau))),
        ("bare tau", curve(lambda d, tau: -(d**2) / tau)),
        ("/2*tau**2", curve(lambda d, tau: -(d**2) / 2 * tau**2)),
        ("/2*tau", curve(lambda d, tau: -(d**2) / 2 * tau)),
        ("2 on top", curve(lambda d, tau: -2 * d**2 / tau**2)),
        ("tau doubled", curve(lambda d, tau: -(d**2) / (2 * tau * 2))),
        ("2 squared", curve(lambda d, tau: -(d**2) / (2 * tau) ** 2)),
        ("column", lambda *args: np.c_[curve()(*args)]),
        ("not your own", lwr.predict),
    ],
    "held_out_errors": [
        ("fitted on held-out rows", errors(lambda f, x, y, xh, yh, t: f(xh, yh, xh, t) - yh)),
        (
            "fitted on all rows",
            errors(lambda f, x, y, xh, yh, t: f(np.append(x, xh), np.append(y, yh), xh, t) - yh),
        ),
        ("training error", errors(lambda f, x, y, xh, yh, t: f(x, y, x, t) - y)),
        ("parts swapped", errors(lambda f, x, y, xh, yh, t: f(xh, yh, x, t) - y)),
        ("not squared errors", errors(fair, lambda e: np.mean(e) ** 2)),
        ("only LWR", errors(lambda f, *rest: fair(lwr.predict, *rest))),
        ("rows do not match", errors(lambda f, x, y, xh, yh, t: f(x, y, x, t) - yh)),
    ],
    "newton_fit": [
        ("one step", newton(1)),
        ("too few steps", newton(3)),
        ("no absolute value", without_abs(max)),
        ("no absolute value", without_abs(lambda step: max(-step))),
        (
            "no sigmoid",
            newton(slope=lambda X, y, t: X.T @ (y - X @ t), H=lambda X, t: -X.T @ X),
        ),
        ("predictions", lambda X, y: sigmoid(X @ newton()(X, y))),
        ("flipped sign", newton(slope=lambda X, y, t: gradient(X, y, -t), sign=1)),
        ("column", newton(keep=lambda thetas: thetas[-1][:, None])),
        ("same move", newton(10, lambda X, y, t: X.T @ (y - 0.5), lambda X, t: -X.T @ X / 4)),
        ("ran away", newton(sign=1)),
        ("ran away", newton(H=lambda X, t: -hessian(X, t))),
        ("ran away", newton(H=lambda X, t: hessian(X, t) / len(X))),
        ("ran away", lambda X, y: newton()(add_intercept(X), y)),
        ("zero", newton(keep=lambda thetas: thetas[-1] - thetas[-2])),
        ("whole path", newton(keep=np.array)),
        ("short of the top", newton(10, slope=lambda X, y, t: gradient(X, y, t) / len(y))),
        ("short of the top", newton(sign=-0.1)),
        ("short of the top", lambda X, y: penalised()(X, y, 1)),
        ("not your own", lambda X, y: logistic.fit(X, y).theta),
        ("too slow", until("relative rise", True, limit=10**9, small=0)),
        ("shapes clash", newton(slope=lambda X, y, t: X * (y - sigmoid(X @ t)))),
        ("two columns", lambda X, y: newton()(X[:, :2], y)),
    ],
    "on_grid": [
        ("columns swapped", lambda f, a, u: f(points(a, u)[:, ::-1]).reshape(len(u), -1)),
        ("transposed", lambda f, a, u: f(points(a, u, indexing="ij")).reshape(len(a), -1)),
        ("scrambled", lambda f, a, u: f(points(a, u)).reshape(len(a), len(u))),
        ("flat", lambda f, a, u: f(points(a, u))),
        ("not a table of points", lambda f, a, u: f(points(a, u).T)),
        ("not a table of points", lambda f, a, u: f(*np.meshgrid(a, u))),
    ],
    "penalised_gradient": [
        ("intercept penalised", pulled(lambda t, lam, m: lam * t)),
        ("not differentiated", pulled(lambda t, lam, m: lam / 2 * np.sum(t[1:] ** 2))),
        ("pulls summed", pulled(lambda t, lam, m: lam * np.sum(t[1:]))),
        ("no sigmoid", lambda X, y, t, lam: X.T @ (y - X @ t) - lam * free(t)),
        ("intercept zeroed + changes its arguments", without_a_copy),
        ("no penalty", pulled(lambda t, lam, m: 0)),
        ("factor of 2", pulled(lambda t, lam, m: lam / 2 * free(t))),
        ("penalty and m", pulled(lambda t, lam, m: lam / m * free(t))),
        ("penalty added", pulled(lambda t, lam, m: -lam * free(t))),
        ("penalty added + intercept penalised", pulled(lambda t, lam, m: -lam * t)),
        ("flipped sign", lambda X, y, t, lam: X.T @ (sigmoid(X @ t) - y) + lam * free(t)),
        ("averaged", lambda X, y, t, lam: (gradient(X, y, t) - lam * free(t)) / len(y)),
        ("column", lambda *args: np.c_[in_loops(*args)]),
        ("shapes clash", lambda X, y, t, lam: X * (y - sigmoid(X @ t)) - lam * free(t)),
        ("two columns", pulled(lambda t, lam, m: lam * np.array([0, t[1]]))),
    ],
    "penalised_fit": [
        ("intercept penalised", penalised(first=1)),
        ("one step", penalised(1)),
        ("no penalty", penalised(in_slope=0)),
        ("factor of 2", penalised(in_slope=2, in_H=2)),
        ("penalty and m", lambda X, y, lam: penalised()(X, y, lam / len(y))),
        ("strong penalty", penalised(in_H=0)),
        ("strong penalty", penalised(in_H=-1)),
        ("strong penalty", from_every_entry),
        ("hard fit", penalised(8)),
        ("not your own", lambda *args: logistic.fit(*args).theta),
        ("column", penalised(keep=lambda thetas: thetas[-1][:, None])),
        ("ran away", penalised(sign=1)),
        ("zero", penalised(keep=lambda thetas: thetas[-1] - thetas[-2])),
        ("whole path", penalised(keep=np.array)),
        ("shapes clash", lambda X, y, lam: X * y),
        ("two columns", lambda X, y, lam: penalised()(X[:, :2], y, lam)),
    ],
}

RIGHT = {
    "local_curve": [curve(), curve(read=with_inverse), into_zeros_like, all_at_once],
    "held_out_errors": [errors(fair), errors(fair, lambda e: e @ e / len(e))],
    "newton_fit": [
        newton(8),
        newton(100),
        newton(40, sign=-0.5),
        *STOPPING,
        lambda X, y: LogisticRegression(C=np.inf, fit_intercept=False, tol=1e-8).fit(X, y).coef_[0],
    ],
    "on_grid": [
        lambda f, a, u: f(points(a, u)).reshape(len(u), len(a)),
        lambda f, a, u: [[f(np.array([[i, j]]))[0] for i in a] for j in u],
        lambda f, a, u: f(list(itertools.product(a, u))).reshape(len(a), -1).T,
    ],
    "penalised_gradient": [pulled(lambda t, lam, m: lam * free(t)), in_loops],
    "penalised_fit": [
        penalised(25),
        penalised(100),
        *(until(rule, last, small=1e-6) for rule in RULES for last in (False, True)),
    ],
}
