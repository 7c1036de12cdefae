"""Each set's solutions agree with other libraries, and its marks and rubrics are true."""

import functools
import re
import runpy
import shutil

import labs
import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy import stats
from sklearn import metrics
from sklearn.feature_selection import SelectKBest, f_regression
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.neural_network._stochastic_optimizers import SGDOptimizer
from sklearn.pipeline import make_pipeline
from submissions import COURSE, SETS, answers, by_id, inside, read, solve

from assignments import store
from cs229nb import exercises
from cs229nb.exercises import stored

solved = functools.cache(solve)
close = functools.partial(np.testing.assert_allclose, rtol=1e-5, atol=1e-7)


def clock_minutes(left, arrived):
    start, end = (pd.to_datetime([f"{t:04.0f}" for t in c], format="%H%M") for c in (left, arrived))
    return (end - start).seconds.to_numpy() / 60


def momentum_path(X, y, alpha, beta, steps):
    theta = np.zeros(X.shape[1])
    optimiser, path = SGDOptimizer([theta], alpha, momentum=beta, nesterov=False), [theta.copy()]
    for _ in range(steps):
        optimiser.update_params([theta], [-sm.OLS(y, X).score(theta, scale=len(y))])
        path.append(theta.copy())
    return path


def poisson(X, y):
    return sm.GLM(y, X, family=sm.families.Poisson())


def local_probability(x, y, x0, tau, penalty):
    model = LogisticRegression(C=1 / penalty, fit_intercept=False, solver="newton-cg", tol=1e-10)
    w = np.exp(stats.norm.logpdf(x, x0, tau) - stats.norm.logpdf(0, 0, tau))
    if not w.any():
        return 0.5
    return model.fit(np.c_[x * 0 + 1, x - x0], y, w).predict_proba([[1, 0]])[0, 1]


def held_out_losses(x, y, x_held, y_held, taus, penalty):
    each = ([local_probability(x, y, x0, tau, penalty) for x0 in x_held] for tau in taus)
    return [metrics.log_loss(y_held, h) for h in each]


def f_beta(y, predicted, beta):
    return metrics.fbeta_score(y, predicted, beta=beta, zero_division=0)


def decide(p, fp, fn, ask):
    """By the thresholds at which two actions cost the same."""
    return np.where((ask / fn < p) & (p < 1 - ask / fp), 2, p > fp / (fp + fn))


def honest_predictions(x, y, fold, keep):
    model = make_pipeline(SelectKBest(f_regression, k=keep), LinearRegression())
    return cross_val_predict(model, x, y, cv=PredefinedSplit(fold))


def simplest_good_model(errors):
    means = errors.mean(axis=1).tolist()
    limit = min(means) + stats.sem(errors[means.index(min(means))])
    return next(row for row, mean in enumerate(means) if mean <= limit)


def middle(scores, level):
    return stats.scoreatpercentile(scores, [50 - 50 * level, 50 + 50 * level])


ORACLES = {
    "weighted_fit": lambda X, y, w: LinearRegression(fit_intercept=False).fit(X, y, w).coef_,
    "pulls": lambda X, y, w: [
        sm.WLS(y, X, w).fit().params - sm.WLS(*(np.delete(a, i, 0) for a in (y, X, w))).fit().params
        for i in range(len(y))
    ],
    "clock_minutes": clock_minutes,
    "momentum_path": momentum_path,
    "steps_to_settle": lambda gaps, limit: min(
        t for t in range(len(gaps) + 1) if all(gaps[t:] <= limit)
    ),
    "poisson_log_likelihood": lambda X, y, theta: sm.Poisson(y, X).loglike(theta),
    "poisson_gradient": lambda X, y, theta: sm.Poisson(y, X).score(theta),
    "poisson_hessian": lambda X, theta: sm.Poisson(np.arange(len(X)), X).hessian(theta),
    "poisson_fit": lambda X, y: poisson(X, y).fit().params,
    "yearly_counts": lambda dates, first, last: (
        pd.Series(dates.astype(int)).value_counts().reindex(range(first, last + 1), fill_value=0)
    ),
    "local_probability": local_probability,
    "held_out_losses": held_out_losses,
    "f_beta": f_beta,
    "decide": decide,
    "bad_shares": lambda income, bad, edges: stats.binned_statistic(income, bad, bins=edges)[0],
    "honest_predictions": honest_predictions,
    "simplest_good_model": simplest_good_model,
    "f_beta_range": lambda y, predicted, beta, draws, level: middle(
        [f_beta(y[rows], predicted[rows], beta) for rows in draws], level
    ),
    "difference_range": lambda a, b, draws, level: middle(
        [np.mean(a[rows]) - np.mean(b[rows]) for rows in draws], level
    ),
}


