"""Slips that no catalogue lists: each is told only what is certain, and where to look."""

import ast

import numpy as np
import pytest
from exercises.cells import check, found, pointed
from numpy import exp, log, pi, sqrt

from cs229nb import exercises, linear, logistic, lwr, newton

x0 = 20.0  # as if from the cell above


def squared_bracket(X, y, theta, sigma):
    errors = y - X @ theta
    return -len(y) * log(sqrt(2 * pi) * sigma) - errors @ errors / (2 * sigma) ** 2


def counts_theta(X, y, theta, sigma):
    m = len(theta)
    return -m * log(sqrt(2 * pi) * sigma) - np.sum((y - X @ theta) ** 2) / (2 * sigma**2)


def base_ten(X, y, theta, sigma):
    squares = np.sum((y - X @ theta) ** 2)
    return -len(y) * np.log10(sqrt(2 * pi) * sigma) - squares / (2 * sigma**2)


def sigma_outside(X, y, theta, sigma):
    squares = np.sum((y - X @ theta) ** 2)
    return -len(y) * (log(sqrt(2 * pi)) * sigma) - squares / (2 * sigma**2)


def one_for_zero(X, y, theta):
    z = X @ theta
    return y @ z - np.sum(np.logaddexp(1, z))


def exp_twice(X, y, theta):
    z = X @ theta
    return y @ z - np.sum(np.logaddexp(0, exp(z)))


def h_for_z(X, y, theta):
    z = X @ theta
    h = 1 / (1 + exp(-z))
    return y @ z - np.sum(np.logaddexp(0, h))


def lost_brackets(X, y, theta):
    h = 1 / (1 + exp(-X @ theta))
    return np.sum(y * log(h) + (1 - y * log(1 - h)))


def copied_query(x, y, query, tau):
    X, w = np.c_[x**0, x], lwr.weights(x, query, tau)
    theta = np.linalg.solve(X.T * w @ X, X.T * w @ y)
    return theta[0] + theta[1] * x0


def entrywise_inverse(x, y, x0, tau):
    X, w = np.c_[x**0, x], lwr.weights(x, x0, tau)
    theta = (X.T * w @ X) ** -1 @ (X.T * w @ y)
    return theta[0] + theta[1] * x0


def floor_division(X, y, theta):
    return 1 // (2 * len(y)) * np.sum((X @ theta - y) ** 2)


def squared_afterwards(x, centres):
    nearest = np.argmin([np.sum(x - centre, axis=1) ** 2 for centre in centres], axis=0)
    return [x[nearest == j].mean(axis=0) for j in range(len(centres))]


def counts_from_one(x, centres):
    nearest = np.argmin([np.sum((x - centre) ** 2, axis=1) for centre in centres], axis=0)
    return [x[nearest == j].mean(axis=0) for j in range(1, len(centres) + 1)]


def half_outside(p, r):
    return 1 / 0.5 * (1 / p + 1 / r)


def returns_if_wrong(x, y, theta, alpha):
    guess = int(x @ theta >= 0)
    if guess != y:
        theta = theta + alpha * (y - guess) * x
        return theta


def counts_entries(X, y, theta):
    m = X.size
    return np.sum((X @ theta - y) ** 2) / m


def never_set(X, y, theta):
    for error in X @ theta - y:
        total += error**2  # noqa: F821
    return total / (2 * len(y))


@pytest.mark.parametrize(
    ("name", "answer", "kind", "place"),
    [
        ("gaussian_log_likelihood", squared_bracket, "BRACKETS", "(2 * sigma) ** 2"),
        ("gaussian_log_likelihood", counts_theta, None, "len(theta)"),
        ("gaussian_log_likelihood", base_ten, "CALL", "np.log10(sqrt(2 * pi) * sigma)"),
        ("gaussian_log_likelihood", sigma_outside, "BRACKETS", "log(sqrt(2 * pi)) * sigma"),
        ("log_likelihood", one_for_zero, "NUMBER", "np.logaddexp(1, z)"),
        ("log_likelihood", exp_twice, None, "exp(z)"),
        ("log_likelihood", h_for_z, "NAME", "np.logaddexp(0, h)"),
        ("log_likelihood", lost_brackets, "BRACKETS", "1 - y * log(1 - h)"),
        ("local_prediction", entrywise_inverse, "OPERATOR", "(X.T * w @ X) ** -1"),
        ("kmeans_step", squared_afterwards, "BRACKETS", "np.sum(x - centre, axis=1) ** 2"),
        ("f1", half_outside, "OPERATOR", "1 / 0.5 * (1 / p + 1 / r)"),
        ("cost", floor_division, "OPERATOR", "1 // (2 * len(y))"),
        ("perceptron_step", returns_if_wrong, "INDENT", "return theta"),
    ],
)
def test_one_edit_leads_to_the_slip(name, answer, kind, place):
    kinds, places = pointed(exercises.check(name, answer))
    assert place in places
    assert kind in [*kinds, None] or not kinds


