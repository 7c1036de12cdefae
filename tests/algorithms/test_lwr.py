import itertools
import tracemalloc

import mpmath
import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.stats import norm
from sklearn.linear_model import LinearRegression

from cs229nb import lwr

TAUS = [1e-8, 0.01, 0.1, 0.3, 1, 30, 1e8]
quick = settings(max_examples=60, derandomize=True, deadline=None, database=None)


def curve(m=40):
    rng = np.random.default_rng(0)
    x = rng.uniform(0, 10, m)
    return x, np.sin(x) + rng.normal(0, 0.2, m)


def exact(x, y, query, tau):
    """Weighted least squares as an average of the planes through every n + 1 examples.

    By Cauchy–Binet each counts by its weights times its squared determinant, so nothing cancels.
    The determinants come from small whole numbers (or are far from 0), so rounding them is safe.
    """
    x = np.reshape(x, (len(y), -1)).astype(float)
    X = np.column_stack([np.ones(len(y)), x - x[0]])
    with mpmath.workdps(80):
        squares = [
            sum(
                (mpmath.mpf(a) - b) ** 2 for a, b in zip(row, np.ravel(query).tolist(), strict=True)
            )
            for row in x.tolist()
        ]
        planes = []
        for rows in map(list, itertools.combinations(range(len(y)), X.shape[1])):
            if abs(determinant := np.linalg.det(X[rows])) > 1e-9:
                h = np.append(1, query - x[0]) @ np.linalg.solve(X[rows], np.asarray(y)[rows])
                planes.append((sum(squares[i] for i in rows), determinant**2, h))
        least = min(plane[0] for plane in planes)
        gaps = [(square - least) / (2 * mpmath.mpf(tau) ** 2) for square, _, _ in planes]
        w = [
            mpmath.exp(-min(gap, 10**4)) * plane[1] for gap, plane in zip(gaps, planes, strict=True)
        ]
        return float(mpmath.fdot(w, [plane[2] for plane in planes]) / sum(w))


def test_weights_are_a_bell_of_height_one():
    x, _ = curve()
    assert_allclose(lwr.weights(x, 3, 1.7), norm.pdf(x, 3, 1.7) / norm.pdf(0, 0, 1.7))
    assert_allclose(lwr.weights(x, [[3], [5]], 2), norm.pdf(x, [[3], [5]], 2) / norm.pdf(0, 0, 2))


def test_height_and_slope_match_statsmodels():
    (x, y), queries = curve(), np.linspace(0, 10, 500)
    height, slope = lwr.local_lines(x, y, queries, 0.8)
    for i in range(0, 500, 37):
        w = norm.pdf(x, queries[i], 0.8)
        assert_allclose(
            [height[i], slope[i]], sm.WLS(y, sm.add_constant(x - queries[i]), w).fit().params
        )


def test_several_features_match_scikit_learn():
    rng = np.random.default_rng(1)
    x = rng.normal(size=(80, 3)) * [1, 0.01, 3]
    y, queries = rng.normal(size=80), x[:7] + 0.01
    heights, slopes = lwr.local_lines(x, y, queries, 1.5)
    for query, height, slope in zip(queries, heights, slopes, strict=True):
        fit = LinearRegression().fit(x - query, y, norm.pdf(x, query, 1.5).prod(axis=1))
        assert_allclose([height, *slope], [fit.intercept_, *fit.coef_])


@pytest.mark.parametrize("tau", TAUS)
@pytest.mark.parametrize("offset", [0, 1.7e12])
def test_any_bandwidth_matches_mpmath(tau, offset):
    x, y = np.array([0, 1, 1, 2, 4, 4, 4, 7]) + offset, [1, 3, -2, 4, 0.5, 2, 9, -1]
    for query in np.array([-1e6, -3, 0, 0.5, 1, 2.25, 3, 5.5, 7, 40]) + offset:
        expected = pytest.approx(exact(x, y, query, tau), rel=1e-9, abs=1e-9)
        assert lwr.predict(x, y, [query], tau)[0] == expected
        assert lwr.local_prediction(x, y, query, tau) == expected


@quick
@given(st.integers(0, 10**6), st.integers(1, 3), st.sampled_from(TAUS))
def test_grids_full_of_ties_and_collinear_rows_match_mpmath(seed, n, tau):
    rng = np.random.default_rng(seed)
    x = np.vstack([np.zeros(n), np.eye(n), rng.integers(0, 4, (5, n))]) * [1, 3, 5][:n]
    y, query = rng.normal(size=len(x)), rng.integers(-8, 24, n) / 4
    assert lwr.predict(x, y, [query], tau)[0] == pytest.approx(exact(x, y, query, tau), abs=1e-8)


def test_far_from_the_data_it_is_the_line_through_the_nearest_two():
    assert_allclose(lwr.predict([0, 1, 2], [1, 3, 4], [10, 1e9, -1e9], 0.1), [12, 1e9, -2e9])
    assert lwr.local_prediction([0, 1, 2], [1, 3, 4], 10, 0.1) == pytest.approx(12)


def test_between_two_distant_examples_it_is_their_mean():
    assert_allclose(lwr.predict([1000, 1500, 2000, 3000], [1, 2, 5, 9], [1750], 0.5), [3.5])


