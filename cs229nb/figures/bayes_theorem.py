"""Figures for Bayes' theorem."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from cs229nb import bayes, features, likelihood, linear
from cs229nb._types import PlainError
from cs229nb.datasets import Dataset
from cs229nb.figures import marks, style
from cs229nb.figures.style import BEST, DATA, ERROR, FAINT, FIT, INK, RIVAL, TRUTH, WEIGHT
from cs229nb.figures.suitable import LEAST_NOISE, usable
from cs229nb.figures.words import count, number, only_if
from cs229nb.live import Explorer, choice, log_slider, slider, steps

ROWS, COLUMNS = 25, 40
PRIORS = {"flat": (1, 1), "probably fair": (20, 20), "probably tails": (3, 12)}
FLIPS = 100
DRAWS = 20


def base_rate() -> Explorer:
    """Of the tumours that a test flags, how many are malignant? All three rates are per cent."""
    figure, (crowd, curve) = style.panels(1, 2, height=4.1, width_ratios=[5, 3])
    total = ROWS * COLUMNS
    row, column = np.divmod(np.arange(total), COLUMNS)
    marks.dots(crowd, column, row, FAINT, 3.4)
    crowd.set(xlim=(-0.6, COLUMNS - 0.4), ylim=(ROWS - 0.4, -0.6), xticks=[], yticks=[])
    crowd.spines[:].set_visible(False)
    style.name(crowd, f"{total:,} tumours")
    entries = {
        "malignant": style.symbol(ERROR, "^"),
        "benign": style.symbol(DATA, markersize=5),
        "flagged": style.swatch(FIT, 0.33, 10),
    }
    style.key(crowd, entries)
    style.log_axis(curve.xaxis, 0.085, 100)
    curve.set_ylim(0, 102)
    style.name(curve, "base rate (%)", "chance of malignancy (%)")
    style.key(curve, {"prior": {"color": RIVAL}, "posterior": {"color": FIT}})
    rates = np.geomspace(0.085, 100, 60)
    marks.line(curve, rates, rates, RIVAL)

    def draw(base_rate: float, recall: float, false_alarms: float) -> str:
        if not all(0 < rate <= 100 for rate in (base_rate, recall, false_alarms)):
            raise PlainError("Each of the three rates is a percentage above 0 and at most 100.")

        def posterior(rate: float) -> float:
            prior = np.array([rate, 100 - rate])
            return 100 * float(bayes.posterior(prior, np.array([recall, false_alarms]))[0])

        shares = base_rate * recall, (100 - base_rate) * false_alarms, base_rate * (100 - recall)
        expected = total * np.array(shares) / 100**2
        caught, alarms, _ = map(round, expected)
        flagged, missed = caught + alarms, round(total * base_rate / 100) - caught
        rows, rest = divmod(flagged, COLUMNS)
        edge = np.array([[0, rest, rest, COLUMNS], [rows + 1, rows + 1, rows, rows]]) - 0.5
        marks.shade(crowd, edge[0], -0.5, edge[1], FIT, 0.33)
        marks.dots(crowd, column[caught:flagged], row[caught:flagged], DATA, 5)
        ill = np.r_[:caught, total - missed : total]
        marks.dots(crowd, column[ill], row[ill], ERROR, 7.5, marker="^")

        marks.line(curve, rates, [posterior(rate) for rate in rates], FIT)
        chance = posterior(base_rate)
        marks.segments(curve, base_rate, base_rate, base_rate, chance, DATA)
        marks.spot(curve, base_rate, base_rate, RIVAL, 8)
        marks.spot(curve, base_rate, chance, FIT)
        said = [number(tumours, 2 if tumours < 100 else 3) for tumours in expected]
        return (
            f"Of {total:,} tumours, on average the test flags {said[0]} malignant and {said[1]} "
            f"benign, and misses {said[2]}. A flag takes the chance of malignancy from "
            f"{number(base_rate)}% to {number(chance)}%."
        )

    return Explorer(
        figure,
        draw,
        {curve: lambda drag, _: {"base_rate": drag.x}},
        base_rate=log_slider(0.1, 50, start=10, label="base rate (%)"),
        recall=slider(50, 100, start=80, label="recall (%)"),
        false_alarms=log_slider(0.1, 20, start=5, label="false alarms (%)"),
    )


def coin_flips(
    priors: Mapping[str, tuple[float, float]] | None = None, truth: float = 0.7, seed: int = 26
) -> Explorer:
    """How does a belief about a coin change as it is flipped?

    `priors` maps a name to the (a, b) of a Beta density. The default seed gives a run that opens
    with three heads.
    """
    priors = priors or PRIORS
    if not 0 <= truth <= 1:
        raise PlainError(f"truth is a chance, from 0 to 1, but it is {truth:g}.")
    outcomes = np.random.default_rng(seed).random(FLIPS) < truth
    heads, made = np.r_[0, outcomes.cumsum()], np.arange(FLIPS + 1)
    coins = {
        words: [bayes.coin(heads[k], k - heads[k], a, b) for k in made]
        for words, (a, b) in priors.items()
    }
    estimates = {
        words: np.array([(c.maximum_likelihood, c.map, c.mean) for c in run]).T
        for words, run in coins.items()
    }
    thetas = np.linspace(1e-4, 1 - 1e-4, 201)

    figure, (belief, history) = style.panels(1, 2, height=4.1)
    last = [bayes.beta_density(thetas, run[-1].a, run[-1].b).max() for run in coins.values()]
    belief.set(xlim=(0, 1), ylim=(0, 1.08 * max(last)))
    style.name(belief, "θ, the chance of heads", "density")
    looks: dict[str, Any] = {
        "prior": {"color": RIVAL},
        "posterior": {"color": FIT},
        "likelihood, rescaled": {"color": WEIGHT, "linestyle": (0, (2, 1.5))},
        "true θ": BEST,
    }
    style.key(belief, looks, columns=2)
    marks.upright(belief, truth, **BEST)
    history.set(xlim=(-2, FLIPS + 2), ylim=(-0.17, 1.17))
    history.set_yticks([-0.11, 0, 0.5, 1, 1.11], ["tails", "0", "0.5", "1", "heads"])
    style.name(history, "flips", "estimate of θ")
    trails: dict[str, Any] = {
        "maximum likelihood": {"color": WEIGHT, "linewidth": 3.2},
        "MAP": {"color": FIT, "linewidth": 1.6},
        "posterior mean": {"color": INK, "linewidth": 1.4, "linestyle": ":"},
    }
    style.key(history, trails, columns=2)
    marks.line(history, history.get_xlim(), [truth, truth], **BEST)

    def draw(prior: str, flips: int) -> str:
        if prior not in priors or flips not in made:
            raise PlainError(f"Choose a prior from {list(priors)}, and 0 to {FLIPS} flips.")
        flips = int(flips)
        coin, h = coins[prior][flips], int(heads[flips])
        density = bayes.beta_density(thetas, coin.a, coin.b)
        shape = bayes.beta_density(thetas, 1 + h, 1 + flips - h)
        marks.shade(belief, thetas, 0, density, FIT, 0.15)
        off = marks.trace(belief, thetas, density, FIT, linewidth=3)
        marks.line(belief, thetas, bayes.beta_density(thetas, *priors[prior]), RIVAL, linewidth=1.8)
        if flips:
            scaled = shape / shape.max() * density.max()
            marks.line(belief, thetas, scaled, **looks["likelihood, rescaled"])

        side = np.where(outcomes[:flips], 1.11, -0.11)
        marks.segments(history, made[1:][:flips], side - 0.02, made[1:][:flips], side + 0.02, DATA)
        for trail, look, size in zip(estimates[prior], trails.values(), (11, 8, 4), strict=True):
            marks.line(history, made[: flips + 1], trail[: flips + 1], **look)
            marks.dots(history, flips, trail[flips], look["color"], size)
        ml, peak, mean = (number(value, span=1) for value in estimates[prior][:, flips])
        return (
            f"After {count(h, 'head')} and {count(flips - h, 'tail')}, the posterior is "
            f"Beta({number(coin.a, 6)}, {number(coin.b, 6)})"
            f"{only_if(off, ', too tall for the panel')}. "
            f"Maximum likelihood is {ml}, MAP is {peak} and the posterior mean is {mean}."
        )

    return Explorer(
        figure,
        draw,
        {history: lambda drag, _: {"flips": drag.x}},
        prior=choice(priors, label="prior"),
        flips=steps(FLIPS, start=3, label="flips"),
    )


def posterior_lines(data: Dataset) -> Explorer:
    """Which lines are still believable after some examples? x and y are standardised inside."""
    data, note = usable(data, most=100)
    data = data.rows(np.random.default_rng(0).permutation(len(data)))
    X, y = features.add_intercept(features.standardise(data.x)), features.standardise(data.y)
    best = linear.normal_equation(X, y)
    sigma = max(likelihood.best_sigma(X, y, best), LEAST_NOISE)

    figure, (plane, fit) = style.panels(1, 2, height=3.9, width_ratios=[4, 5])
    reach = 2.4
    plane.set(xlim=(-reach, reach), ylim=(-reach, reach))
    style.name(plane, "intercept θ₀, standardised", "slope θ₁, standardised")
    prior: dict[str, Any] = {"color": RIVAL, "linewidth": 1.8, "linestyle": (0, (2, 1.5))}
    style.key(plane, {"prior": prior, "posterior": {"color": FIT}})
    marks.segments(plane, [-reach, 0], [0, -reach], [reach, 0], [0, reach], FAINT, linewidth=0.8)
    size = marks.dot_size(len(y))
    marks.examples(fit, data, margin=0.35, size=0.5 * size)
    style.key(
        fit, {"seen": style.symbol(INK), "mean": {"color": FIT}, "least squares on all": BEST}
    )
    grid = np.linspace(*fit.get_xlim(), 31)
    X_grid = features.add_intercept(features.standardise(grid, data.x))
    centre, spread = features.mean_and_spread(data.y)
    angles = np.linspace(0, 2 * np.pi, 61)
    ring = 2 * np.array([np.cos(angles), np.sin(angles)])

    def draw(seen: int, width: float) -> str:
        belief = bayes.linear_posterior(X, y, sigma, width, seen=seen)
        thetas = bayes.sample_thetas(belief, DRAWS)
        outline = belief.mean[:, None] + belief.root @ ring
        marks.line(plane, outline[0], outline[1], FIT, linewidth=1.6)
        marks.line(plane, width * ring[0], width * ring[1], **prior)
        marks.dots(plane, thetas[:, 0], thetas[:, 1], FIT, 3.5)
        marks.dots(plane, best[0], best[1], TRUTH, 9, marker="+", markeredgewidth=1.6)

        mean = centre + spread * (X_grid @ belief.mean)
        doubt = 2 * spread * bayes.predictive_spread(belief, X_grid)
        marks.shade(fit, grid, mean - doubt, mean + doubt, FIT, 0.1)
        lines = centre + spread * (thetas @ X_grid[[0, -1]].T)
        marks.curves(fit, grid[[0, -1]], lines, FIT, linewidth=0.7, alpha=0.7)
        marks.line(fit, grid, mean, FIT, linewidth=2.8)
        marks.line(fit, grid, centre + spread * (X_grid @ best), **BEST)
        marks.dots(fit, data.x[:seen], data.y[:seen], INK, size)

        slope, unsure = (
            number(value, span=1) for value in (belief.mean[1], np.sqrt(belief.covariance[1, 1]))
        )
        missed = ["the prior's ring"] if 2 * width > reach else []
        if off := (abs(thetas) > reach).any(axis=1).sum():
            missed.append(f"{off} of the {DRAWS} draws")
        return (
            f"After {count(seen, 'example')}, the standardised slope is {slope} ± {unsure}. The "
            f"prior is a ridge penalty of {number(sigma**2 / width**2, 2)}."
            + only_if(missed, f" The left panel cuts off {' and '.join(missed)}.")
            + note
        )

    return Explorer(
        figure,
        draw,
        seen=steps(len(y), start=2, label="examples seen"),
        width=log_slider(0.03, 3, start=1, label="prior width s"),
    )
