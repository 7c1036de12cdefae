import mpmath
import numpy as np
import pytest
import statsmodels.api as sm
from calculus import finite_differences, quick
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.optimize import linprog
from sklearn.linear_model import LogisticRegression

from cs229nb import logistic
from cs229nb.features import add_intercept

rng = np.random.default_rng(0)
x = rng.normal(size=(80, 2)) + 0.5
X = add_intercept(x)
y = (X @ [-1, 2, -1] + rng.logistic(size=80) > 0).astype(float)
theta = np.array([0.3, -0.8, 1.1])
model = sm.Logit(y, X)
best = model.fit(disp=False).params
FOUR = add_intercept([1, 2, 3, 4])


@pytest.mark.parametrize("z", [-800, -700, -40, -1, 0, 1e-9, 3, 40, 800])
def test_extreme_z_against_mpmath(z):
    with mpmath.workdps(400):
        h, miss = (1 / (1 + mpmath.exp(sign * mpmath.mpf(z))) for sign in (-1, 1))
        expected = [h, mpmath.log(h), mpmath.log(miss), -h * miss, -h]
    got = [
        logistic.sigmoid(z),
        logistic.log_likelihood([[1]], [1], [z]),
        logistic.log_likelihood([[1]], [0], [z]),
        logistic.hessian([[1]], [z])[0, 0],
        logistic.gradient([[1]], [0], [z])[0],
    ]
    expected = np.array(expected, float)
    assert_allclose(got.pop(3), expected[3], atol=1e-16)
    assert_allclose(got, np.delete(expected, 3), rtol=1e-13)


def test_formulas_against_statsmodels():
    assert logistic.log_likelihood(X, y, theta) == pytest.approx(model.loglike(theta))
    assert_allclose(logistic.gradient(X, y, theta), model.score(theta))
    assert_allclose(logistic.hessian(X, theta), model.hessian(theta))
    assert_allclose(logistic.ascent_step(X, y, theta, 2), theta + 2 * model.score(theta) / 80)


def test_the_log_likelihood_of_a_grid_against_statsmodels():
    grid = np.random.default_rng(1).normal(size=(2, 4, 3))
    assert_allclose(
        logistic.log_likelihoods(X, y, grid), np.apply_along_axis(model.loglike, 2, grid)
    )
    with pytest.raises(ValueError, match="one entry per column"):
        logistic.log_likelihoods(X, y, grid[..., :2])


def test_derivatives_against_finite_differences():
    slope = finite_differences(lambda t: logistic.log_likelihood(X, y, t), theta)
    curvature = finite_differences(lambda t: logistic.gradient(X, y, t), theta)
    assert_allclose(logistic.gradient(X, y, theta), slope, rtol=1e-6)
    assert_allclose(logistic.hessian(X, theta), curvature, rtol=1e-6)


class TestAscent:
    def test_it_reaches_the_maximum(self):
        path = logistic.gradient_ascent(X, y, 2, start=theta)
        assert path.status == "converged"
        assert_allclose(path.thetas[1], logistic.ascent_step(X, y, theta, 2))
        assert_allclose(path.theta, best, atol=1e-6)

    @pytest.mark.parametrize(
        ("scale", "alpha", "cause"),
        [
            (1, 1e-12, "more steps"),
            (1e-9, 1, "more steps"),
            (1, 100, "overshoots"),
            (1e9, 1, "overshoots"),
            (1, 1e308, "overshoots"),
        ],
    )
    def test_failure_is_finite_and_explained(self, scale, alpha, cause):
        path = logistic.gradient_ascent(X * scale, y, alpha, 100)
        assert path.status != "converged"
        assert np.isfinite(path.thetas).all()
        assert cause in path.message

    def test_on_separable_data_it_runs_on_and_says_why(self):
        path = logistic.gradient_ascent(FOUR, [0, 0, 1, 1], 1, 300)
        assert (path.status, path.steps) == ("separable", 300)

    @pytest.mark.parametrize(("share", "status"), [(0.97, "converged"), (1.03, "out of steps")])
    def test_it_settles_only_below_the_stability_limit(self, share, status):
        alpha = share * logistic.stability_limit(X, best)
        assert logistic.gradient_ascent(X, y, alpha, 2000, best + 1e-3).status == status