@pytest.mark.parametrize(
    ("name", "answer", "findings"),
    [
        ("cost", never_set, {"unusable_result": "no first value"}),
        ("cost", counts_entries, {"edge": "two columns", "relation": "factor X.shape[1]^-1"}),
        ("kmeans_step", counts_from_one, {"unusable_result": ""}),
        ("sigmoid", lambda z: z >= 0.5 & z == 0, {"unusable_result": "& on numbers"}),
        ("sigmoid", lambda z: 1 / (1 + tanh(-z)), {"unusable_result": "tanh"}),  # noqa: F821
        ("powers", lambda x, degree: np.c_(x**0, x), {"unusable_result": "round brackets"}),
        ("powers", lambda x, degree: np.c_[x[1:], x], {"unusable_result": "do not join"}),
        ("powers", lambda x, degree: np.empty((len(x), 0)), {"unusable_result": ""}),
        ("gradient", lambda X, y, t: np.array([]), {"unusable_result": ""}),
        ("local_prediction", copied_query, {"differs": "", "stray_variables": ["x0"]}),
        (
            "newton_step",
            lambda *args: newton.step(*args) * 1e300,
            {"differs": "", "relation": "factor 1e+300"},
        ),
        (
            "cost",
            lambda X, y, t: linear.cost(X, y, t) + len(y) / 4,
            {"differs": "", "relation": "offset len(X)"},
        ),
    ],
)
def test_with_no_edit_it_says_what_was_shown_and_no_more(name, answer, findings, monkeypatch):
    monkeypatch.setattr("cs229nb.exercises.diagnosis.repair.EFFORT", {False: 0, True: 0})
    assert found(exercises.check(name, answer)) == findings


DESCENT = """import numpy as np
start = np.zeros(2)

def gradient_descent(X, y, alpha, steps):
    theta = np.zeros(X.shape[1])
    for _ in range(steps):
        slope = X.T @ (X @ theta - y) / len(y)
        for j in range(len(theta)):
            theta[j] = theta[j] - alpha * slope[j]
    return theta
"""
NEWTON = """import numpy as np
from cs229nb import logistic

def slope(X, y, theta):
    return X.T @ (y - logistic.sigmoid(X @ theta))

def newton_fit(X, y):
    theta = np.zeros(X.shape[1])
    for _ in range(50):
        step = np.linalg.solve(logistic.hessian(X, theta), slope(X, y, theta))
        theta = theta - step
        if np.abs(step).max() < 1e-8:
            break
    return theta
"""
WHOLE = {"gradient_descent": DESCENT, "newton_fit": NEWTON}


@pytest.mark.parametrize(
    ("name", "right", "slip", "kind"),
    [
        ("gradient_descent", "X @ theta - y)", "X @ theta - y.reshape(-1, 1))", "COLUMN"),
        ("gradient_descent", "X @ theta - y)", "X @ theta - y[:, None])", "COLUMN"),
        ("gradient_descent", "X @ theta", "X * theta", "STAR"),
        ("gradient_descent", "np.zeros(X.shape[1])", "np.array([0] * X.shape[1])", "WHOLE"),
        ("gradient_descent", "np.zeros(X.shape[1])", "np.full(X.shape[1], 0)", "WHOLE"),
        ("newton_fit", "max() < 1e-8", "max() > 1e-8", "COMPARISON"),
        ("newton_fit", "(X @ theta)", "(X * theta)", "STAR"),
    ],
)
def test_in_a_whole_algorithm_only_the_slips_own_line_is_named(name, right, slip, kind):
    code = WHOLE[name].replace(right, slip)
    verdict = check(name, code)
    kinds, places = found(verdict)["one_edit"]
    assert [each.name for each in kinds] == [kind]
    assert all(slip in place.line for place in places)
    assert ("* for @" in verdict.names) == (kind == "STAR")


