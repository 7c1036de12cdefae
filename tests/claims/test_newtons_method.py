"""What the prose of lecture3/5 says about numbers and sliders."""

import re

import mpmath
import numpy as np
import pytest
from answers_worked import assert_numbers

from cs229nb import datasets, exercises, features, figures, linear, logistic, newton
from cs229nb.figures.newtons_method.four_curves import CURVES
from cs229nb.live import log_slider

tumours = datasets.load("tumours")
X, y = features.add_intercept(features.standardise(tumours.x)), tumours.y
tangents, race = figures.tangent_steps(), figures.the_race(tumours)
parabolas = figures.parabola_steps(tumours)


@pytest.mark.parametrize(
    ("function", "f"),
    [
        ("converges", lambda t: t**2 * mpmath.sqrt(t) - 2),
        ("cycles", lambda t: 4 * t**3 - 36 * t**2 + 90 * t - 27),
        ("diverges", lambda t: mpmath.atan(t - 3)),
        ("double root", lambda t: (t - 2) ** 2),
    ],
)
def test_each_curve_has_the_slope_and_root_of_its_formula(function, f):
    curve = CURVES[function]
    assert curve.f(1.3) == pytest.approx(float(f(1.3)))
    assert curve.df(1.3) == pytest.approx(float(mpmath.diff(f, 1.3)))
    with mpmath.workdps(40):
        assert curve.root == pytest.approx(float(mpmath.findroot(f, curve.root)), 3e-16, 0)


@pytest.mark.parametrize(
    ("function", "start", "step", "said"),
    [
        ("converges", 4.5, 1, "θ = 2.78, .* leads to 1.84"),
        ("converges", 4.5, 15, "Step 7: .* 15.0 correct digits. That is the root"),
        ("cycles", 4.5, 0, r"leads to 3\.$"),
        ("converges", 0.1, 1, "θ = 25.4, off the panel.* root is reached"),
        ("converges", 0, 0, "flat"),
        ("cycles", 4.5, 14, r"θ = 4.5, .* leads to 3\. .* round for ever"),
        ("cycles", 4.5, 15, r"θ = 3, .* leads to 4.5\."),
        ("cycles", 1, 1, r"reached at step \d\."),
        ("diverges", 4.35, 1, "root is reached"),
        ("diverges", 4.4, 1, "further out"),
        ("diverges", 4.5, 15, "further out, so we stop"),
        ("double root", 4.5, 0, "leads to 3.25"),
        ("double root", 4.5, 5, "1.4 correct digits"),
        ("double root", 4.5, 15, "4.4 correct digits"),
    ],
)
def test_where_the_tangents_lead(function, start, step, said):
    assert re.search(said, tangents.at(function=function, start=start, step=step).caption)


@pytest.mark.parametrize("function", CURVES)
def test_every_start_gives_a_frame(function):
    for start in tangents.defaults["start"].values:
        caption = tangents.at(function=function, start=start, step=15).caption
        assert not re.search("undefined|nan|∞", caption)


@pytest.mark.parametrize(
    ("step", "said"),
    [
        (newton.step, "follow the tangents"),
        (lambda f, df, t: t + f(t) / df(t), "leave the tangents"),
        (lambda f, df, t: t - f(t), "leave the tangents"),
        (lambda f, df, t: t, "leave the tangents"),
        (lambda f, df, t: t * 1e200, "leave the tangents"),
        (lambda f, df, t: [t, t], "one number"),
        (lambda f, df, t: np.nan, "NaN"),
        (lambda f, df, t: f / df, "TypeError"),
    ],
)
@pytest.mark.parametrize("function", CURVES)
def test_the_learners_step_is_drawn_or_explained(function, step, said):
    assert said in figures.tangent_steps(newton_step=step).at(function=function, step=4).caption


def test_a_full_step_from_the_poor_start_is_worse_and_a_part_of_it_better():
    poor = np.array([4.0, 0.0])
    move = -np.linalg.solve(logistic.hessian(X, poor), logistic.gradient(X, y, poor))
    here, full, part = logistic.log_likelihoods(X, y, poor + np.outer([0, 1, 0.25], move))
    assert full < here < part


def test_the_race():
    finishes = {}
    for alpha in log_slider(0.3, 30).values:
        caption = race.at(alpha=alpha, step=60).caption
        assert "Newton passed 6 correct digits at step 6." in caption
        if passed := re.search(r"ascent passed 6 correct digits at step (\d+)", caption):
            finishes[alpha] = int(passed[1])
    assert min(finishes, key=finishes.get) == 22 and finishes[22] == 41
    assert "off the panel" in race.at(alpha=22, step=1).caption
    assert re.search(r"ascent has 1\.\d correct", race.at(alpha=3, step=60).caption)
    near, off = (race.at(alpha=30, step=step).caption for step in (24, 60))
    assert "ascent has 3." in near and "ascent has 0." in off and "cannot settle" in off