@pytest.mark.parametrize("tau", TAUS)
def test_one_distinct_x_gives_the_mean(tau):
    assert_allclose(lwr.predict([2, 2, 2], [1, 2, 6], [2, -50], tau), [3, 3])
    assert_allclose(lwr.predict([2], [5], [9], tau), [5])
    assert lwr.local_prediction([2, 2, 2], [1, 2, 6], 2.01, tau) == pytest.approx(3)


@pytest.mark.parametrize("tau", [1e-6, 0.5, 1e6])
def test_constant_and_repeated_columns_change_nothing(tau):
    (x, y), queries = curve(), np.linspace(-1, 11, 9)
    widened = [np.column_stack([np.ones_like(v), 0.6 * v, 0.8 * v]) for v in (x, queries)]
    assert_allclose(lwr.predict(widened[0], y, widened[1], tau), lwr.predict(x, y, queries, tau))


@pytest.mark.parametrize("unit", [1e-9, 1e9])
def test_the_unit_of_x_does_not_matter(unit):
    x, y = curve()
    expected = lwr.predict(x, y, [3, 12], 0.4)
    assert_allclose(lwr.predict(x * unit, y, [3 * unit, 12 * unit], 0.4 * unit), expected)
    assert_allclose(lwr.local_prediction(x * unit, y, 3 * unit, 0.4 * unit), expected[0])


@pytest.mark.parametrize("tau", [0.01, 0.7])
@pytest.mark.parametrize("columns", [1, 2])
def test_leave_one_out_is_refitting_without_each_example(tau, columns):
    x, y = curve(150)
    x = np.column_stack([x, np.cos(5 * x)])[:, :columns].round(1)
    refits = [
        lwr.predict(np.delete(x, i, 0), np.delete(y, i), x[[i]], tau)[0] for i in range(0, 150, 7)
    ]
    assert_allclose(lwr.leave_one_out(x, y, tau)[::7], refits, atol=1e-9)


def test_float32_columns_in_two_units_count_once():
    x, y = curve()
    x, queries = x.astype(np.float32), np.linspace(0, 10, 9, dtype=np.float32)
    twice = [np.c_[np.float32(0.6) * v, np.float32(0.8) * v] for v in (x, queries)]
    assert_allclose(lwr.predict(twice[0], y, twice[1], 1), lwr.predict(x, y, queries, 1), atol=1e-5)


def test_leave_one_out_of_very_few():
    assert_allclose(lwr.leave_one_out([0, 1, 1], [1, 3, 4], 0.1), [3.5, 4, 3])
    with pytest.raises(ValueError, match="at least 2 rows"):
        lwr.leave_one_out([0], [1], 1)


@pytest.mark.parametrize("tau", [1e-5, 0.7, 1e5])
def test_the_smoother_predicts(tau):
    (x, y), queries = curve(), np.linspace(-1, 11, 30)
    assert_allclose(lwr.smoother(x, queries, tau) @ y, lwr.predict(x, y, queries, tau))


def test_lists_columns_and_pandas_give_the_same_answer():
    expected = lwr.predict(np.array([1.0, 2, 4]), np.array([3.0, 1, 6]), np.array([3.0, 0]), 2)
    got = lwr.predict(pd.DataFrame({"x": [1, 2, 4]}), [[3], [1], [6]], pd.Series([3, 0]), 2)
    assert got.tolist() == expected.tolist()
    assert lwr.predict([1, 2, 4], [3, 1, 6], 3, 2) == pytest.approx(expected[0])
    assert lwr.predict([1, 2, 4], [3, 1, 6], [], 2).shape == (0,)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lwr.predict([1, 2], [1, 2], [1], 0), "tau must be positive"),
        (lambda: lwr.weights([1, 2], 1, -1), "tau must be positive"),
        (lambda: lwr.predict([1, np.nan], [1, 2], [1], 1), "x .* NaN"),
        (lambda: lwr.predict([1, 2], [1, 2], [np.inf], 1), "queries .* infinity"),
        (lambda: lwr.local_prediction([1, 2], [1], 1, 1), "x and y .* same length"),
        (lambda: lwr.predict([], [], [1], 1), "x is empty"),
        (lambda: lwr.predict([1, 2], [1, 2], [[1, 2]], 1), "queries must be one column"),
        (lambda: lwr.smoother([1, 2], [[1, 2]], 1), "queries must be a single column"),
        (lambda: lwr.predict(np.eye(2), [1, 2], [[1, 2, 3]], 1), "queries must have 2 columns"),
        (lambda: lwr.predict(np.eye(2), [1, 2], [[1], [2]], 1), "queries must have 2 columns"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize(("columns", "allowed"), [(1, 100e6), (8, 200e6)])
def test_memory_stays_small_on_a_million_rows(columns, allowed):
    x = np.random.default_rng(0).uniform(size=(10**6, columns))
    y, queries = 2 * x.sum(axis=1), np.outer([0.5, 1.1], np.ones(columns))
    tracemalloc.start()
    h = lwr.predict(x, y, queries, 0.3)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert_allclose(h, 2 * queries.sum(axis=1), atol=1e-10)
    assert peak < allowed
