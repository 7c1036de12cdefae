import mpmath
import numpy as np
import pytest
import statsmodels.api as sm
from calculus import finite_differences, quick
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.linear_model import Ridge, SGDRegressor
from sklearn.metrics import mean_squared_error

from cs229nb import linear
from cs229nb.features import add_intercept, legendre, powers, raw_theta, standardise

rng = np.random.default_rng(0)
x = rng.normal(size=(40, 3)) + 0.5
X = add_intercept(x)
y = X @ [2, -1, 0.5, 3] + rng.normal(size=40)
theta = np.array([0.3, -2, 1, 0.7])
best = sm.OLS(y, X).fit().params


def exact_least_squares(X, y):
    with mpmath.workdps(120):
        A = mpmath.matrix(X.tolist())
        return np.array(list(mpmath.lu_solve(A.T * A, A.T * mpmath.matrix(y.tolist()))), float)


def test_cost_is_half_the_mean_squared_error():
    assert_allclose(linear.hypothesis(X, theta), theta[0] + x @ theta[1:])
    assert linear.cost(X, y, theta) == pytest.approx(mean_squared_error(y, X @ theta) / 2)


def test_gradient_and_step_against_finite_differences():
    slope = finite_differences(lambda t: linear.cost(X, y, t), theta)
    assert_allclose(linear.gradient(X, y, theta), slope)
    assert_allclose(linear.descent_step(X, y, theta, 0.3), theta - 0.3 * slope)


class TestDescent:
    def test_it_reaches_the_minimum_downhill_from_its_start(self):
        path = linear.gradient_descent(X, y, 0.1, start=theta)
        assert path.status == "converged"
        assert_allclose(path.thetas[0], theta)
        assert_allclose(path.theta, best, atol=1e-5)
        assert (np.diff([linear.cost(X, y, t) for t in path.thetas]) < 1e-15).all()

    def test_the_stability_limit_divides_convergence_from_divergence(self):
        limit = linear.stability_limit(X)
        assert limit == pytest.approx(2 / np.linalg.eigvalsh(X.T @ X / 40).max())
        assert linear.gradient_descent(X, y, 0.99 * limit).status == "converged"
        assert linear.gradient_descent(X, y, 1.01 * limit).status == "diverged"
        assert linear.gradient_descent(X, y, 1.01 * limit, steps=20).status == "diverged"

    def test_at_the_limit_it_neither_converges_nor_diverges(self):
        Z = add_intercept(standardise(np.arange(10)))
        assert linear.gradient_descent(Z, np.arange(10), 2, 50).status == "out of steps"
        assert linear.stochastic_descent(Z, y[:10], 2.002, batch_size=10).status == "diverged"

    def test_raw_areas_diverge_and_the_message_says_why(self):
        path = linear.gradient_descent(add_intercept([2104, 1600, 2400]), [400, 330, 369], 0.01)
        assert path.status == "diverged"
        assert np.isfinite(path.thetas).all()
        assert "4.7e-07" in path.message
        assert "scale" in path.message

    @pytest.mark.parametrize("descend", [linear.gradient_descent, linear.stochastic_descent])
    @pytest.mark.parametrize(("scale", "alpha"), [(1, 1e308), (1e9, 1e-3), (1, 2)])
    def test_any_divergence_is_finite_and_silent(self, descend, scale, alpha):
        path = descend(X * scale, y, alpha, steps=30)
        assert path.status == "diverged"
        assert np.isfinite(path.thetas).all()

    def test_small_steps_are_not_convergence(self):
        assert linear.gradient_descent(X, y, 1e-14, 50).status == "out of steps"
        for column in (x[:, 0] * 1e-9, x[:, 0] + 1.7e9):
            narrow = add_intercept(column)
            alpha = linear.stability_limit(narrow) / 2
            assert linear.gradient_descent(narrow, y, alpha, 200).status == "out of steps"

    def test_converged_is_never_said_of_a_stalled_run(self):
        said = []
        for seed in range(150):
            rng = np.random.default_rng(seed)
            z = rng.normal(size=(30, 2))
            raw = z * 10.0 ** rng.choice([-9, 0, 0, 0, 4], 2) + rng.choice([0, 0, 1, 1e4, 1.7e9], 2)
            X = (add_intercept(raw), np.c_[raw, np.full(30, 3)], raw)[seed % 3]
            y = z @ [1, -2] + rng.normal(size=30)
            path = linear.gradient_descent(X, y, 0.45 * linear.stability_limit(X), 150)
            if path.status == "converged":
                said.append(seed)
                varies = np.ptp(X, axis=0) > 1e-15 * abs(X).max(axis=0)
                if varies.sum() >= 2:
                    assert_allclose(X @ path.theta, X @ exact_least_squares(X, y), atol=1e-6)
        assert len(said) > 10

    @quick
    @given(st.integers(-20, 20), st.integers(-20, 20), st.sampled_from([0, 1e9]))
    def test_converged_means_the_same_in_any_units(self, x_power, y_power, offset):
        a, b = 10.0**x_power, 10.0**y_power
        path = linear.gradient_descent(a * X, b * (y + offset), 0.4 / a**2)
        assert path.status == "converged"
        assert_allclose(path.theta * a / b - [offset, 0, 0, 0], best, atol=1e-4)

    @pytest.mark.parametrize(
        ("X", "y"),
        [
            (X, np.zeros(40)),
            (X, np.full(40, 7)),
            (X[:1], y[:1]),
            (X[:, [0, 1, 1, 2]], y),
            (0 * X, y),
        ],
        ids=["y is zero", "y is constant", "one row", "dependent columns", "X is zero"],
    )
    def test_degenerate_data_converges(self, X, y):
        path = linear.gradient_descent(X, y, 0.1, start=theta)
        assert path.status == "converged"
        assert_allclose(X @ path.theta, X @ np.linalg.pinv(X) @ y, atol=1e-4)

    def test_raw_and_standardised_agree(self):
        x, y = [1, 2, 4], [3, 1, 6]
        raw = linear.gradient_descent(add_intercept(x), y, 0.1).theta
        scaled = linear.gradient_descent(add_intercept(standardise(x)), y, 0.1).theta
        assert_allclose(raw @ [1, 3], 4.1429, atol=1e-4)
        assert_allclose(linear.predict_standardised(x, scaled, [3]), [4.1429], atol=1e-4)
        assert_allclose(raw_theta(scaled, x), [0.5, 1.2143], atol=1e-4)


