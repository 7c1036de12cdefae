"""What the prose of evaluation/1 says about numbers and sliders."""

import re

import numpy as np
import pytest
from answers_worked import assert_replies
from numpy.testing import assert_allclose
from sklearn.linear_model import Ridge

from cs229nb import bias_variance, datasets, exercises, features, figures, linear, lwr
from cs229nb._types import PlainError


def f(x):
    return -np.sin(2 * np.pi * x**2)


x, queries = np.linspace(0, 1, 20), np.linspace(0, 1, 101)
DIP, PEAK = 50, 87
by_degree, by_tau, by_penalty = (
    figure(f) for figure in (figures.fits_by_degree, figures.fits_by_tau, figures.fits_by_penalty)
)


def read(figure, **values):
    """The numbers of a caption: bias², variance, noise, their sum, its lowest, and where."""
    numbers = re.findall(r"\d+(?:\.\d+)?", figure.at(**values).caption)[1:]
    return dict(
        zip(
            ["bias", "variance", "noise", "sum", "lowest", "best"],
            map(float, numbers),
            strict=False,
        )
    )


crash = datasets.load("motorcycle")
times = np.linspace(crash.x.min(), crash.x.max(), 200)


def three_fits(y, degree):
    piles = [np.union1d(np.arange(i, 94, 3), [0, 93]) for i in range(3)]
    return np.array([np.polynomial.Legendre.fit(crash.x[p], y[p], degree)(times) for p in piles])


def test_the_three_parabolas_agree_and_degree_14_disagrees_on_the_right():
    stiff, supple = three_fits(crash.y, 2), three_fits(crash.y, 14)
    dip, spread = abs(times - 21) < 2, np.ptp(supple, axis=0)
    assert np.ptp(stiff, axis=0).max() < 25 and stiff[:, dip].min() > -50
    assert (supple[:, dip].min(axis=1) < -100).all()
    assert spread[-30:].max() > 10 * spread[:-40].max()


@pytest.mark.parametrize("degree", [2, 8, 14])
def test_the_piles_caption_gives_the_widest_gap_in_any_order_of_rows(degree):
    shuffled = crash.rows(np.random.default_rng(0).permutation(94))
    caption = figures.three_piles(shuffled).at(degree=degree).caption
    said = float(re.search(r"up to (\d+(?:\.\d+)?)", caption)[1])
    assert said == pytest.approx(np.ptp(three_fits(crash.y, degree), axis=0).max(), rel=0.02)
    assert ("leaves" in caption) == (degree == 14)


def test_the_swings_of_degree_14_come_from_the_noise():
    smoothed = lwr.predict(crash.x, crash.y, crash.x, 1.6)
    noisy, quiet = (np.ptp(three_fits(y, 14), axis=0).max() for y in (crash.y, smoothed))
    assert noisy > 20 * quiet


@pytest.mark.parametrize(
    ("figure", "values", "fit"),
    [
        (by_degree, {"degree": 3}, lambda x, y: np.polyval(np.polyfit(x, y, 3), queries)),
        (by_tau, {"tau": 0.1}, lambda x, y: lwr.predict(x, y, queries, 0.1)),
        (
            by_penalty,
            {"penalty": 2},
            lambda x, y: (
                Ridge(2)
                .fit(features.legendre(x, 15)[:, 1:], y)
                .predict(features.legendre(queries, 15)[:, 1:])
            ),
        ),
    ],
    ids=["degree", "tau", "penalty"],
)
def test_the_caption_gives_the_terms_of_fits_made_one_by_one(figure, values, fit):
    # These 2m noise vectors have exactly mean 0 and covariance σ²I, so they stand for all sets.
    noise = 0.3 * np.sqrt(40) * np.vstack([np.eye(40), -np.eye(40)])
    inputs = np.linspace(0, 1, 40)
    fits = np.array([fit(inputs, f(inputs) + row) for row in noise])
    said = read(figure, m=40, noise=0.3, **values)
    assert_allclose(
        [said["bias"], said["variance"], said["sum"]],
        [
            np.mean((fits.mean(axis=0) - f(queries)) ** 2),
            fits.var(axis=0).mean(),
            np.mean((fits - f(queries)) ** 2) + 0.09,
        ],
        atol=5.1e-4,
    )


def test_the_three_regimes_of_degree():
    stiff, best, wild = (read(by_degree, degree=degree) for degree in (1, 5, 14))
    assert 18 < stiff["bias"] / stiff["variance"] < 22
    assert (stiff["best"], stiff["lowest"], best["variance"]) == (5, 0.205, 0.042)
    assert by_degree.at(degree=5).caption.endswith("0.205. No other setting does better.")
    assert best["bias"] < 0.005 and best["noise"] > best["sum"] / 2
    assert wild["bias"] == 0 and wild["variance"] > 10 * best["variance"]
    scatter = np.sum(bias_variance.polynomial_smoother(x, queries, 14) ** 2, axis=1)
    assert min(scatter[:10].max(), scatter[-10:].max()) > 10 * scatter[20:-20].max()


def test_more_data_cures_variance_but_not_bias():
    many = read(by_degree, degree=14, m=160)
    assert many["variance"] < read(by_degree, degree=14)["variance"] / 20 and many["best"] == 7
    assert read(by_degree, degree=1, m=160)["bias"] > 0.95 * read(by_degree, degree=1)["bias"]


@pytest.mark.parametrize("degree", [0, 3, 15])
def test_without_noise_there_is_no_variance_and_the_same_bias(degree):
    quiet = read(by_degree, degree=degree, noise=0)
    assert (quiet["variance"], quiet["bias"]) == (0, read(by_degree, degree=degree)["bias"])


