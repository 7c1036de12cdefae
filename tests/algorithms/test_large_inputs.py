"""Wide tables, smoothers and folds cost what their results need. Memory stands in for time."""

import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.preprocessing import scale

from cs229nb import bias_variance, linear, logistic, lwr, unsupervised, validation
from cs229nb.features import add_intercept

rng = np.random.default_rng(0)
x, y = rng.normal(size=(40, 3000)), rng.normal(size=40)
WIDE = {
    "plain": x,
    "standardised": scale(x),
    "offset": x + 100,
    "a row twice": x[[0, *range(39)]],
    "one large unit": x * np.r_[1e6, np.ones(2999)],
}
wide = pytest.mark.parametrize("x", WIDE.values(), ids=WIDE)


def within(allowed, function, *arguments):
    """The result of a call, which may use no more than `allowed` bytes."""
    tracemalloc.start()
    try:
        result = function(*arguments)
        assert tracemalloc.get_traced_memory()[1] < allowed
    finally:
        tracemalloc.stop()
    return result


@wide
def test_wide_ridge(x):
    peer = Ridge(3, solver="svd").fit(x, y)
    theta = within(10 * x.nbytes, linear.ridge, add_intercept(x), y, 3)
    assert_allclose(theta, np.r_[peer.intercept_, peer.coef_], rtol=1e-6, atol=1e-10)


@wide
def test_wide_normal_equation(x):
    X = add_intercept(x)
    with pytest.warns(linear.DependentColumnsWarning):
        theta = within(10 * x.nbytes, linear.normal_equation, X, y)
    assert_allclose(theta, np.linalg.lstsq(X, y)[0], rtol=1e-6, atol=1e-9)


def test_wide_logistic_regression():
    X, labels = add_intercept(x), y > 0
    peer = LogisticRegression(C=0.5, solver="newton-cg", tol=1e-12).fit(x, labels)
    path = within(10 * x.nbytes, logistic.fit, X, labels, 2)
    assert path.message.endswith("steps.")
    assert_allclose(path.theta, np.r_[peer.intercept_, peer.coef_[0]], atol=1e-7)
    assert within(10 * x.nbytes, logistic.fit, X, labels).status == "separable"


def test_wide_gradient_methods():
    X = add_intercept(x)
    assert within(10 * x.nbytes, linear.gradient_descent, X, y, 0.01).status == "converged"
    twins = np.vstack([X, X]), np.repeat([0, 1], 40), 1e-9, 5, X[0]
    assert "more steps" in within(20 * x.nbytes, logistic.gradient_ascent, *twins).message


def test_wide_pca():
    components = within(10 * x.nbytes, unsupervised.pca, x)
    assert_allclose(components.axes[:39], PCA(svd_solver="full").fit(x).components_[:39], atol=1e-9)


@pytest.mark.parametrize(
    ("smoother", "fit", "setting"),
    [
        (lwr.smoother, lwr.predict, 0.05),
        (
            bias_variance.polynomial_smoother,
            lambda x, y, q, d: linear.polynomial_fit(x, y, d)(q),
            5,
        ),
    ],
)
def test_a_smoother_needs_little_more_than_its_result(smoother, fit, setting):
    x, y, queries = rng.uniform(size=30_000), rng.normal(size=30_000), np.linspace(0, 1, 100)
    S = within(1.5 * 24e6, smoother, x, queries, setting)
    assert_allclose(S @ y, fit(x, y, queries, setting), atol=1e-12)


def test_one_fold_costs_the_same_however_many_there_are():
    training, held_out = within(20 * 100_000, validation.fold_split, 100_000, 100_000, 7)
    assert (len(training), held_out.tolist()) == (99_999, [7])


def test_cross_validation_holds_one_fold_at_a_time():
    def mean(x, y):
        return lambda queries: np.full(len(queries), y.mean())

    y = rng.normal(size=500)
    errors = within(20 * y.nbytes + 100_000, validation.cross_validate, mean, y, y, 500)
    assert errors.mean() == pytest.approx(y.var() * (500 / 499) ** 2)