class TestNewton:
    def test_its_steps_are_the_lectures(self):
        path = logistic.fit(X, y)
        assert path.status == "converged"
        assert_allclose(path.theta, best, rtol=1e-9)
        for t, after in zip(path.thetas, path.thetas[1:], strict=False):
            assert_allclose(after, t - np.linalg.solve(model.hessian(t), model.score(t)))

    def test_four_points(self):
        assert_allclose(logistic.fit(FOUR, [0, 1, 0, 1]).theta, [-2.27, 0.91], atol=0.005)

    def test_out_of_steps(self):
        assert logistic.fit(X, y, steps=2).status == "out of steps"

    @pytest.mark.parametrize("size", [1, 10, 1000])
    def test_a_far_start_never_goes_downhill(self, size):
        path = logistic.fit(X, y, start=size * theta)
        assert_allclose(path.thetas[0], size * theta)
        assert_allclose(path.theta, best, rtol=1e-8)
        assert (np.diff([logistic.log_likelihood(X, y, t) for t in path.thetas]) > -1e-9).all()

    @quick
    @given(st.integers(-30, 30), st.sampled_from([0, 1.7e9]))
    def test_units_do_not_matter(self, power, offset):
        units = np.array([10.0**power, 1])
        path = logistic.fit(add_intercept((x + offset) * units), y)
        assert path.status == "converged"
        assert_allclose(path.theta[1:] * units, best[1:], rtol=1e-5)

    @pytest.mark.parametrize("far", [1e3, 1e6, 999_999_999])
    def test_a_far_example_on_its_own_side_changes_nothing(self, far):
        path = logistic.fit(add_intercept([1, 2, 3, 4, far]), [0, 1, 0, 1, 1])
        assert path.status == "converged"
        assert_allclose(path.theta, logistic.fit(FOUR, [0, 1, 0, 1]).theta, rtol=1e-6)

    @pytest.mark.parametrize("far", 10.0 ** np.arange(10, 13))
    def test_an_example_too_far_for_rounding_is_never_given_a_wrong_ending(self, far):
        path = logistic.fit(add_intercept([1, 2, 3, 4, far]), [0, 1, 0, 1, 1])
        if path.status != "out of steps":
            assert path.status == "converged"
            assert_allclose(path.theta, [-2.27, 0.91], atol=0.005)

    def test_float32_columns_in_two_units_are_dependent(self):
        single = x[:, 0].astype(np.float32)
        path = logistic.fit(add_intercept(np.c_[single, np.float32(2.54) * single]), y)
        assert "dependent" in path.message
        slope = sm.Logit(y, X[:, :2]).fit(disp=False).params[1]
        assert_allclose(path.theta[1:], slope * np.array([1, 2.54]) / (1 + 2.54**2), rtol=1e-4)

    @pytest.mark.parametrize(("unit", "offset", "penalty"), [(3e7, 1.7e9, 1), (1e6, 0, 1e-3)])
    def test_a_penalty_that_is_tiny_in_these_units_still_gives_a_maximum(
        self, unit, offset, penalty
    ):
        x = np.arange(10.0)
        path = logistic.fit(add_intercept(offset + unit * x), x > 4, penalty)
        assert path.status == "converged"
        # By symmetry the boundary is halfway, and the two nearest examples hold the slope.
        slope = path.theta[1] * unit
        assert -path.theta[0] / path.theta[1] == pytest.approx(offset + 4.5 * unit)
        assert np.exp(-slope / 2) == pytest.approx(penalty * slope / unit**2, rel=1e-6)

    def test_without_an_intercept(self):
        assert_allclose(logistic.fit(x, y).theta, sm.Logit(y, x).fit(disp=False).params)

    @pytest.mark.parametrize("extra", [x[:, 0], 2 * x[:, 1] - 3, np.full(80, 5), np.zeros(80)])
    def test_dependent_columns_give_the_shortest_theta(self, extra):
        wide = np.c_[X, extra]
        path = logistic.fit(wide, y)
        assert path.status == "converged"
        assert "dependent" in path.message
        assert_allclose(path.theta, np.linalg.pinv(wide) @ X @ best, atol=1e-8)

    @pytest.mark.parametrize("penalty", [0.01, 1, 1e6])
    @pytest.mark.parametrize("y", [y, x[:, 0] > 0], ids=["mixed", "separable"])
    def test_the_penalty_against_scikit_learn(self, y, penalty):
        oracle = LogisticRegression(C=1 / penalty, solver="newton-cholesky", tol=1e-12).fit(x, y)
        path = logistic.fit(X, y, penalty)
        assert path.status == "converged"
        assert_allclose(path.theta, np.r_[oracle.intercept_, oracle.coef_[0]], rtol=1e-6)

    @pytest.mark.parametrize("label", [0, 1])
    def test_one_class(self, label):
        with pytest.raises(ValueError, match="only one class"):
            logistic.fit(FOUR, [label] * 4)
        with pytest.raises(ValueError, match="only one class"):
            logistic.gradient_ascent(FOUR[:1], [label], 1)


