"""What the prose of lecture2/2 says about numbers and sliders."""

import re

import numpy as np
import pytest

from cs229nb import datasets, features, figures, linear
from cs229nb.exercises.catalogue.contents import QUESTIONS
from cs229nb.figures.gradient_descent.valley import Valley
from cs229nb.figures.shared import space
from cs229nb.live import log_slider, slider
from cs229nb.optimise import Status

houses = datasets.load("houses")
x, y = houses.x, houses.y
X, Z = features.add_intercept(x / 1000), features.add_intercept(features.standardise(x))
BEST = np.polyfit(x / 1000, y, 1)[::-1]
BENDS, AXES = np.linalg.eigh(X.T @ X / len(y))
START = [250, 150]


@pytest.fixture(scope="module")
def descent():
    return figures.descent(houses)


def run(alpha, start=START):
    """The offsets along and across the valley, and J, at each step of the figure."""
    thetas = linear.gradient_descent(X, y, alpha, 80, start).thetas
    return *((thetas - BEST) @ AXES).T, np.array([linear.cost(X, y, t) for t in thetas])


def test_the_figure_runs_what_the_cells_run(descent):
    assert descent.defaults["start"].start == START
    assert "θ = (192, 77), and J = 3605" in descent.at(alpha=0.1, step=10).caption


def test_the_rates_in_the_prose_are_stops():
    assert {0.01, 0.1, 0.185, 0.35, 0.37, 0.375, 0.38} <= set(
        slider(0.005, 0.45, step=0.005).values
    )
    assert {2e-7, 5e-7, 0.1, 1, 1.5, 2.5} <= set(log_slider(1e-8, 3).values)
    assert {0.03, 0.1, 0.3} <= set(log_slider(0.01, 1).values)


def test_it_crawls_glides_zigzags_and_diverges():
    along, _, J = run(0.01)
    assert (np.diff(J) < 0).all() and along[-1] / along[0] > 0.9
    along, across, _ = run(0.1)
    assert 0 < across[5] / across[0] < 0.03 and along[5] / along[0] > 0.9
    _, across, J = run(0.35)
    assert (across[1:] * across[:-1] < 0).all() and (np.diff(J) < 0).all()
    assert J[-1] < run(0.1)[2][-1]
    assert (np.diff(run(0.38)[2]) > 0).all()


@pytest.mark.parametrize("start", [START, [-200, 100], [0, 0]])
def test_the_thresholds_hold_from_any_start(start):
    factor = {a: np.divide(*run(a, start)[1][1::-1]) for a in (0.185, 0.37, 0.375)}
    assert abs(factor[0.185]) < 0.005
    assert -1 < factor[0.37] < -0.99 and -1.03 < factor[0.375] < -1


@pytest.mark.parametrize(
    ("alpha", "said"),
    [
        (0.185, "does not overshoot"),
        (0.19, "overshoots"),
        (0.37, "overshoots"),
        (0.375, "diverges"),
    ],
)
def test_the_caption_names_the_regime(descent, alpha, said):
    assert f"so descent {said}." in descent.at(alpha=alpha).caption


@pytest.mark.parametrize(
    ("gradient", "said"),
    [
        (linear.gradient, "follows the same path"),
        (lambda X, y, t: X.T @ (y - X @ t) / len(y), "Your gradient climbs"),
        (lambda X, y, t: np.mean(X @ t - y) * X.mean(axis=0), "takes another path"),
        (lambda X, y, t: 1e300 * X.T @ (X @ t - y), "off the map"),
        (lambda X, y, t: np.sum(X.T @ (X @ t - y)), "one number"),
        (lambda X, y, t: t * np.nan, "NaN"),
        (lambda X, y, t: 1 / 0, "ZeroDivisionError"),
    ],
)
def test_the_learners_gradient_is_followed_or_explained(gradient, said):
    assert said in figures.descent(houses, gradient=gradient).at(alpha=0.02, step=10).caption


