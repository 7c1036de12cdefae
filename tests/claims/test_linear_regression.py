"""What the prose of lecture2/1 says about numbers and sliders."""

import numpy as np
import pytest

from cs229nb import datasets, features, figures, linear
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