def defined(name, seed=0):
    """A set's exercises, with their solutions and mistakes as functions."""
    checks = runpy.run_path(str(COURSE / "checks" / f"{name}.py"))
    return checks["exercises"](solved(name), np.random.default_rng(seed).spawn(2)[0])


@pytest.mark.parametrize("name", SETS)
def test_a_source_passes_its_own_tests_and_every_cell_runs(name):
    printed = solved(name)["printed"]
    assert printed.count("✓ Correct.") == len(defined(name))
    assert "waits" not in printed


@pytest.mark.parametrize("name", SETS)
def test_solutions_agree_with_other_libraries(name):
    for exercise in defined(name):
        for case in stored.every_case(exercise):
            close(exercise.expected(case), ORACLES[exercise.name](*case), err_msg=exercise.name)


@pytest.mark.parametrize("name", SETS)
def test_each_named_mistake_is_recognised_from_its_stored_results(name):
    every = defined(name)
    with inside(name):
        stored.load("checks.json")
        for exercise in every:
            for mistake in exercise.mistakes:
                for model in mistake.models:
                    wrong = functools.partial(model, exercise.reference)
                    verdict = exercises.check(exercise.name, lambda *args: wrong(*args))  # noqa: B023
                    assert verdict.names == (mistake.name,), (exercise.name, verdict)


def copy_of_course(folder):
    for part in ("source", "checks"):
        shutil.copytree(COURSE / part, folder / part)
    return folder


@pytest.mark.parametrize("name", SETS)
def test_the_stored_checks_are_up_to_date(name, tmp_path):
    store.store(copy_of_course(tmp_path), name, seed=0)
    number = r"-?\d+\.\d+(?:e[-+]\d+)?"
    for path in (tmp_path / "source" / name).glob("*.*"):
        new, old = (
            p.read_text(encoding="utf-8") for p in (path, COURSE / "source" / name / path.name)
        )
        assert re.split(number, new) == re.split(number, old), f"run store.py {name} --seed 0"
        close(*(np.array(re.findall(number, text), float) for text in (new, old)))


def test_a_varied_set_follows_its_new_solution(tmp_path):
    path = copy_of_course(tmp_path) / "source/ps1/ps1.ipynb"
    text = path.read_text(encoding="utf-8")
    path.write_text(text.replace("v + linear.grad", "v + (1 - beta) * linear.grad"), "utf-8")
    with pytest.raises(AssertionError, match="multiplied by 1 − β"):
        solve("ps1", tmp_path / "source")
    store.store(tmp_path, "ps1", seed=1)
    assert "✓" in solve("ps1", tmp_path / "source")["printed"]
    with inside("ps1", tmp_path / "source"):
        stored.load("checks.json")
        assert not exercises.check("momentum_path", solved("ps1")["momentum_path"])


@pytest.mark.parametrize("name", SETS)
def test_the_marks_in_headings_rubrics_and_the_manual_are_those_that_are_given(name):
    total, heading = {"code": 0, "markdown": 0}, ""
    for cell in read(name).cells:
        if cell.cell_type == "markdown" and "### " in cell.source:
            heading = cell.source[cell.source.index("### ") :]
        if points := cell.metadata.get("nbgrader", {}).get("points"):
            total[cell.cell_type] += points
            assert heading.splitlines()[0].endswith(f"({points} marks)")
            if cell.cell_type == "markdown":
                assert sum(map(int, re.findall(r"(?m)^- \*\*(\d)\*\*", heading))) == points
                assert sum(map(int, re.findall(r"\*\((\d) marks?\)\*", heading))) in (0, points)
    assert sum(total.values()) == 50 and total["markdown"] <= 12
    manual = (COURSE.parent / "docs/problem-sets.md").read_text(encoding="utf-8")
    assert re.search(rf"\| `{name}` .* \| {total['code']} \| {total['markdown']} \|", manual)


@pytest.mark.parametrize("name", SETS)
def test_the_package_holds_no_solution(name):
    code = "".join(p.read_text("utf-8") for p in (COURSE.parent / "cs229nb").rglob("*.py"))
    assert [key for key in answers(name) if f"def {key}(" in code] == []