class TestStochasticDescent:
    def test_one_pass_against_scikit_learn(self):
        order = np.random.default_rng(3).permutation(40)
        oracle = SGDRegressor(
            penalty=None, fit_intercept=False, learning_rate="constant", eta0=0.05, shuffle=False
        ).partial_fit(X[order], y[order])
        assert_allclose(linear.stochastic_descent(X, y, 0.05, 40, seed=3).theta, oracle.coef_)

    def test_a_full_batch_is_batch_descent(self):
        path = linear.stochastic_descent(X, y, 0.1, 20, batch_size=40)
        assert_allclose(path.thetas, linear.gradient_descent(X, y, 0.1, 20).thetas)

    def test_it_settles_only_with_decay(self):
        steady, decaying = (linear.stochastic_descent(X, y, 0.1, 4000, decay=d) for d in (0, 0.02))
        assert steady.status == "out of steps"
        assert abs(decaying.thetas[-40:] - best).max() < 0.03
        assert abs(steady.thetas[-40:] - best).max() > 0.3


class TestNormalEquation:
    def test_against_statsmodels(self):
        assert_allclose(linear.normal_equation(X, y), best)
        assert_allclose(linear.normal_equation(x, y), sm.OLS(y, x).fit().params)

    @pytest.mark.parametrize(
        "X",
        [
            add_intercept(1.7e9 + np.arange(40)),
            add_intercept(1.7e12 + np.arange(40)),
            add_intercept(1.7e18 + 1e6 * np.arange(40)),
            np.c_[1.7e9 + np.arange(40), x, np.full(40, 0.1)],
            X * [1, 1e-20, 1e20, 1],
            powers(np.linspace(-9, -3, 40), 9),
        ],
        ids=["seconds", "milliseconds", "nanoseconds", "intercept last", "mixed units", "powers"],
    )
    def test_hard_columns_against_mpmath(self, X):
        assert_allclose(linear.normal_equation(X, y), exact_least_squares(X, y), rtol=1e-5)

    @quick
    @given(st.lists(st.integers(-30, 30), min_size=4, max_size=4))
    def test_units_do_not_matter(self, powers):
        units = 10.0 ** np.array(powers)
        assert_allclose(linear.normal_equation(X * units, y) * units, best)

    @pytest.mark.parametrize(
        "X",
        [
            np.c_[X, x[:, 0]],
            np.c_[X, 1.8 * x[:, 0] + 32],
            np.c_[X, np.full(40, 0.1)],
            np.c_[X, np.zeros(40)],
            np.c_[X, x[:, 0] > 0, x[:, 0] <= 0],
            X[:3],
            X[:1],
            0 * X,
        ],
        ids=["copy", "other unit", "constant", "zero", "dummies", "3 rows", "1 row", "all zero"],
    )
    def test_dependent_columns_are_reported_and_theta_is_shortest(self, X):
        with pytest.warns(linear.DependentColumnsWarning, match="dependent"):
            theta = linear.normal_equation(X, y[: len(X)])
        assert_allclose(theta, np.linalg.pinv(X, 1e-12) @ y[: len(X)], atol=1e-10)

    @pytest.mark.parametrize("unit", [1, 3600])
    def test_one_time_in_two_units_is_dependent(self, unit):
        seconds = 1.7e9 + 100 * x[:, 0]
        X = add_intercept(np.c_[seconds, seconds / unit])
        with pytest.warns(linear.DependentColumnsWarning):
            theta = linear.normal_equation(X, y)
        assert_allclose(X @ theta, sm.OLS(y, add_intercept(x[:, 0])).fit().predict(), atol=1e-5)


