import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from sklearn.metrics import mean_squared_error

from cs229nb import bias_variance, linear, lwr

x, queries = np.linspace(1000, 3000, 20), np.linspace(1000, 3000, 31)
truth, truth_at_queries = np.sin(x / 400), np.sin(queries / 400)


def test_the_terms_add_up_to_the_error():
    predictions = np.random.default_rng(0).normal(0.3, 2, (7, 31))
    bias_squared, variance = bias_variance.bias_and_variance(predictions, truth_at_queries)
    assert_allclose(variance, predictions.var(axis=0).mean())
    error = mean_squared_error(np.tile(truth_at_queries, (7, 1)), predictions)
    assert_allclose(bias_squared + variance, error)


@pytest.mark.parametrize(("degree", "penalty"), [(0, 0), (3, 0), (15, 0), (25, 0), (25, 0.1)])
def test_all_sets_at_once_are_the_fits_one_by_one(degree, penalty):
    sets = bias_variance.noisy_sets(truth, 0.3, 3)
    fits = [linear.polynomial_fit(x, y, degree, penalty)(queries) for y in sets]
    S = bias_variance.polynomial_smoother(x, queries, degree, penalty=penalty)
    assert_allclose(sets @ S.T, fits, atol=1e-8)
    assert_allclose(
        bias_variance.polynomial_fits(x, sets, queries, degree, penalty=penalty), fits, atol=1e-8
    )


def test_tightly_bunched_x_are_fitted_as_they_are_for_one_fit():
    bunched = np.append(np.linspace(0, 1e-6, 19), 1)
    sets, between = bias_variance.noisy_sets(truth, 0.3, 2), np.linspace(0, 1, 7)
    fits = [linear.polynomial_fit(bunched, y, 12)(between) for y in sets]
    got = bias_variance.polynomial_fits(bunched, sets, between, 12)
    assert_allclose(got, fits, atol=1e-9 * np.abs(fits).max())


def test_exact_terms_match_statsmodels():
    X, Q = np.vander(x / 1000, 4), np.vander(queries / 1000, 4)
    fit = sm.OLS(truth, X).fit()
    bias_squared = np.mean((fit.predict(Q) - truth_at_queries) ** 2)
    variance = np.diag(fit.cov_params(r_matrix=Q, scale=0.3**2)).mean()
    S = bias_variance.polynomial_smoother(x, queries, 3)
    assert_allclose(
        bias_variance.exact_terms(S, truth, truth_at_queries, 0.3), [bias_squared, variance]
    )


@pytest.mark.parametrize(
    "smoother",
    [
        lambda: bias_variance.polynomial_smoother(x, queries, 2),
        lambda: bias_variance.polynomial_smoother(x, queries, 12, penalty=2),
        lambda: lwr.smoother(x, queries, 300),
    ],
    ids=["degree", "ridge", "tau"],
)
def test_simulation_agrees_with_the_exact_terms(smoother):
    S = smoother()
    fits = bias_variance.noisy_sets(truth, 0.3, 20_000) @ S.T
    exact = bias_variance.exact_terms(S, truth, truth_at_queries, 0.3)
    assert_allclose(bias_variance.bias_and_variance(fits, truth_at_queries), exact, rtol=0.03)


def test_the_draws_stay_fixed_as_the_noise_and_the_size_change():
    few, many = (bias_variance.noisy_sets(np.zeros(m), sigma, 4) for m, sigma in [(5, 1), (9, 2)])
    assert_allclose(many[:, :5], 2 * few)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: bias_variance.bias_and_variance(np.ones((3, 2)), [1, 2, 3]), "sets × 3"),
        (
            lambda: bias_variance.bias_and_variance([1, 2], [1, 2]),
            "predictions must have rows and columns",
        ),
        (lambda: bias_variance.bias_and_variance([[np.nan]], [1]), "predictions .* NaN"),
        (lambda: bias_variance.noisy_sets(truth, -1, 3), "sigma must be zero or more"),
        (lambda: bias_variance.polynomial_fits(x, truth, queries, 2), "sets must"),
        (lambda: bias_variance.exact_terms(np.eye(20), truth, [1], 1), "S must be"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