def test_an_edit_that_only_switches_the_stopping_rule_off_is_no_mend():
    code = NEWTON.replace("np.abs(step).max() < 1e-8", "np.abs(step).max() < 10 * len(y)")
    assert "SIGN" not in pointed(check("newton_fit", code))[0]


def test_where_edits_on_several_lines_would_do_all_are_named():
    code = NEWTON.replace("(y - logistic.sigmoid(X @ theta))", "(logistic.sigmoid(X @ theta) - y)")
    _, places = found(check("newton_fit", code))["one_edit"]
    assert {place.number for place in places} == {5, 10, 11}


def test_an_edit_that_cancels_the_slip_is_never_named_without_it():
    slip = "(-(x - x0)) ** 2"  # Dividing by these weights would also be right.
    code = exercises.solution("local_curve").code.replace("-((x - x0) ** 2)", slip)
    kinds, places = found(check("local_curve", code))["one_edit"]
    assert slip in places[0].line and not kinds


def test_a_failure_on_a_long_input_is_cut_to_a_few_rows():
    def gradient(X, y, theta):
        return linear.gradient(X[:, :6], y, theta[:6]).tolist() + [0] * (len(theta) - 6)

    mine = exercises.Exercise("mean", lambda x: x.mean(), cases=[(np.arange(60.0) ** 2,)])
    assert exercises.check(mine, np.median).evidence.splitlines() == [
        "x = [0, 1, 4, 9]",
        "expected 3.5",
        "got      2.5",
    ]
    assert found(exercises.check("gradient", gradient))["differs"] == "partly"


def test_the_search_leaves_the_function_and_its_notebook_as_they_were():
    before, names = half_outside(0.2, 0.4), set(globals())
    assert "one_edit" in found(exercises.check("f1", half_outside))
    assert (half_outside(0.2, 0.4), set(globals())) == (before, names)


def test_a_search_leaves_nothing_behind_that_could_sway_the_next():
    assert pointed(exercises.check("gaussian_log_likelihood", counts_theta))[1]
    product = ast.parse("a * b", mode="eval").body
    # Every tree shares these nodes. IPython's tracebacks give them a `parent`, which we never read.
    assert {*vars(product.op), *vars(product.left.ctx)} <= {"parent"}


def test_its_working_is_set_beside_the_models():
    def posterior(prior, likelihood):
        products = prior * likelihood
        total = products + (1 - prior) * (1 - likelihood)
        return products / total

    assert exercises.check("posterior", posterior).evidence.splitlines()[4:] == [
        "",
        "Your variables, as it returned:",
        "  products = [0.18, 0.24]  ← the model answer has this too",
        "  total = [0.26, 0.38]",
        "",
        "On its way, the model answer has:",
        "  evidence = 0.42",
    ]


def test_its_variables_are_listed_in_the_order_of_its_text():
    def posterior(prior, likelihood):
        products = prior * likelihood
        total = np.array([products[0] for _ in prior])  # Python 3.11 lists `products` last.
        return products / total

    evidence = exercises.check("posterior", posterior).evidence
    assert evidence.index("products =") < evidence.index("total =")


def keeps_no_copy(X, y):
    theta = np.zeros(X.shape[1])
    for _ in range(20):
        old = theta
        theta -= np.linalg.solve(logistic.hessian(X, theta), logistic.gradient(X, y, theta))
        if abs(theta - old).max() < 1e-8:
            break
    return theta


def misspells_theta(X, y):
    theta = np.zeros(X.shape[1])
    for _ in range(20):
        move = np.linalg.solve(logistic.hessian(X, theta), logistic.gradient(X, y, theta))
        thetha = theta - move  # noqa: F841
    return theta


def test_a_second_name_for_an_array_is_found():
    assert exercises.check("newton_fit", keeps_no_copy).names == ("one step", "shared")


def test_in_a_lab_a_changed_argument_comes_before_what_it_causes():
    code = """def held_out_predictions(fit, x, y, k):
    out = y
    for fold in np.array_split(np.arange(len(y)), k):
        rest = np.setdiff1d(np.arange(len(y)), fold)
        out[fold] = fit(x[rest], y[rest])(x[fold])
    return out"""
    verdict = check("held_out_predictions", code)
    assert verdict.findings[0][::2] == ("changes its arguments", ["y"])


def test_a_value_that_is_never_used_is_named():
    assert found(exercises.check("newton_fit", misspells_theta))["stray_variables"] == ["thetha"]
