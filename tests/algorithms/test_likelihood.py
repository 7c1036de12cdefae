import numpy as np
import pytest
import statsmodels.api as sm
from calculus import finite_differences
from numpy.testing import assert_allclose
from scipy import stats
from sklearn.linear_model import QuantileRegressor

from cs229nb import likelihood, linear
from cs229nb.features import add_intercept

rng = np.random.default_rng(0)
x = rng.normal(size=(41, 2))
X = add_intercept(x)
y = X @ [1, 2, -1] + rng.laplace(size=41)
theta = np.array([0.5, 1, -2])


@pytest.mark.parametrize(
    ("density", "log_likelihood", "oracle"),
    [
        (likelihood.gaussian_density, likelihood.gaussian_log_likelihood, stats.norm),
        (likelihood.laplace_density, likelihood.laplace_log_likelihood, stats.laplace),
    ],
)
@pytest.mark.parametrize("unit", [1e-9, 1e9])
@pytest.mark.parametrize("width", [0.05, 1.7])
def test_against_scipy(density, log_likelihood, oracle, unit, width):
    errors, noise = (y - X @ theta) * unit, oracle(scale=width * unit)
    assert_allclose(density(errors, width * unit), noise.pdf(errors), rtol=1e-9)
    got = log_likelihood(X, y * unit, theta * unit, width * unit)
    assert got == pytest.approx(noise.logpdf(errors).sum())


@pytest.mark.parametrize("sigma", [0.1, 1, 30])
def test_the_gaussian_maximum_is_least_squares_whatever_sigma(sigma):
    slope = finite_differences(lambda t: likelihood.gaussian_log_likelihood(X, y, t, sigma), theta)
    assert_allclose(slope, -41 / sigma**2 * linear.gradient(X, y, theta), rtol=1e-6)


def test_best_sigma():
    fit = sm.OLS(y, X).fit()
    sigma = likelihood.best_sigma(X, y, fit.params)
    assert sigma == pytest.approx(np.sqrt(fit.ssr / 41))
    assert likelihood.gaussian_log_likelihood(X, y, fit.params, sigma) == pytest.approx(fit.llf)


def median_regression(X, y):
    return QuantileRegressor(alpha=0, fit_intercept=False).fit(X, y).coef_


def test_laplace_fit_against_scikit_learn():
    assert_allclose(likelihood.laplace_fit(X, y), median_regression(X, y))
    assert_allclose(likelihood.laplace_fit(x, y), median_regression(x, y))
    assert_allclose(likelihood.laplace_fit(X[:, :1], y), np.median(y))


@pytest.mark.parametrize("seed", range(40))
def test_laplace_fit_on_tables_full_of_ties(seed):
    rng = np.random.default_rng(seed)
    X = add_intercept(rng.integers(-2, 3, size=(1 + 3 * seed, rng.integers(1, 4))))
    y = rng.integers(-2, 3, size=len(X))
    ours, theirs = (abs(y - X @ f(X, y)).sum() for f in (likelihood.laplace_fit, median_regression))
    assert ours == pytest.approx(theirs, abs=1e-8)


@pytest.mark.parametrize("height", [1e3, 1e15])
def test_laplace_fit_ignores_how_far_an_outlier_is(height):
    for row in range(41):
        lifted = np.arange(41) == row
        expected = likelihood.laplace_fit(X, y + 100 * lifted)
        assert_allclose(likelihood.laplace_fit(X, y + height * lifted), expected)


@pytest.mark.parametrize(("unit", "offset"), [(1e-9, 0), (1e9, 0), (1, 1.7e9)])
def test_laplace_fit_in_any_units(unit, offset):
    theta = likelihood.laplace_fit(add_intercept(x * unit + offset), y * unit + offset)
    assert_allclose(theta[1:], median_regression(X, y)[1:], rtol=1e-5)


def test_laplace_fit_of_exact_data():
    assert_allclose(likelihood.laplace_fit(X, X @ theta), theta)
    assert_allclose(likelihood.laplace_fit(X, np.zeros(41)), 0)
    assert_allclose(likelihood.laplace_fit(0 * X, y), 0)
