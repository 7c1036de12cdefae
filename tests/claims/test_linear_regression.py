"""What the prose of lecture2/1 says about numbers and sliders."""

import numpy as np
import pytest
from sklearn.metrics import r2_score

from cs229nb import datasets, features, figures, linear
from cs229nb.exercises.catalogue.contents import QUESTIONS
from cs229nb.figures.shared.landscape import Landscape
from cs229nb.live import slider

houses = datasets.load("houses")
x, y = houses.x, houses.y
X = features.add_intercept(x)
BEST = np.polyfit(x, y, 1)[::-1]
INTERCEPTS = slider(-300, 350, step=5).values
SLOPES = slider(-0.04, 0.34, step=0.002).values


def J(theta0, theta1):
    return np.mean((theta0 + theta1 * x - y) ** 2) / 2


def test_the_houses():
    assert len(y) == 48 and 2000 not in x and x.min() == 780
    assert round(y.max() - y.mean()) == 289


def test_the_steep_guess_wins_by_a_little():
    assert 0.85 < J(-70, 0.19) / J(130, 0.1) < 1


def test_the_best_stops_of_the_sliders():
    assert min(SLOPES, key=lambda slope: J(150, slope)) == 0.098
    assert min(INTERCEPTS, key=lambda intercept: J(intercept, 0)) == 325
    assert 0 in SLOPES
    assert min((J(a, b), a, b) for a in INTERCEPTS for b in SLOPES)[1:] == (25, 0.152)
    assert round(J(*BEST)) == 1615 and J(25, 0.152) < J(*BEST) + 1


def test_the_answer_and_its_typical_miss():
    assert round(BEST @ [1, 2000], -1) == 330
    assert round(np.sqrt(2 * J(*BEST))) == 57
    assert BEST[0] > 20


def test_a_grid_over_ten_parameters_takes_over_400_years():
    assert 400 < 41**10 / 1e6 / (365.25 * 24 * 3600) < 500


def test_one_slip_takes_over_a_quarter_of_the_slope():
    slipped = np.where(x == x.min(), 10 * y, y)
    assert 2 / 3 < np.polyfit(x, slipped, 1)[0] / BEST[1] < 3 / 4


@pytest.mark.parametrize(
    ("cost", "said"),
    [
        (linear.cost, "is 2497. Your contours for 5000 and 50,000 lie on those of J."),
        (
            lambda X, y, t: np.mean((X @ t - y) ** 2),
            "is 4993. Your contours for 5000 and 50,000 are not those of J.",
        ),
        (lambda X, y, t: np.mean(X @ t - y) / 2, "has none to draw"),
        (lambda X, y, t: X @ t - y, "should be one number"),
        (lambda X, y, t: np.nan, "NaN"),
        (lambda X, y, t: 1 / 0, "ZeroDivisionError"),
    ],
)
def test_the_learners_cost_is_drawn_or_explained_once(cost, said):
    caption = figures.cost_landscape(houses, cost=cost).at(theta0=130, theta1=0.1).caption
    assert said in caption and caption.count("raised") <= 1


def test_r_squared_is_scikit_learns():
    assert round(r2_score(y, X @ BEST), 2) == 0.82
    assert 1 - J(*BEST) / J(y.mean(), 0) == pytest.approx(r2_score(y, X @ BEST))


def test_the_numbers_in_the_questions():
    e = 1 + 2 * np.array([0, 1, 2]) - [2, 3, 1]
    right, *slips = (e @ e / 6, e @ e / 3, e @ e / 2, e @ e)
    slips += [e.sum() / 6, e.sum() ** 2 / 6, abs(e).sum() / 6]
    question = QUESTIONS["cost_by_hand"]
    assert [question.right, *question.wrong] == pytest.approx([right, *slips])
    right = r2_score([-100, 100], [-60, 60])
    question = QUESTIONS["r_squared_from_rmse"]
    slips = [1 - 40 / 100, 1 - right, 40 / 100, (1 - 40 / 100) ** 2, 100 * right]
    assert [question.right, *question.wrong] == pytest.approx([right, *slips])


def test_the_choices_in_the_questions():
    costs = {"a": np.sum(np.full(10, 10) ** 2), "b": 40**2}
    assert QUESTIONS["two_ways_to_miss"].right == min(costs, key=costs.get)
    thetas = Landscape(houses).ring(500, np.array([0, 2])).T
    errors = thetas @ X.T - y
    shared = {
        "a": thetas @ X.T,
        "b": np.linalg.norm(thetas - BEST, axis=1),
        "c": np.sqrt((errors**2).mean(axis=1)),
        "d": errors.mean(axis=1),
    }
    assert [k for k, v in shared.items() if np.allclose(*v)] == [QUESTIONS["on_one_contour"].right]
