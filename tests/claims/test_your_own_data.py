"""your_own_data on tables of every kind, with its one cell changed, and what its prose says."""

import contextlib
import io
import re
from types import SimpleNamespace
from unittest import mock

import nbformat
import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.metrics import precision_score, recall_score
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from cs229nb import bundled, datasets, figures, validation
from cs229nb._errors import PlainError
from cs229nb.live import Explorer
from cs229nb.live.scene import Scene
from tools import scenes

CELLS = nbformat.read(bundled.folder("notebooks") / "your_own_data.ipynb", 4).cells
CODE = [cell.source for cell in CELLS if cell.cell_type == "code"]
PROSE = "\n".join(cell.source for cell in CELLS if cell.cell_type == "markdown")


def run(frame=None, code=CODE):
    """The notebook's variables, with all that it printed and the captions of its live figures."""
    names, printed = {"frame": frame}, io.StringIO()

    def explore(explorer):
        scene = Scene(explorer, explorer.settings({}))
        for position in [scene.start, *scenes.corners(scene)]:
            still = scene.still(position)
            assert still.error is None
            print(still.caption)

    with mock.patch.object(Explorer, "explore", explore), contextlib.redirect_stdout(printed):
        for source in code:
            if frame is not None and "datasets.read(" in source:
                source = 'data = datasets.read(frame, x=..., y="y")'
            exec(source, names)
        print(figures.each_column(names["data"]).at().caption)
    assert not re.search(r"\b(nan|inf|None)\b|np\.|\de[-+]\d", printed.getvalue())
    return SimpleNamespace(**names, printed=printed.getvalue())


def table(m, columns, y):
    """Normal columns x0, x1, ..., and a y made from them and some noise."""
    *x, noise = np.random.default_rng(0).normal(size=(columns + 1, m))
    return pd.DataFrame({f"x{j}": column for j, column in enumerate(x)} | {"y": y(x, noise)})


@pytest.fixture(scope="module")
def shipped():
    return run()


def test_as_shipped_both_kinds_are_shown(shipped):
    assert (shipped.numeric.title, shipped.labelled.title) == ("penguins.csv", "tumours")


def test_the_line_is_cross_validated_as_scikit_learn_does_it(shipped):
    folds = validation.folds(shipped.m, 5)
    expected = cross_val_predict(LinearRegression(), shipped.x, shipped.y, cv=folds)
    assert shipped.predictions["the line"] == pytest.approx(expected)


def test_the_classifier_and_its_scores_are_those_of_scikit_learn(shipped):
    model = make_pipeline(StandardScaler(), LogisticRegression(C=1, tol=1e-10))
    inputs, labels, truth = shipped.inputs, shipped.labels, shipped.truth
    scores = cross_val_predict(model, inputs, labels, cv=shipped.hands, method="predict_proba")
    assert shipped.scores == pytest.approx(scores[:, 1], abs=1e-5)
    flagged = model.fit(inputs, labels).predict_proba(shipped.new_inputs)[:, 1] >= shipped.threshold
    assert shipped.result.precision == pytest.approx(precision_score(truth, flagged))
    assert shipped.result.recall == pytest.approx(recall_score(truth, flagged))


def test_the_test_rows_take_no_part_in_any_choice():
    frame = table(60, 1, lambda x, noise: np.sin(2 * x[0]) + 0.2 * noise)
    before = run(frame)
    frame.loc[frame.x0.isin(before.test.x), ["x0", "y"]] *= -3
    after = run(frame)
    assert after.errors == before.errors
    assert after.score > before.score


def test_on_co2_lwr_fills_gaps_best_and_the_parabola_forecasts_best(shipped):
    rows = re.findall(r"(?m)^(degree \d|LWR, τ = 0.01) +([\d.]+) +([\d.]+)$", shipped.printed)[:3]
    shuffled, ahead = np.array([scores for _, *scores in rows], dtype=float).T
    assert [name for name, *_ in rows] == ["degree 2", "degree 8", "LWR, τ = 0.01"]
    assert shuffled[2] < shuffled[:2].min() / 2
    assert ahead[0] < ahead[1:].min() / 2


