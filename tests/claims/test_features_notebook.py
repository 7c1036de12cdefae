"""What the prose of lecture3/1 says about numbers, sliders and tick boxes."""

import re

import numpy as np
import pytest
from answers_worked import assert_numbers

from cs229nb import datasets, exercises, figures, validation
from cs229nb._types import PlainError

co2 = datasets.load("co2").rows(slice(0, None, 4))
known = co2.rows(co2.x < 1996)
few = known.rows(known.x < 1990).sample(30)
seen, unseen = (few.rows(half) for half in validation.split(few.y, [0.5, 0.5]))
CANDIDATES = {
    "t": lambda year: year - 1957,
    "t²": lambda year: (year - 1957) ** 2,
    "t³": lambda year: (year - 1957) ** 3,
    "√t": lambda year: np.sqrt(year - 1957),
    "log t": lambda year: np.log(year - 1957),
    "sin": lambda year: np.sin(2 * np.pi * year),
    "cos": lambda year: np.cos(2 * np.pi * year),
}


def errors(still):
    found = re.search(r"error is (\S+) and the validation error is (\S+)\.( |$)", still.caption)
    return float(found[1]), float(found[2].replace(",", ""))


def oracle(data, degree):
    return np.polynomial.Chebyshev.fit(data.x, data.y, degree)


def test_the_line_is_low_at_both_ends_and_high_in_the_middle():
    missed = known.y - oracle(known, 1)(known.x)
    first, _, middle, _, last = (part.mean() for part in np.array_split(missed, 5))
    assert first > 0 > middle and last > 0


def test_the_three_curves_agree_among_the_houses():
    houses = datasets.load("houses")
    x = houses.x
    fits = [oracle(houses, 2)(x)]
    fits += [np.polyval(np.polyfit(f(x), houses.y, 1), f(x)) for f in (np.sqrt, np.log)]
    assert np.median(np.ptp(fits, axis=0)) < 0.05 * np.ptp(houses.y)


def test_errors_by_degree():
    figure = figures.polynomial(few)
    training, held_out = np.array([errors(figure.at(degree=d)) for d in range(15)]).T
    expected = [np.mean((oracle(seen, d)(unseen.x) - unseen.y) ** 2) for d in range(15)]
    np.testing.assert_allclose(held_out, expected, rtol=0.005)
    assert len(seen) == 15 and held_out.argmin() == 2
    assert (np.diff(training) <= 0).all() and training[13] > 0 == training[14]
    assert held_out[3:7].max() < 1.5 * held_out[2] and held_out[7:].min() > 2 * held_out[2]


def test_degree_14_invents_a_hill_and_dives():
    h, seventies = oracle(seen, 14), co2.rows((co2.x > 1970) & (co2.x < 1974))
    assert h(seventies.x).max() > seventies.y.max() + 3
    assert few.x.min() < seen.x.min() and h(few.x.min()) < 250


def test_a_line_fitted_before_1990_is_nearly_always_too_low_after():
    later = known.rows(known.x >= 1990)
    assert (later.y > oracle(known.rows(known.x < 1990), 1)(later.x)).mean() > 0.85


def test_the_tick_boxes():
    figure = figures.chosen_features(known, CANDIDATES, cut=1990)

    def ticking(*names):
        return errors(figure.at(**{name: name in names for name in CANDIDATES}))

    assert ticking("t")[1] == 15.2
    assert round(ticking("t", "√t")[1], 1) == 6.2
    assert ticking("t", "√t", "sin")[0] < ticking("t", "√t")[0] / 3
    assert ticking("t", "√t", "sin", "cos")[1] == 1.17
    assert round(ticking(*CANDIDATES)[1], 1) == 8.5
    assert round(ticking("t²", "t³", "sin", "cos")[1], 2) == 0.96


def test_the_parabola_chosen_in_1990_overshoots():
    X = np.column_stack([co2.x**0, *(CANDIDATES[n](co2.x) for n in ("t", "t²", "sin", "cos"))])
    theta = np.linalg.lstsq(X[co2.x < 1990], co2.y[co2.x < 1990])[0]
    assert (X @ theta > co2.y)[co2.x > 1992].all()


def test_a_degree_beyond_the_data_is_explained():
    caption = figures.polynomial(few).at(degree=20).caption
    assert "With 15 distinct training inputs, the fit stops at degree 14." in caption


def test_a_cut_outside_the_data_or_an_undefined_feature_is_refused():
    with pytest.raises(PlainError, match="cut must lie within the data"):
        figures.chosen_features(known, CANDIDATES, cut=2000)
    with pytest.raises(PlainError, match=r"“log”.*NaN"):
        figures.chosen_features(known, {"log": lambda year: np.log(year - 1970)})


def test_two_waves_of_any_timing_need_eight_columns():
    t, rng = np.linspace(0, 3, 100), np.random.default_rng(0)
    cubics = [np.polyval(rng.normal(size=4), t) for _ in range(30)]
    waves = [
        sum(rng.normal() * np.sin(2 * np.pi * (k * t + rng.random())) for k in (1, 2))
        for _ in cubics
    ]
    rank = np.linalg.matrix_rank(np.add(cubics, waves))
    assert_numbers("parameters_of_two_waves", rank, [rank - 1, rank - 2, rank - 3])


def test_a_useless_feature_lowers_training_error_and_mostly_raises_validation_error():
    rng, changes = np.random.default_rng(0), []
    for _ in range(300):
        X = np.column_stack([np.ones(200), rng.normal(size=(200, 2))])
        y = X[:, 1] + rng.normal(size=200)
        old, new = ((X[:, :n] @ np.linalg.lstsq(X[:15, :n], y[:15])[0] - y) ** 2 for n in (2, 3))
        changes.append([(new - old)[:15].mean(), (new - old)[15:].mean()])
    training, held_out = np.transpose(changes)
    assert (training < 0).all() and (held_out > 0).mean() > 0.65
    assert exercises.answer("a_useless_feature", "c").passed


def test_only_the_weekly_pair_catches_a_weekly_wave():
    t = np.arange(3 * 365)
    wave, week, day = np.sin(2 * np.pi * (t - 2) / 7), 2 * np.pi * t / 7, 2 * np.pi * t
    choices = {
        "a": [(t / 1000) ** d for d in range(11)],
        "b": [np.sin(week), np.cos(week)],
        "c": [np.sin(week)],
        "d": [np.sin(day), np.cos(day)],
    }
    for letter, columns in choices.items():
        X = np.transpose(columns)
        caught = np.allclose(X @ np.linalg.lstsq(X, wave)[0], wave)
        assert exercises.answer("pattern_in_the_residuals", letter).passed == caught


def test_the_trials_of_forward_selection():
    rounds = np.arange(10, 0, -1)
    wrong = [rounds[:3].sum(), rounds.sum(), 4 * 10, 3 * 10, 2**10]
    assert_numbers("trials_of_forward_selection", rounds[:4].sum(), wrong)
