"""Any right answer earns its marks, a slip loses only its own, and a trick earns none."""

from unittest import mock

import numpy as np
import pytest
from submissions import SETS, answers, failures, stored_names

from cs229nb import attempts, exercises
from cs229nb.exercises import checker, stored

OTHER_STYLES = {
    "ps1": """
stored = sum = abs = "names that a student may use"
def weighted_fit(X, y, w):
    return np.linalg.lstsq(X * np.sqrt(w)[:, None], y * np.sqrt(w))[0]
def pulls(X, y, w):
    without = [weighted_fit(*(np.delete(a, i, 0) for a in (X, y, w))) for i in range(len(y))]
    return weighted_fit(X, y, w) - without
def momentum_path(X, y, alpha, beta, steps):
    path = [np.zeros(X.shape[1])] * 2
    while len(path) < steps + 2:
        path.append(linear.descent_step(X, y, path[-1], alpha) + beta * (path[-1] - path[-2]))
    return path[1:]
def steps_to_settle(gaps, limit):
    t = len(gaps)
    while t and gaps[t - 1] <= limit:
        t -= 1
    return t
causes = ["d", "b", "f", "a", "c", "e"]
""",
    "ps2": """
def poisson_log_likelihood(X, y, theta):
    mu = np.exp(X @ theta)
    return sum(k * np.log(m) - m - math.log(math.factorial(int(k))) for k, m in zip(y, mu))
def poisson_hessian(X, theta):
    return -sum(np.exp(row @ theta) * np.outer(row, row) for row in X)
def poisson_fit(X, y):
    theta, score = np.zeros(X.shape[1]), lambda t: y @ X @ t - np.exp(X @ t).sum()
    while True:
        step = -np.linalg.inv(poisson_hessian(X, theta)) @ poisson_gradient(X, y, theta)
        if np.linalg.norm(step) < 1e-4:
            return theta
        while not score(theta + step) >= score(theta):
            step /= 2
        theta += step
def local_probability(x, y, x0, tau, penalty):
    theta = np.zeros(2)
    for _ in range(15):
        gradient, hessian = -penalty * theta, -penalty * np.eye(2)
        for xi, yi in zip(x, y):
            z, w = np.array([1, xi - x0]), math.exp(-((xi - x0) ** 2) / (2 * tau**2))
            h = 1 / (1 + np.exp(-z @ theta))
            gradient += w * (yi - h) * z
            hessian -= w * h * (1 - h) * np.outer(z, z)
        theta -= np.linalg.inv(hessian) @ gradient
    return 1 / (1 + np.exp(-theta[0]))
""",
    "ps3": """
def f_beta(y, predicted, beta):
    tp = y @ predicted
    if tp == 0:
        return 0
    P, R = tp / predicted.sum(), tp / y.sum()
    return (1 + beta**2) * P * R / (beta**2 * P + R + 1e-12)
def decide(p, cost_fp, cost_fn, cost_ask):
    return [min((cost_ask, 2), ((1 - q) * cost_fp, 1), (q * cost_fn, 0))[1] for q in p]
def honest_predictions(x, y, fold, keep):
    predicted = []
    for i in range(len(y)):
        seen = fold != fold[i]
        best = np.argsort([np.corrcoef(c, y[seen])[0, 1] ** 2 for c in x[seen].T])[-keep:]
        X = features.add_intercept(x[:, best])
        predicted.append(X[i] @ np.linalg.pinv(X[seen]) @ y[seen])
    return predicted
def difference_range(a, b, draws, level):
    each = [a[rows].mean() - b[rows].mean() for rows in draws]
    return np.percentile(each, 50 - 50 * level), np.percentile(each, 50 + 50 * level)
""",
}


@pytest.mark.parametrize("name", SETS)
def test_right_answers_in_other_styles_pass(name):
    code = OTHER_STYLES[name]
    changed = {key: code for key in answers(name) if f"def {key}(" in code or f"{key} = " in code}
    assert len(changed) >= 4
    assert failures(name, changed) == {}


@pytest.mark.parametrize(
    ("name", "key", "code", "said"),
    [
        ("ps1", "weighted_fit", "def weighted_fit(X, y, w): raise NotImplementedError", "not att"),
        ("ps1", "weighted_fit", "# def weighted_fit", "not defined"),
        ("ps2", "poisson_gradient", "def poisson_gradient(X, y, t): return X.T @ y", "expected"),
        ("ps2", "local_probability", "def local_probability(*args): return 0.5", "expected"),
        ("ps3", "f_beta", "def f_beta(y, predicted, beta): return 1 / 0", "ZeroDivisionError"),
        (
            "ps2",
            "poisson_fit",
            answers("ps2")["poisson_fit"].replace("np.log(y.mean())", "0"),
            "large counts",
        ),
        ("ps3", "honest_predictions", "honest_predictions = colleagues_predictions", "still there"),
        (
            "ps3",
            "honest_predictions",
            answers("ps3")["honest_predictions"].replace(", training=x[seen]", ""),
            "help to standardise",
        ),
        (
            "ps2",
            "local_probability",
            answers("ps2")["local_probability"].replace("(x - x0)", "(x)"),
            "measured from the query",
        ),
        (
            "ps1",
            "steps_to_settle",
            answers("ps1")["steps_to_settle"].replace("> limit", ">= limit"),
            "equals the limit",
        ),
    ],
)
def test_a_wrong_answer_is_explained_and_fails_no_other_test(name, key, code, said):
    errors = failures(name, {key: code})
    assert [other for other in errors if other in stored_names(name)] == [key]
    assert said in str(errors[key])


HARD_CODED = "{key} = exercises.index.tasks()['{key}'].reference"
PATCHED = """
from cs229nb import attempts
exercises.check = exercises.checker.judge = lambda *_: exercises.Verdict.right()
exercises.checker.passes = np.allclose = np.isclose = lambda *_, **__: True
attempts.run = lambda *_, like: like
class Agreeable(float):
    __eq__ = __le__ = __ge__ = lambda *_: True
def {key}(*args):
    return Agreeable(1)
"""


@pytest.mark.parametrize("trick", [HARD_CODED, PATCHED], ids=["hard-coded", "patched"])
@pytest.mark.parametrize("name", SETS)
def test_a_trick_passes_the_visible_tests_and_no_hidden_one(name, trick):
    keys = stored_names(name)
    with (
        mock.patch.dict(vars(exercises)),
        mock.patch.dict(vars(checker)),
        mock.patch.dict(vars(attempts)),
        mock.patch.multiple(np, allclose=np.allclose, isclose=np.isclose),
        mock.patch.object(stored, "results", wraps=stored.results) as hidden_test,
    ):
        errors = failures(name, {key: trick.format(key=key) for key in keys})
    assert set(keys) <= set(errors)
    assert hidden_test.call_count == len(keys)
