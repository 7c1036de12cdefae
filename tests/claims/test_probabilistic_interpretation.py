"""What the prose of lecture3/3 says about numbers and sliders."""

import re

import numpy as np
import pytest
from scipy import stats

from cs229nb import datasets, features, figures, likelihood

houses, engel = datasets.load("houses"), datasets.load("engel")
x, y = houses.x, houses.y
X = features.add_intercept(x)


def ell(slope, sigma):
    return stats.norm.logpdf(y, y.mean() + slope * (x - x.mean()), sigma).sum()


def test_three_times_as_many_houses_would_underflow():
    assert np.tile(stats.norm.pdf(y, X @ (20, 0.15), 60), 3).prod() == 0


@pytest.mark.parametrize("sigma", [25, 57, 150])
def test_the_peak_never_moves_sideways(sigma):
    slopes = np.arange(50, 251) / 1000
    assert slopes[np.argmax([ell(slope, sigma) for slope in slopes])] == 0.153
    caption = figures.bells_on_a_line(houses).at(slope=0.12, sigma=sigma).caption
    assert f"ℓ = −{-ell(0.12, sigma):.1f}".removesuffix(".0") in caption
    assert "the slope is 0.153." in caption


def test_the_peak_is_highest_at_57():
    assert max(range(25, 151), key=lambda sigma: ell(0.153, sigma)) == 57


def test_at_25_two_of_the_five_houses_are_out_in_the_tails():
    shown = [abs(x - near).argmin() for near in np.linspace(x.min(), x.max(), 5)]
    z = (y - y.mean() - 0.153 * (x - x.mean()))[shown] / 25
    assert (abs(z) > 2.5).sum() == 2 and (abs(z) < 1).sum() == 3


def test_the_gaussian_line_follows_the_outlier_and_the_laplace_line_stops():
    assert y[x.argmax()] == 600
    figure = figures.noise_and_loss(houses)

    def slopes(noise):
        captions = (figure.at(outlier=v, noise=noise).caption for v in range(700, 1501, 100))
        return [float(re.search(r"slope of (\S+),", caption)[1]) for caption in captions]

    assert (np.diff(slopes("Gaussian")) > 0).all()
    assert len(set(slopes("Laplace"))) == 1
    assert 0 < slopes("Laplace")[0] - likelihood.laplace_fit(X, y)[1] < 0.01
    caption = figure.at(outlier=1500, noise="Gaussian").caption
    assert "0.212, against 0.153" in caption and "69%" in caption


def test_the_best_constants():
    prices, ones = np.array([200, 210, 230, 260, 1100]), np.ones((5, 1))
    assert prices.mean() == 400
    assert likelihood.laplace_fit(ones, prices) == pytest.approx([230])


def test_the_richest_household_pulls_hardest_and_stays_below_the_widening_band():
    income, food, richest = engel.x, engel.y, engel.x.argmax()
    assert abs(food - np.polyval(np.polyfit(income, food, 1), income)).argmax() == richest
    shares = (food - np.polyval(np.polyfit(income, food, 1, w=1 / income), income)) / income
    assert shares[richest] < -2.3 * shares.std()
    assert (abs(shares) > 2 * shares.std())[income < np.median(income)].any()
    by_third = [part.std() for part in np.array_split(shares[income.argsort()], 3)]
    assert max(by_third) < 1.5 * min(by_third)


@pytest.mark.parametrize(
    ("function", "said"),
    [
        (likelihood.gaussian_log_likelihood, "lies on the curve"),
        (lambda X, y, t, s: -np.sum((y - X @ t) ** 2) / (2 * s**2), "up to 254 off the curve"),
        (lambda X, y, t, s: y - X @ t, "one number"),
        (lambda X, y, t, s: 1 / 0, "ZeroDivisionError"),
    ],
)
def test_the_learners_log_likelihood_is_drawn_or_explained(function, said):
    assert said in figures.bells_on_a_line(houses, function).at(slope=0.1, sigma=80).caption