class TestFloat32:
    inches = rng.normal(68, 3, 40).astype(np.float32)
    twice = np.c_[inches, np.float32(2.54) * inches]

    @pytest.mark.parametrize(
        "X",
        [
            twice,
            add_intercept(twice),
            add_intercept(standardise(twice)),
            add_intercept(np.c_[twice, x]),
            add_intercept(twice * np.float32(1e7)),
            add_intercept(np.c_[inches.round(), np.float32(2.54) * inches.round()]),
            add_intercept(np.c_[inches, inches * np.float32(1.8) + np.float32(32)]),
        ],
        ids=["alone", "intercept", "standardised", "beside float64", "large", "whole", "shifted"],
    )
    def test_one_column_in_two_units_is_dependent(self, X):
        scale = abs(X).max(axis=0)
        shortest = np.linalg.pinv(X / scale, 1e-6) @ y / scale
        with pytest.warns(linear.DependentColumnsWarning):
            theta = linear.normal_equation(X, y)
        assert_allclose(X @ theta, X @ shortest, atol=1e-3)
        assert np.linalg.norm(theta) <= 1.001 * np.linalg.norm(shortest)
        assert_allclose(linear.ridge(X, y, 0), theta)

    def test_the_slopes_are_shared_as_the_units_are(self):
        with pytest.warns(linear.DependentColumnsWarning):
            theta = linear.normal_equation(add_intercept(self.twice), y)
        slope = np.polyfit(self.inches.astype(float), y, 1)[0]
        assert_allclose(theta[1:], slope * np.array([1, 2.54]) / (1 + 2.54**2), rtol=1e-3)

    @pytest.mark.parametrize(
        "X",
        [
            X.astype(np.float32),
            powers(2010.5 + np.arange(40) % 14, 2),
            add_intercept(2460000.5 + np.arange(40)),
            add_intercept(20240102 + 2 * (np.arange(40) % 14)),
            add_intercept(np.float32(37.7749 + np.linspace(0, 2e-4, 40))),
            powers(2020 + np.arange(40) % 3, 2),
            powers(np.linspace(1990, 2020, 40, dtype=np.float32), 3),
            powers(1.7e9 + 86400 * (np.arange(40) % 7), 2),
        ],
        ids=[
            "float32",
            "mid-years",
            "Julian",
            "dates",
            "latitude",
            "three years",
            "powers of float32",
            "midnights",
        ],
    )
    def test_columns_that_only_fit_in_float32_are_independent(self, X):
        assert_allclose(linear.normal_equation(X, y), exact_least_squares(X, y), rtol=1e-5)


