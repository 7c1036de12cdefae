import mpmath
import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import DotProduct
from sklearn.linear_model import Ridge

from cs229nb import bayes, features

rng = np.random.default_rng(0)
X = features.add_intercept(rng.normal(size=(12, 2)))
y = X @ [1, -2, 0.5] + rng.normal(size=12)


def test_posterior_over_a_fine_grid_is_the_beta_density():
    p = np.linspace(0, 1, 2001)
    grid = bayes.posterior(stats.beta.pdf(p, 2, 5), stats.binom.pmf(7, 10, p))
    coin = bayes.coin(7, 3, 2, 5)
    assert_allclose(2000 * grid, bayes.beta_density(p, coin.a, coin.b), atol=1e-9)
    assert coin.maximum_likelihood == 0.7
    assert coin.map == pytest.approx(p[grid.argmax()], abs=5e-4)
    assert coin.mean == pytest.approx(grid @ p)


@pytest.mark.parametrize(("a", "b"), [(1, 1), (1, 4), (3, 1), (0.5, 0.5), (7000, 3000)])
def test_beta_density_matches_scipy_up_to_the_ends(a, b):
    p = np.linspace(0, 1, 101)
    assert_allclose(bayes.beta_density(p, a, b), stats.beta.pdf(p, a, b), atol=1e-200)


@pytest.mark.parametrize(
    ("arguments", "estimates"),
    [
        ((0, 0), (np.nan, np.nan, 0.5)),
        ((0, 0, 3, 2), (np.nan, 2 / 3, 0.6)),
        ((0, 0, 0.5, 0.5), (np.nan, np.nan, 0.5)),
        ((3, 0), (1, 1, 0.8)),
        ((0, 1, 0.5, 0.5), (0, 0, 0.25)),
    ],
)
def test_coin_at_the_edges(arguments, estimates):
    coin = bayes.coin(*arguments)
    assert_allclose([coin.maximum_likelihood, coin.map, coin.mean], estimates)


def test_a_gaussian_prior_gives_ridge():
    ridge = Ridge(0.7**2 / 2**2, fit_intercept=False).fit(X[:5], y[:5])
    assert_allclose(bayes.linear_posterior(X, y, 0.7, 2, seen=5).mean, ridge.coef_)


def test_spread_matches_a_gaussian_process():
    process = GaussianProcessRegressor(4 * DotProduct(1), alpha=0.7**2, optimizer=None)
    _, spread = process.fit(X[:, 1:], y).predict(X[:, 1:], return_std=True)
    belief = bayes.linear_posterior(X, y, 0.7, 2)
    assert_allclose(bayes.predictive_spread(belief, X), spread)


@pytest.mark.parametrize("seen", [1, 12])
def test_timestamps_and_a_wide_prior_match_mpmath(seen):
    T = features.add_intercept(1.7e9 + 3600 * np.arange(12))
    with mpmath.workdps(80):
        A = mpmath.matrix(T[:seen].tolist())
        covariance = (A.T * A + mpmath.eye(2) / 10**12) ** -1
        mean = covariance * A.T * mpmath.matrix(y[:seen].tolist())
    belief = bayes.linear_posterior(T, y, 1, 1e6, seen=seen)
    assert_allclose(T @ belief.mean, T @ np.array(mean.tolist(), float).ravel(), atol=1e-7)
    assert_allclose(belief.covariance, np.array(covariance.tolist(), float), rtol=1e-6)


def test_with_no_examples_seen_the_draws_come_from_the_prior():
    draws = bayes.sample_thetas(bayes.linear_posterior(X, y, 0.7, 2, seen=0), 5, seed=4)
    assert_allclose(draws, 2 * np.random.default_rng(4).standard_normal((5, 3)))


def test_draws_have_the_posterior_mean_and_covariance():
    belief = bayes.linear_posterior(X, y, 0.7, 2, seen=2)
    draws = bayes.sample_thetas(belief, 100_000)
    assert_allclose(draws.mean(axis=0), belief.mean, atol=0.02)
    assert_allclose(np.cov(draws.T), belief.covariance, atol=0.05)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: bayes.posterior([1, 0], [0, 1]), "none explains the data"),
        (lambda: bayes.posterior([1, 1], [-3, -4]), "likelihood cannot be negative"),
        (lambda: bayes.posterior([1], [0.2, 0.3]), "prior and likelihood .* same length"),
        (lambda: bayes.coin(-1, 2), "heads must be a whole number"),
        (lambda: bayes.beta_density([1.5], 2, 2), "p must be between 0 and 1"),
        (lambda: bayes.linear_posterior(X, y, 0, 1), "sigma must be positive"),
        (lambda: bayes.linear_posterior(X, y, 1, 1, seen=13), "seen must be at most"),
        (
            lambda: bayes.predictive_spread(bayes.linear_posterior(X, y, 1, 1), X[:, :2]),
            "3 columns",
        ),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