def test_degree_0_has_variance_sigma_squared_over_m():
    assert [read(by_degree, degree=0, m=m)["variance"] for m in (20, 40)] == [0.008, 0.004]


def test_the_regimes_of_tau():
    wide, narrow = read(by_tau, tau=1), read(by_tau, tau=0.01)
    assert wide["bias"] > 10 * wide["variance"]
    assert narrow["bias"] < 0.001 and 0.1 < narrow["variance"] <= 0.16
    assert (wide["best"], read(by_tau, m=160)["best"]) == (0.07, 0.045)
    mean_fit = lwr.predict(x, f(x), queries, 0.2)
    assert mean_fit[DIP] > -0.7 and mean_fit[PEAK] < 0.7
    joined = np.interp(queries, x, y := np.random.default_rng(0).normal(size=20))
    assert_allclose(lwr.predict(x, y, queries, 0.01), joined, atol=0.01 * np.ptp(y))


def test_with_uneven_inputs_a_narrow_bell_has_more_variance_than_the_noise():
    weights = lwr.smoother(np.array([0, 0.1, 1]), np.array([0.3]), 0.05)
    assert_allclose(weights, [[-2, 3, 0]], atol=1e-6)
    S = lwr.smoother(crash.x, np.linspace(crash.x.min(), crash.x.max(), 2000), 0.3)
    assert round(np.sum(S**2, axis=1).max()) == 9


def test_with_even_inputs_no_bandwidth_gives_more_variance_than_the_noise():
    for m in by_tau.defaults["m"].values:
        for tau in by_tau.defaults["tau"].values:
            S = lwr.smoother(np.linspace(0, 1, m), queries, tau)
            assert np.sum(S**2, axis=1).max() <= 1 + 1e-9


def test_the_regimes_of_the_penalty():
    least, mild, best, huge = (read(by_penalty, penalty=p) for p in (0.001, 0.1, 0.8, 1000))
    assert 9.5 < least["variance"] / mild["variance"] < 11 and mild["bias"] < 0.002
    assert (mild["best"], best["sum"]) == (0.8, 0.226)
    assert 0 < best["bias"] - mild["bias"] < mild["variance"] - best["variance"]
    mean_fit = linear.polynomial_fit(x, f(x), 15, 0.8)(queries)
    assert mean_fit[DIP] > -0.9 and mean_fit[PEAK] < 0.9
    assert huge["sum"] == pytest.approx(read(by_degree, degree=0)["sum"], rel=0.01)


def test_the_ridge_equation_is_the_packages_ridge():
    X, D = features.legendre(x, 25), np.diag([0] + [1] * 25)
    assert abs(X).max() <= 1 + 1e-12
    assert_allclose(np.linalg.solve(X.T @ X + 3 * D, X.T @ f(x)), linear.ridge(X, f(x), 3))


def test_for_one_slope_the_best_penalty_is_noise_over_signal():
    beta, sigma, penalties = 0.5, 0.4, np.arange(0, 2, 0.01)
    errors = [
        sum(bias_variance.exact_terms([x / (x @ x + penalty)], beta * x, [beta], sigma))
        for penalty in penalties
    ]
    assert_allclose(errors, (beta**2 * penalties**2 + sigma**2 * x @ x) / (x @ x + penalties) ** 2)
    assert penalties[np.argmin(errors)] == pytest.approx(sigma**2 / beta**2)


@pytest.mark.parametrize(
    "truth", [lambda x: 1e6 * x**2, lambda x: 1e-6 * abs(x - 0.4), np.ones_like]
)
def test_the_learner_may_invent_another_truth(truth):
    for figure in (figures.fits_by_degree, figures.learning_curves):
        assert "off the panel" not in figure(truth).at().caption


def test_a_dataset_is_no_truth():
    with pytest.raises(PlainError, match="needs the true curve"):
        figures.fits_by_tau(datasets.load("motorcycle"))


def test_averaging_fits_lowers_only_the_variance():
    sets = f(x) + 0.4 * np.random.default_rng(0).normal(size=(5000, 20))
    single = (np.vander(queries, 2) @ np.polyfit(x, sets.T, 1)).T
    averaged = single.reshape(50, 100, -1).mean(axis=1)
    assert_allclose(averaged.mean(axis=0), single.mean(axis=0))
    assert averaged.var(axis=0).mean() < single.var(axis=0).mean() / 50
    assert exercises.answer("averaging_fits", "c").passed


def test_a_larger_penalty_is_certain_only_to_raise_the_training_error():
    X, Q = features.legendre(x, 15)[:, 1:], features.legendre(queries, 15)[:, 1:]
    y = 5 + f(x) + 0.4 * np.random.default_rng(0).normal(size=20)
    fits = [Ridge(penalty).fit(X, y) for penalty in np.logspace(-3, 3, 13)]
    assert (np.diff([np.mean((fit.predict(X) - y) ** 2) for fit in fits]) > 0).all()
    new = [np.mean((fit.predict(Q) - 5 - f(queries)) ** 2) for fit in fits]
    assert set(np.sign(np.diff(new))) == {-1, 1}
    assert (np.diff([fit.intercept_ for fit in fits]) > 0).any()
    assert exercises.answer("raising_the_penalty", "a").passed


WORKED = {
    "error_at_one_query": [
        np.mean([(h - (2 + noise)) ** 2 for h in (3, 7) for noise in (-4, 4)]),
        *[9 + 4, 9 + 4 + 4, 3 + 4 + 16, 9 + 16, 4 + 16],
    ],
    "endless_examples": [0.3 + 0.16, 0, 0.16, 0.3, 0.08 + 0.16, 0.3 + 0.08 + 0.16],
}


@pytest.mark.parametrize("name", WORKED)
def test_the_right_number_and_each_foreseen_slip(name):
    assert_replies(name, *WORKED[name])
