"""The lab of evaluation/4, worked with the model answers, and what its prose says."""

import re

import nbformat
import numpy as np
import pytest
from exercises.wrong.evaluation_lab import FOLDINGS, predicting
from labs import run, solved_code
from numpy.testing import assert_allclose
from sklearn.linear_model import Ridge
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import GroupKFold, KFold, PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, scale

from cs229nb import bundled, datasets, exercises, linear, validation
from cs229nb.exercises.catalogue.contents import QUESTIONS
from cs229nb.exercises.catalogue.evaluation_lab import EXERCISES

LAB = bundled.folder("notebooks") / "evaluation/4_lab.ipynb"
CELLS = nbformat.read(LAB, as_version=4).cells
CODE = [cell.source for cell in CELLS if cell.cell_type == "code"]
NAMES = [exercise.name for exercise in EXERCISES]


@pytest.fixture(scope="module")
def lab():
    return run(solved_code(LAB))


@pytest.fixture
def x(lab):
    return lab["x"]


@pytest.fixture
def y(lab):
    return lab["y"]


def pipeline(penalty):
    return make_pipeline(StandardScaler(), Ridge(penalty, solver="svd"))


def error(y, predicted):
    return np.mean((predicted - y) ** 2)


def test_every_check_passes_and_no_cell_waits(lab):
    assert all(exercises.check(name, lab[name]) for name in NAMES)
    assert lab["mended"]
    assert "waits" not in lab["printed"]


def test_only_the_last_step_reads_the_test_rows():
    reading = [source for source in CODE if re.search(r"\btest\.[xy]", source)]
    assert len(reading) == 1
    assert reading[0].startswith("decided = False")


def test_the_table(lab, x, y):
    meat, test = datasets.load("meat"), lab["test"]
    assert meat.x.shape == (215, 100)
    assert (len(y), len(test), len(np.unique(np.vstack([x, test.x]), axis=0))) == (
        145,
        48,
        215 - 22,
    )
    bump = x[:, 40] - (x[:, 34] + x[:, 46]) / 2
    assert np.corrcoef(bump, y)[0, 1] > 0.8 > 0.6 > np.corrcoef(x.mean(axis=1), y)[0, 1]


def test_the_validation_curve_is_scikit_learns(lab, x, y):
    folds = PredefinedSplit(np.arange(145) % 5)
    errors = [error(y, cross_val_predict(pipeline(p), x, y, cv=folds)) for p in lab["penalties"]]
    assert_allclose(lab["validation_errors"], errors, rtol=0.01)
    assert (np.diff(lab["training_errors"]) > 0).all()


@pytest.mark.parametrize("folds", FOLDINGS[:3] + FOLDINGS[-1:])
def test_the_story_holds_whichever_folds_the_learner_makes(lab, x, y, folds):
    def held_out(penalty, bend=lambda fit: fit):
        return predicting(folds)(bend(lab["model"](lab["ridge"], penalty)), x, y, 5)

    errors = {penalty: error(y, held_out(penalty)) for penalty in lab["penalties"]}
    assert np.log10(min(errors, key=errors.get)).round() in (-5, -4)
    assert errors[lab["penalties"][0]] > 10

    misses = held_out(1e-4) - y
    assert np.mean(misses**2) == pytest.approx(7, abs=1)
    worst = lab["worst_rows"](y, y + misses, 8)
    assert 1 / 3 < np.sum(misses[worst] ** 2) / np.sum(misses**2) < 1 / 2
    assert np.sum((y[worst] > 45) & (misses[worst] > 0)) >= 3
    assert misses[y < 7].mean() > 1 and misses[y > 45].mean() > 1
    assert misses[(y > 15) & (y < 35)].mean() < -1

    scores, cuts = held_out(1e-4, lab["bent"]), lab["cuts"]
    equal, unequal = (lab["cut_costs"](lab["fatty"], scores, cuts, 1, cost) for cost in (1, 5))
    assert equal[cuts == 10] <= equal.min() + 3
    assert equal.max() < 60
    assert cuts[unequal.argmin()] < 10

    test = lab["test"]
    flagged = lab["final"](x, y)(test.x) >= cuts[unequal.argmin()]
    _, fp, fn, _ = confusion_matrix(test.y > 10, flagged).ravel()
    assert fp + 5 * fn < np.sum(test.y <= 10) == 15
    assert fp + fn <= 5


def test_the_shipped_bug_is_named_and_flatters_until_one_line_is_mended(lab, x, y):
    [shipped] = [source for source in CODE if source.startswith("def learning_errors")]
    fit = lab["model"](linear.ridge, 1e-9)
    buggy, mended = (
        run([CODE[0], source])["learning_errors"]
        for source in (shipped, shipped.replace("(len(training))", "(training)"))
    )
    assert exercises.check("learning_errors", buggy).names == ("validation leak",)
    assert exercises.check("learning_errors", mended)
    assert validation.cross_validate(fit, x, y).mean() > 10
    assert buggy(fit, x, y, 116, 5)[1] < 5 < 10 < mended(fit, x, y, 116, 5)[1]