class TestSeparation:
    @pytest.mark.parametrize("x", [[1, 2, 3, 4], [1, 2, 2 + 1e-7, 4], 1.7e9 + np.arange(4)])
    def test_complete(self, x):
        path = logistic.fit(add_intercept(x), [0, 0, 1, 1])
        assert path.status == "separable"
        assert "penalty" in path.message
        assert list(add_intercept(x) @ path.theta > 0) == [0, 0, 1, 1]

    def test_a_slight_overlap_has_a_maximum(self):
        assert logistic.fit(add_intercept([1, 2 + 1e-7, 2, 4]), [0, 0, 1, 1]).status == "converged"

    def test_a_one_sided_category_leaves_the_other_examples_well_fitted(self):
        rare = (y == 1) & (np.arange(80) < 12)
        path = logistic.fit(np.c_[X, rare], y)
        assert path.status == "separable"
        rest = sm.Logit(y[~rare], X[~rare]).fit(disp=False).params
        assert_allclose(path.theta[:3], rest, atol=1e-4)
        assert path.theta[3] > 5

    @pytest.mark.parametrize(
        "climb", [logistic.fit, lambda X, y: logistic.gradient_ascent(X, y, 1, 300)]
    )
    @pytest.mark.parametrize("size", [1, 1000])
    def test_a_flag_that_separates_some_rows_is_named(self, climb, size):
        labels = np.random.default_rng(1).integers(2, size=60)
        flag = size * (labels * labels.cumsum() > labels.sum() - 3)
        path = climb(add_intercept(np.c_[x[:60, 0], flag]), labels)
        assert path.status == "separable"
        assert "3 of the 60 rows can be separated from the rest, by column 2 of X" in path.message
        assert "no example" not in path.message

    def test_rows_that_only_several_columns_separate(self):
        group = np.arange(80) % 3  # Group 0 has no column of its own, and only positive labels.
        path = logistic.fit(np.c_[X, group == 1, group == 2], np.maximum(y, group == 0))
        assert "27 of the 80 rows can be separated from the rest, by columns 3, 4 " in path.message

    def test_ties_on_a_threshold(self):
        path = logistic.fit(add_intercept([1, 2, 3, 3, 4, 5]), [0, 0, 0, 1, 1, 1])
        assert "4 of the 6 rows can be separated from the rest, by column 1 " in path.message

    @pytest.mark.parametrize("seed", range(60))
    def test_tables_full_of_ties_against_a_linear_program(self, seed):
        rng = np.random.default_rng(seed)
        X = add_intercept(rng.integers(-1, 2, size=(rng.integers(3, 25), rng.integers(1, 4))))
        y = X @ rng.normal(0, 2, X.shape[1]) + rng.logistic(size=len(X)) > 0
        y[:2] = 0, 1
        signed = X * (2 * y - 1)[:, None]
        widest = -linprog(-signed.sum(0), A_ub=-signed, b_ub=np.zeros(len(y)), bounds=(-1, 1)).fun
        for start in (None, rng.normal(0, 100, X.shape[1])):
            status = logistic.fit(X, y, start=start).status
            assert status == ("separable" if widest > 1e-7 else "converged")