def test_the_rubrics_of_ps1():
    names = solved("ps1")
    gaps = names["gaps_with"](0.99)
    assert (gaps[1000:1100].max() / gaps[:100].max()) ** 0.001 == pytest.approx(0.99, abs=1e-3)


def test_the_six_runs_are_in_the_order_of_their_answer():
    causes = "".join(runpy.run_path(str(COURSE / "checks/ps1.py"))["runs"]())
    assert causes == solved("ps1")["causes"]
    assert f'"{causes}"' in by_id(read("ps1"))["test_causes"].source
    run = dict(zip(causes, solved("ps1")["runs"], strict=True))
    assert (np.diff(run["a"]) < 0).all() and run["a"][-1] > run["a"][0] / 4
    assert run["b"][1] < run["b"][0] < run["b"][-1]
    assert (np.diff(run["e"]) > 0).all()
    assert 0.999 * run["f"][60] < run["f"][-1] and run["f"][-1] > run["f"][0] / 2
    turns = {cause: np.count_nonzero(np.diff(np.diff(run[cause]) > 0)) for cause in "cd"}
    assert 10 < turns["c"] < 20 < turns["d"]


def test_the_rubrics_of_ps2():
    names = solved("ps2")
    fit = poisson(names["X_loans"], names["inquiries"]).fit()
    close(names["theta"], fit.params)
    assert names["line"].min() < 0 and names["expected"].max() > names["inquiries"].max()


def test_the_best_bandwidth_of_ps2_is_the_one_drawn_and_beats_the_others_by_more_than_luck():
    names = solved("ps2")
    taus, training = names["taus"], names["training"]
    losses = functools.partial(names["held_out_losses"], *training, taus=taus, penalty=0.1)
    each = np.array([losses(*row[:, None]) for row in np.transpose(names["held_out"])])
    worse = each[:, taus != 10] - each[:, taus == 10]
    assert (worse.mean(axis=0) > 3 * stats.sem(worse)).all()
    assert list(names["curves"]) == [f"τ = {tau:.0f}" for tau in (taus[0], 10, taus[-1])]
    assert losses(*training).argmin() == 0
    assert f"Here are {len(training[0])} readings" in str(read("ps2"))


def test_the_rubrics_of_ps3():
    printed = solved("ps3")["printed"]
    guess, *leaky, _, first, second, third = map(float, re.findall(r"error (\d\.\d+)", printed))
    assert max(leaky) < guess < min(first, second, third)
    assert "chosen by the rule: interest rate" in printed
    assert solved("ps3")["bad"].sum() == pytest.approx(150, abs=10)
    everyone, no_expert, six = map(float, re.findall(r"costs between (\S+)", printed))
    assert min(everyone, no_expert) > 0.03 and abs(six) < 0.005


def test_other_draws_put_the_last_range_of_ps3_on_either_side_of_zero():
    names = solved("ps3")
    extra, shape = names["theirs"] - names["ours"], names["draws"].shape
    draws = (np.random.default_rng(seed).integers(len(extra), size=shape) for seed in range(10))
    lows = [middle(extra[rows].mean(axis=1), 0.95)[0] for rows in draws]
    assert -0.005 < min(lows) < 0 < lows[0] <= max(lows) < 0.005


PLOTS = {"ps1": "read_flights", "ps2": "read_explosions", "ps3": "read_credit"}


def marks(name, answer):
    """What the test of a set's plot gives for four numbers: the value of its last line."""
    *lines, last = by_id(read(name))[f"test_{PLOTS[name]}"].source.splitlines()[:-1]
    names = solved(name) | {PLOTS[name]: lambda: answer}
    exec("\n".join(lines), names)
    return eval(last, names)


@pytest.mark.parametrize("name", SETS)
def test_each_reading_has_its_own_marks_and_the_visible_test_tells_nothing(name, capsys):
    right = solved(name)["answer"]
    capsys.readouterr()
    given = [marks(name, [*right[:known], *[0] * (4 - known)]) for known in range(5)]
    assert list(map(repr, given)) == ["0", "2", "4", "6", "8"]  # nbgrader reads them as text
    assert len(set(capsys.readouterr().out.splitlines())) == 1
    with pytest.raises(AssertionError):
        marks(name, None)