def test_square_feet_steepen_one_direction_a_million_times_and_leave_the_other():
    raw = features.add_intercept(x)
    gentle, steep = np.linalg.eigvalsh(raw.T @ raw / len(y)) / BENDS
    assert 0.8 < gentle < 1.25 and 0.8e6 < steep < 1.25e6
    assert round(BEST[0], 2) == 22.39


def test_no_rate_works_on_raw_x_and_one_step_does_on_standardised():
    scaling = figures.feature_scaling(houses)
    for alpha in log_slider(1e-8, 3).values:
        caption = scaling.at(scale="raw", alpha=alpha).caption
        assert ("diverges" if alpha >= 5e-7 else "θ = (500, ") in caption
    assert "θ = (500, −0.056)" in scaling.at(scale="raw", alpha=2e-7).caption
    caption = scaling.at(scale="standardised", alpha=1).caption
    assert "After 1 step " in caption and "(22, 0.153) in raw units, which is (325, 121)" in caption
    assert "J = 1615" in scaling.at(scale="standardised", alpha=1.5).caption
    assert "diverges" in scaling.at(scale="standardised", alpha=2.5).caption


def test_area_and_bedrooms_leave_a_valley_when_standardised():
    both = features.standardise(datasets.load("houses", x=["area", "bedrooms"]).x)
    assert np.linalg.cond(both.T @ both) > 10


def test_small_batches_arrive_early_and_the_remedies_calm_them():
    figure = figures.stochastic_descent(houses)

    def wander(**values):
        return float(re.search(r"J is ([\d.]+) above", figure.at(**values).caption)[1])

    assert wander(alpha=0.03) < wander() / 3 and wander(alpha=0.3) > 3 * wander()
    assert wander(decay=0.05) < wander(batch_size=8) < wander() / 10
    assert wander(decay=0.5) > 3 * wander()
    assert "J is at its minimum" in figure.at(batch_size=48).caption


def test_stochastic_descent_arrives_within_one_epoch_however_many_houses():
    best = linear.normal_equation(Z, y)
    start = best - np.array([0.95, 0.85]) * y.std()

    def arrival(alpha, copies=1):
        many = np.tile(Z, (copies, 1)), np.tile(y, copies)
        thetas = linear.stochastic_descent(*many, alpha, 200, start).thetas
        return np.argmax(np.linalg.norm(thetas - best, axis=1) < 30)

    assert 0 < arrival(0.3) < arrival(0.1) < 48 < arrival(0.03)
    assert 0.5 < arrival(0.1, copies=1000) / arrival(0.1) < 2


def test_the_gentle_direction_loses_one_47th_a_step_and_the_bowl_curves_by_lambda():
    along = run(1 / BENDS[1])[0]
    assert round(1 / (1 - along[1] / along[0])) == 47
    rises = [linear.cost(X, y, BEST + 3 * v) - linear.cost(X, y, BEST) for v in AXES.T]
    assert rises == pytest.approx(BENDS * 3**2 / 2)


@pytest.mark.parametrize(("copies", "limit"), [(1, 0.0077), (2, 0.0077 / 2)])
def test_without_the_1_over_m_the_limit_falls_as_examples_are_added(copies, limit):
    X_all, y_all = np.tile(X, (copies, 1)), np.tile(y, copies)

    def settles(alpha):
        theta = np.zeros(2)
        for _ in range(2000):
            theta -= alpha * X_all.T @ (X_all @ theta - y_all)
        return np.allclose(theta, BEST, atol=0.1)

    assert settles(limit) and not settles(1.01 * limit)
    assert round(linear.stability_limit(X_all), 3) == 0.371