def test_the_learning_curves_and_the_bend(lab, x, y):
    loose, chosen, stiff = (
        np.array(validation.learning_curve(lab["model"](linear.ridge, p), x, y, lab["sizes"]))
        for p in (1e-9, 1e-4, 10)
    )
    assert loose[0].max() < 0.5 and loose[1].min() > 10
    assert_allclose(stiff[:, -1], 25, atol=2)
    assert (np.diff(stiff[:, 1:]) < 0).all()
    assert chosen[:, -1].round(1).tolist() == [4.5, 6.7]
    assert np.ptp(chosen[:, -3:], axis=1).max() < 0.5
    yours = lab["learning_errors"](lab["model"](lab["ridge"], 1e-4), x, y, 116, 5)
    assert_allclose(yours, chosen[:, -1], rtol=1e-5)
    bent = validation.cross_validate(lab["bent"](lab["straight"]), x, y).mean()
    assert bent < min(2 / 3 * chosen[1, -1], chosen[0, -1])


def test_new_features_look_worse_until_they_get_a_new_penalty(lab, x, y):
    def validated(rows, penalty):
        fit = lab["bent"](lab["model"](lab["ridge"], penalty))
        return error(y, lab["held_out_predictions"](fit, rows, y, 5))

    shapes = lab["standardise"](x.T).T
    assert_allclose(shapes, scale(x, axis=1), atol=1e-9)
    for rows in (shapes, np.diff(x, axis=1)):
        assert validated(rows, 1) < validated(x, 1e-4) < validated(rows, 1e-4)
    assert validated(shapes, 1) < 3


def test_the_final_test_is_scikit_learns(lab, x, y):
    h, test = pipeline(1e-4).fit(x, y).predict, lab["test"]
    predicted = np.polyval(np.polyfit(h(x), y, 2), h(test.x))
    assert_allclose(lab["predicted"], predicted, atol=1e-4)
    assert error(test.y, predicted) == pytest.approx(4, abs=0.5)
    _, fp, fn, _ = confusion_matrix(test.y > 10, predicted >= lab["cut"]).ravel()
    assert f"cost {fp + 5 * fn}, against 15" in lab["printed"]


def test_a_huge_penalty(x, y):
    fat, question = 18 + 12 * scale(y), QUESTIONS["error_under_a_huge_penalty"]
    squared = error(fat, pipeline(1e12).fit(x, fat).predict(x))
    assert squared == pytest.approx(question.right)
    assert_allclose(list(question.wrong), [error(fat, 0), fat.mean() ** 2, squared**0.5, 0])


def test_three_scans_flatter_a_small_penalty_most(x, y):
    sample = np.repeat(np.arange(len(y)), 3)
    scans, fat = x[sample] + np.random.default_rng(0).normal(0, 1e-6, (435, 100)), y[sample]

    def flattery(penalty):
        shuffled, grouped = (
            error(fat, cross_val_predict(pipeline(penalty), scans, fat, cv=list(folds)))
            for folds in (
                KFold(5, shuffle=True, random_state=0).split(scans),
                GroupKFold(5).split(scans, groups=sample),
            )
        )
        return grouped / shuffled

    assert flattery(1e-9) > 3 * flattery(10) > 3
    assert QUESTIONS["three_scans_of_each_sample"].right == "c"


def test_a_better_scanner_needs_less_margin(lab):
    rng, cuts = np.random.default_rng(0), np.arange(5, 13, 0.1)
    fat, noise = rng.uniform(0, 40, 20_000), rng.normal(size=20_000)
    old, new = (
        cuts[np.argmin(lab["cut_costs"](1 * (fat > 10), fat + size * noise, cuts, 1, 5))]
        for size in (2, 0.2)
    )
    assert old < 8.5 and 9.5 < new < 10
    assert QUESTIONS["cut_for_a_better_scanner"].right == "a"


def test_a_days_cost():
    batch, question = np.arange(100), QUESTIONS["cost_of_a_days_batches"]
    _, fp, fn, tp = confusion_matrix(batch < 60, (batch >= 2) & (batch < 66)).ravel()
    assert (tp, tp + fp, question.right) == (58, 64, fp + 5 * fn)
    assert list(question.wrong) == [5 * fp + fn, fp + fn, 5 * fn, fp - fn]


def test_mending_the_worst_rows():
    misses = np.r_[np.full(5, 10), np.full(95, np.sqrt(300 / 95))]
    left, question = np.where(misses == 10, 0, misses), QUESTIONS["mending_the_worst_rows"]
    before, after = np.mean(misses**2), np.mean(left**2)
    assert_allclose([before, after], [8, question.right])
    unsquared = before - np.mean(misses - left)
    assert_allclose(list(question.wrong), [unsquared, 0.95 * before, before - after, left @ left])