def test_the_ranges_in_the_worked_answer(shipped):
    for hits, misses in [(7, 3), (8, 2), (70, 30)]:
        assert shipped.likely_range(hits, misses) in PROSE


@pytest.mark.parametrize("call", re.findall(r"\| `(figures\.\w+\(\w+\))` \|", PROSE))
def test_each_figure_in_the_closing_table_takes_the_data(shipped, call):
    assert eval(call, vars(shipped)).at().caption.endswith(".")


@pytest.mark.parametrize(
    ("m", "columns", "y", "winner"),
    [
        (10, 1, lambda x, noise: 3 * x[0] + 1, "the line"),
        (20, 1, lambda x, noise: 1e9 + 5e6 * x[0] + 1e6 * noise, "the line"),
        (20, 30, lambda x, noise: noise, "the mean"),
        (200, 2, lambda x, noise: 1e-9 * (x[1] ** 2 + 0.3 * noise), "degree 2"),
        (300, 2, lambda x, noise: x[0] * x[1] + 0.2 * noise, "LWR"),
    ],
    ids=["exact", "huge", "wide noise", "tiny parabola", "interaction"],
)
def test_the_contest_finds_the_shape_that_made_the_data(m, columns, y, winner):
    assert run(table(m, columns, y)).chosen.startswith(winner)


def test_a_large_table_with_dates_says_that_it_is_sampled():
    frame = table(100_000, 1, lambda x, noise: np.arange(len(noise)) / 1e4 + noise)
    notebook = run(frame.assign(x0=pd.date_range("2001-01-01", periods=len(frame), freq="h")))
    assert "a random sample of the 100,000 rows" in notebook.printed
    assert notebook.low < 1 < notebook.high


def test_the_recipe_for_time_order_tests_on_the_latest_rows():
    (recipe,) = re.findall(r"(?m)^np\.split.*", PROSE)
    code = [re.sub(r"validation\.split\(labelled[^)]*\)", recipe, source) for source in CODE]
    notebook = run(table(100, 2, lambda x, noise: x[1] + noise > 0), code)
    assert notebook.inputs[:, 0].max() < notebook.new_inputs[:, 0].min()


def test_separable_classes_are_all_caught():
    frame = table(20, 2, lambda x, noise: np.where(noise > 0, "yes", "no"))
    notebook = run(frame.assign(x1=frame.x1 + 20 * (frame.y == "yes")))
    assert "PART 2" in notebook.printed
    assert (notebook.result.precision, notebook.result.recall) == (1, 1)


def test_a_rare_class_gets_a_threshold_that_flags_something():
    notebook = run(table(100_000, 2, lambda x, noise: x[0] + noise > 4))
    assert notebook.labelled.y.mean() < 0.003
    assert notebook.threshold < 0.5 and notebook.result.tp > 0


def test_three_positives_and_a_constant_column_are_enough_to_run():
    notebook = run(table(200, 1, lambda x, noise: np.arange(200) < 3).assign(site=4))
    assert 'same value of "site"' in notebook.printed
    assert notebook.truth.sum() == 1


def test_a_column_that_is_almost_constant_spoils_nothing():
    frame = table(5000, 1, lambda x, noise: x[0] + noise)
    frame.insert(0, "flag", np.arange(5000) == 7)
    assert run(frame).chosen == "the line"


def test_two_rows_stop_it_with_a_sentence():
    with pytest.raises(PlainError, match="has 2 rows"):
        run(table(2, 1, lambda x, noise: noise))


def test_the_first_look_keeps_the_strongest_of_many_columns():
    data = datasets.read(table(3000, 9, lambda x, noise: x[8] + noise), x=..., y="y")
    caption = figures.each_column(data).at().caption
    assert f"“x8” is {np.corrcoef(data.x[:, 8], data.y)[0, 1]:.2f}" in caption
    assert "6 strongest of 9" in caption and "sample of 2,000" in caption
