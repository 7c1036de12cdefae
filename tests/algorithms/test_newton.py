import math

import mpmath
import numpy as np
import pytest
from calculus import quick
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from cs229nb import newton

LECTURE = (lambda t: t**2.5 - 2, lambda t: 2.5 * t**1.5)
CUBIC = (lambda t: t**3 - 2 * t + 2, lambda t: 3 * t**2 - 2)
ARCTAN = (math.atan, lambda t: 1 / (1 + t * t))
NO_ROOT = (lambda t: t * t + 1, lambda t: 2 * t)
DOUBLE = (lambda t: (t - 1) ** 2, lambda t: 2 * (t - 1))
HUMP = (lambda t: t * np.exp(-t), lambda t: (1 - t) * np.exp(-t))
LOG = (math.log, lambda t: 1 / t)


def test_step():
    assert newton.step(lambda t: t * t - 2, lambda t: 2 * t, 1) == 1.5
    with pytest.raises(ValueError, match="flat"):
        newton.step(*NO_ROOT, 0)


def test_the_lectures_example():
    path = newton.find_root(*LECTURE, 4.5)
    assert path.status == "converged"
    assert_allclose(path.thetas[:3], [4.5, 2.8, 1.8], atol=0.05)
    assert path.theta == pytest.approx(float(mpmath.findroot(LECTURE[0], 1)), rel=1e-15)


@pytest.mark.parametrize(
    ("functions", "start", "root"),
    [
        (CUBIC, -3, float(mpmath.findroot(CUBIC[0], -2))),
        (ARCTAN, 1.3, 0),
        (DOUBLE, 3, 1),
        (DOUBLE, 1, 1),
        ((np.sqrt, lambda t: 0.5 / np.sqrt(t)), 0, 0),
        (LOG, 1e-30, 1),
        ((lambda t: t**3, lambda t: 3 * t * t), 1, 0),
        ((lambda t: t * t - 0.2 * t + 0.01, lambda t: 2 * t - 0.2), 3, 0.1),
        ((lambda t: math.sin(t + math.pi), lambda t: math.cos(t + math.pi)), 0.5, 0),
        ((lambda t: math.log(t) - 50, LOG[1]), 1, math.exp(50)),
    ],
)
def test_roots(functions, start, root):
    path = newton.find_root(*functions, start)
    assert path.status == "converged"
    assert path.theta == pytest.approx(root, rel=1e-7, abs=1e-14)


@pytest.mark.parametrize(
    ("functions", "start", "status"),
    [
        (CUBIC, 0, "cycling"),
        (CUBIC, 0.1, "cycling"),
        (ARCTAN, 1.5, "diverged"),
        (ARCTAN, 1e5, "diverged"),
        ((np.cbrt, lambda t: np.cbrt(t) ** -2 / 3), 1, "diverged"),
        ((np.tanh, lambda t: 1 - np.tanh(t) ** 2), 2, "diverged"),
        ((math.exp, math.exp), 0, "diverged"),
        ((lambda t: 1 / t, lambda t: -1 / t**2), 1, "diverged"),
        (HUMP, 2, "diverged"),
        (HUMP, 1.001, "diverged"),
        (NO_ROOT, 0, "flat tangent"),
        (NO_ROOT, 1, "flat tangent"),
        (NO_ROOT, 0.5, "out of steps"),
        ((lambda t: (t - 1e9) ** 2 + 1, lambda t: 2 * (t - 1e9)), 0, "out of steps"),
        (LOG, 3, "undefined"),
        ((np.log, LOG[1]), 3, "undefined"),
        (LECTURE, -1, "undefined"),
        ((math.exp, math.exp), 800, "undefined"),
    ],
)
def test_failures_are_named_with_a_cure(functions, start, status):
    path = newton.find_root(*functions, start)
    assert path.status == status
    assert np.isfinite(path.thetas).all()
    assert "start" in path.message


@pytest.mark.parametrize(
    ("f", "df", "start"),
    [(lambda t: np.sin(t) + 2, np.cos, np.pi / 2), (np.cos, lambda t: -np.sin(t), np.pi)],
)
def test_a_step_lost_in_rounding_far_away_is_not_a_root(f, df, start):
    assert newton.find_root(f, df, start).status != "converged"


def test_a_pole_is_not_a_root():
    path = newton.find_root(math.tan, lambda t: 1 + math.tan(t) ** 2, math.pi / 2)
    assert path.status != "converged"


@quick
@given(st.integers(-100, 100), st.integers(-20, 20), st.floats(0.01, 100))
def test_converged_means_the_same_in_any_units(height, width, start):
    a, b = 10.0**height, 10.0**width
    path = newton.find_root(lambda t: a * (t * t - 2 * b * b), lambda t: 2 * a * t, start * b)
    assert path.status == "converged"
    assert path.theta / b == pytest.approx(math.sqrt(2), rel=1e-14)


def test_digits_double_at_a_simple_root_and_creep_at_a_double_one():
    simple = newton.correct_digits(newton.find_root(*LECTURE, 4.5).thetas, 2**0.4)
    assert (simple[4:7] > 1.9 * simple[3:6]).all()
    double = newton.correct_digits(newton.find_root(*DOUBLE, 2, steps=10).thetas, 1)
    assert_allclose(np.diff(double), math.log10(2))


def test_correct_digits():
    assert_allclose(newton.correct_digits([900, 100.1, 100], 100), [0, 3, 16])
    assert newton.correct_digits(-1e-4, 0) == pytest.approx(4)