class TestRidge:
    @pytest.mark.parametrize("penalty", [1e-3, 2, 1e12])
    @pytest.mark.parametrize("x", [x, x[:2], x[:, [0, 0, 1]], x + 1e4])
    def test_against_scikit_learn(self, x, penalty):
        oracle = Ridge(penalty).fit(x, y[: len(x)])
        theta = linear.ridge(add_intercept(x), y[: len(x)], penalty)
        assert_allclose(theta, [oracle.intercept_, *oracle.coef_], rtol=1e-6, atol=1e-15)

    def test_it_is_the_posterior_mean_under_a_gaussian_prior(self):
        noise, prior = 4, 0.25
        mean = prior * x.T @ np.linalg.solve(prior * x @ x.T + noise * np.eye(40), y)
        assert_allclose(linear.ridge(x, y, noise / prior), mean)


class TestPolynomialFit:
    def test_against_mpmath(self):
        expected = powers([-1, 0.2, 4], 5) @ exact_least_squares(powers(x[:, 0], 5), y)
        assert_allclose(linear.polynomial_fit(x[:, 0], y, 5)([-1, 0.2, 4]), expected)

    @pytest.mark.parametrize("offset", [0, 1.7e9])
    def test_training_error_never_rises(self, offset):
        x = np.linspace(1000, 3000, 20) + offset
        y = np.sin((x - offset) / 400)
        errors = [np.mean((linear.polynomial_fit(x, y, d)(x) - y) ** 2) for d in range(16)]
        assert (np.diff(errors) <= 0).all()
        assert errors[9] < 1e-9

    @pytest.mark.parametrize(
        "x", [np.exp(2 * x[:, 0]), np.r_[x[:39, 0], 1e3], x[:, 0] + 1e4 * (np.arange(40) < 3)]
    )
    def test_training_error_never_rises_on_bunched_x(self, x):
        errors = [np.mean((linear.polynomial_fit(x, y, d)(x) - y) ** 2) for d in range(30)]
        assert (np.diff(errors) <= 0).all()

    @pytest.mark.parametrize("degree", [4, 7, 9, 15])
    def test_one_far_x_does_not_blur_the_rest(self, degree):
        x, y = np.r_[np.arange(19.0), 1e4], np.sin(np.arange(20.0))
        queries = np.r_[x, 2.5, 17.5]
        with mpmath.workdps(300):
            Q = mpmath.matrix([[mpmath.mpf(q) ** k for k in range(degree + 1)] for q in queries])
            X = Q[:20, :]
            exact = Q * mpmath.lu_solve(X.T * X, X.T * mpmath.matrix(y))
        got = linear.polynomial_fit(x, y, degree)(queries)
        assert_allclose(got, np.array(exact.tolist(), float).ravel(), atol=1e-8)

    @pytest.mark.parametrize("degree", [2, 3, 1000])
    def test_too_high_a_degree_gives_the_lowest_curve_through_the_means(self, degree):
        h = linear.polynomial_fit([0, 1, 1, 3], [0, 0, 2, 9], degree)
        assert_allclose(h([-2, 2, 5]), [4, 4, 25])

    def test_one_distinct_x(self):
        assert_allclose(linear.polynomial_fit([5, 5], [1, 3], 4)([0, 5]), 2)

    def test_the_penalty_is_ridge_on_legendre_columns(self):
        columns = legendre(x[:, 0], 8, training=x[:, 0])[:, 1:]
        expected = Ridge(0.7).fit(columns, y).predict(columns)
        assert_allclose(linear.polynomial_fit(x[:, 0], y, 8, 0.7)(x[:, 0]), expected)

    def test_queries_are_checked_and_may_be_one_number(self):
        h = linear.polynomial_fit([0, 1], [1, 3], 1)
        assert isinstance(h(2), float)
        assert h(2) == pytest.approx(5)
        with pytest.raises(ValueError, match="queries"):
            h([np.nan])