def test_the_runners_set_off_in_the_same_direction():
    start = np.array(race.defaults["start"].start)
    slope, move = logistic.gradient(X, y, start), logistic.fit(X, y, start=start).thetas[1] - start
    np.testing.assert_allclose(slope / np.linalg.norm(slope), move / np.linalg.norm(move))


def test_the_ratio_of_the_arithmetic():
    # Per example: 7 × (2 × 10 + 10²) = 840 against 100 × 2 × 10 = 2,000.
    assert "take 0.42 times" in figures.the_race_in_arithmetic().at(n=10, ascent_steps=100).caption


@pytest.mark.parametrize(("steps", "said"), [(100, "n = 26."), (10_000, "n = 2,82")])
def test_where_the_arithmetic_is_equal(steps, said):
    assert f"up to {said}" in figures.the_race_in_arithmetic().at(ascent_steps=steps).caption


def test_one_newton_step_solves_least_squares():
    theta = np.array([7.0, -3.0])
    landed = theta - np.linalg.solve(X.T @ X / len(y), linear.gradient(X, y, theta))
    np.testing.assert_allclose(landed, np.linalg.lstsq(X, y)[0])


def test_the_race_does_not_say_cannot_settle_of_a_runner_on_the_summit():
    assert "only after the steps drawn" in race.at(alpha=25, step=60).caption
    at_best = race.at(alpha=30, step=60, start=logistic.fit(X, y).theta.tolist()).caption
    assert "ascent passed" in at_best and "only after the steps drawn" in at_best


@pytest.mark.parametrize("start", [0, 2, 5, 6.5])
def test_each_step_goes_to_the_top_of_the_parabola_that_matches_ell(start):
    intercept, near = logistic.fit(X, y).theta[0], start + np.array([-1e-3, 0, 1e-3])
    heights = [logistic.log_likelihood(X, y, [intercept, theta]) for theta in near]
    parabola = np.polynomial.Polynomial.fit(near, heights, 2)
    (top,) = parabola.deriv().roots()
    said = re.search(r"zero, at (\S+)\. .* says −(\S+),", parabolas.at(start=start).caption)
    assert float(said[1]) == pytest.approx(top, abs=0.006)
    assert float(said[2]) == pytest.approx(-parabola(top), abs=0.06)


def test_narrow_parabolas_fall_short_and_a_wide_one_overshoots():
    captions = [parabolas.at(start=0, step=step).caption for step in range(4)]
    tops = [float(re.search(r"zero, at (\S+)\. ", caption)[1]) for caption in captions]
    assert tops == sorted(tops) and 0 < logistic.fit(X, y).theta[1] - tops[3] < 0.06
    assert re.search(r"−188\.4.* at 0\.43\..* −302\.9, lower", parabolas.at(start=6.5).caption)
    assert "so we stop here" in parabolas.at(start=7.2, step=5).caption


def test_one_step_by_hand():
    parabola = np.polynomial.Polynomial([-30, 6, -4 / 2])
    (move,) = parabola.deriv().roots()
    wrong = [2 - move, move, 2 + 30 / 6, 2 + 6, 2 + 1 / move]
    assert_numbers("top_of_the_parabola", 2 + move, wrong)


def test_errors_halve_at_a_double_root():
    curve = CURVES["double root"]
    errors = newton.find_root(curve.f, curve.df, 2.008).thetas[:4] - 2
    np.testing.assert_allclose(errors, [0.008, 0.004, 0.002, 0.001])
    assert exercises.answer("errors_that_halve", "c").passed


def test_three_times_the_columns():
    m, n = 1e6, np.array([100, 300])
    narrow, wide = 2 * m * n + m * n**2 + n**3 / 3
    assert exercises.answer("three_times_the_columns", 2 * wide / narrow).passed
    assert_numbers("three_times_the_columns", 2 * 3**2, [2 * 3, 2 * 3**3, 2])


def test_the_slope_is_named_without_a_prime_which_is_too_faint_beside_ell():
    level = parabolas.sheet.figure.axes[1]
    assert level.get_ylabel() == "slope dℓ/dθ₁"
    assert level.get_legend().get_texts()[0].get_text() == "the slope of ℓ"