def test_the_bowl_shows_the_eigenvectors_and_the_same_run_as_the_map(descent):
    valley = Valley(houses)
    assert valley.start == START
    assert abs(valley.ways @ AXES) == pytest.approx(np.eye(2))
    bowl = figures.the_bowl(houses)
    for alpha in (0.185, 0.35, 0.37, 0.375):
        factors = descent.at(alpha=alpha).caption.partition("Each step")[2]
        assert bowl.at(alpha=alpha).caption.endswith(factors)
    across = run(0.39)[1]
    leap = np.argmax(abs(across) > 1.25 * abs(across[0]))
    assert f"step {leap} leaps over the rim" in bowl.at(alpha=0.39).caption


@pytest.mark.parametrize(("turn", "seen_whole"), [(115, 1), (25, 0)])
def test_the_turns_in_the_prose_face_one_slice_each(turn, seen_whole):
    assert turn in space.turning(0).values
    assert abs(space.directions(turn, 0)[0, :2] @ AXES[:, seen_whole]) > 0.999


def test_the_first_step_by_hand():
    u, target = np.array([1, 3]), np.array([2, 4])
    votes, theta0 = target * u, 0.1 * target.mean()
    slips = [-0.1 * votes.mean(), 0.1 * votes.sum(), theta0]
    slips += [0.1 * np.mean((target - theta0) * u), votes.mean()]
    right = linear.descent_step(features.add_intercept(u), target, [0, 0], 0.1)[1]
    question = QUESTIONS["first_step_by_hand"]
    assert [question.right, *question.wrong] == pytest.approx([right, *slips])


def test_where_divergence_begins():
    question, bends = QUESTIONS["where_divergence_begins"], np.array([0.5, 8])
    rows = np.diag(np.sqrt(2 * bends))
    ends = [linear.gradient_descent(rows, [1, 1], k * question.right).status for k in (0.99, 1.01)]
    assert ends == [Status.CONVERGED, Status.DIVERGED]
    assert list(question.wrong) == [1 / 8, 2 / 0.5, 1 / 0.5, 8 / 0.5]


def test_only_the_right_remedy_ends_the_crawl():
    raw = features.add_intercept(x)
    alpha = 0.6 * linear.stability_limit(raw)
    runs = {"a": (raw, alpha / 2, None), "b": (raw, alpha, [500, 0]), "d": (Z, 0.5, None)}
    ends = {k: linear.gradient_descent(A, y, a, 500, t).status for k, (A, a, t) in runs.items()}
    cures = [k for k, status in ends.items() if status == Status.CONVERGED]
    assert cures == [QUESTIONS["a_drop_and_a_crawl"].right]


def test_only_the_right_remedy_ends_the_jitter():
    best = linear.normal_equation(Z, y)

    def wander(alpha=0.1, steps=500, **how):
        return np.mean(
            (linear.stochastic_descent(Z, y, alpha, steps, **how).thetas[-200:] - best) ** 2
        )

    after = {
        "a": wander(steps=3000),
        "b": wander(decay=0.05),
        "c": wander(0.2),
        "d": wander(start=best),
    }
    cures = [k for k, left in after.items() if left < wander() / 3]
    assert cures == [QUESTIONS["a_cost_that_jitters"].right]


@pytest.mark.parametrize(
    ("name", "x", "others", "words"),
    [
        ("descent", "area", {}, "α = 0.125"),
        ("the_bowl", "area", {}, "α = 0.125"),
        ("feature_scaling", "area", {"scale": "raw"}, "α = 0.125"),
        ("feature_scaling", "area", {"scale": "standardised"}, "α = 0.125"),
        ("stochastic_descent", "area", {"decay": 0.05}, "α = 0.125 and decay 0.05"),
        ("two_slopes", ["area", "bedrooms"], {}, "α = 0.125"),
    ],
)
def test_a_still_has_no_slider_so_its_caption_gives_alpha(name, x, others, words):
    figure = getattr(figures, name)(datasets.load("houses", x=x))
    assert words in figure.at(alpha=0.125, **others).caption