@pytest.mark.parametrize("name", SETS)
def test_unanswered_a_set_fails_only_in_its_tests(name):
    # `causes` is no function, so its blank raises at once.
    cells = [c for c in read(name).cells if c.cell_type == "code" and "causes = " not in c.source]
    code = [c.source for c in cells if not c.metadata.get("nbgrader", {}).get("grade")]
    blank = (re.sub("(?s)### BEGIN.*END SOLUTION", "raise NotImplementedError", c) for c in code)
    with inside(name):
        assert "waits" in labs.run(blank)["printed"]


def test_the_readings_of_the_flights():
    flights = pd.read_csv(COURSE / "source/ps1/flights.csv").dropna()
    flights["minutes"] = clock_minutes(flights.left, flights.arrived)
    airports = flights.groupby("airport")[["miles", "minutes"]].mean()

    def line(rows):
        return np.polynomial.Polynomial.fit(rows.miles, rows.minutes, 1).convert()

    # The airports of the Central time zone, and Honolulu, whose clocks are 6 hours behind.
    central = airports.loc[["MDW", "ORD", "MKE", "BNA", "STL", "MSP", "MSY", "DFW", "IAH", "AUS"]]
    eastern = airports.loc[["BOS", "DCA", "DTW", "CLT", "ATL", "MCO", "MIA", "SJU"]]
    assert airports.miles.idxmax() == "HNL"
    apparent, start = 100 * line(flights).coef[1], central.miles.min()
    weighted = solved("ps1")["weighted_fit"](
        sm.add_constant(airports.miles.to_numpy()),
        airports.minutes.to_numpy(),
        flights.groupby("airport").size().to_numpy(),
    )
    close([solved("ps1")["answer"][0], 100 * weighted[1]], apparent)
    for band in (eastern, central):
        for longest in (airports.minutes["HNL"] + 6 * 60, line(eastern)(airports.miles["HNL"])):
            assert marks("ps1", [apparent, start, 100 * line(band).coef[1], longest]) == 8
    unweighted = 100 * line(airports).coef[1]
    assert marks("ps1", [unweighted, 0, apparent, airports.minutes["HNL"]]) == 0


def test_the_readings_of_the_explosions():
    dates = pd.read_csv(COURSE / "source/ps2/explosions.csv").date
    assert dates.duplicated().sum() == 1 and (dates.min() // 1, dates.max() // 1) == (1851, 1962)
    counts = ORACLES["yearly_counts"](dates, 1852, 1961)

    def fit(counts):
        return poisson(sm.add_constant(counts.index.to_numpy()), counts).fit()

    def two_rates(year):
        means = counts.groupby(counts.index < year).transform("mean")
        return stats.poisson.logpmf(counts, means).sum()

    factor, drop = np.exp(10 * fit(counts).params.iloc[1]), max(counts.index, key=two_rates)
    close(solved("ps2")["answer"][0], factor)
    behind = (fit(counts).fittedvalues - counts).cumsum().loc[1900:]
    assert behind.idxmax() == solved("ps2")["answer"][3]
    for year in behind.index[behind > behind.max() - 2.5]:  # as near as the eye can tell
        assert marks("ps2", [factor, drop, counts.loc[drop:].mean(), year]) == 8
    assert marks("ps2", [0, 0, 0, behind.idxmin()]) == 0
    busy = counts[counts > 0]
    without_zeros = np.exp(10 * fit(busy).params.iloc[1]), 0, busy.loc[drop:].mean(), 0
    assert marks("ps2", without_zeros) == 0


@pytest.mark.parametrize("seed", range(20))
def test_the_readings_of_the_credit_records_hold_for_any_ten_fair_bands(seed):
    loans = pd.read_csv(COURSE / "source/ps3/credit.csv")
    bad, income = loans.status == "bad", loans.income
    cuts = np.arange(1, 10) / 10 + np.random.default_rng(seed).uniform(-0.025, 0.025, 9)
    shares = bad.groupby(pd.qcut(income, [0, *cuts, 1]), observed=True).mean()
    answer = [
        shares.index[shares < 1 / 3][0].left,
        1 / shares.min() - 1,
        shares.loc[income.median()],
        bad[income.isna()].mean(),
    ]
    assert marks("ps3", answer) == 8
    at_one_half = shares.index[shares < 1 / 2][0].left
    assert marks("ps3", [at_one_half, 1 / shares.max() - 1, answer[3], bad.mean()]) == 0
