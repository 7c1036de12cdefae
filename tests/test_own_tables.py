"""your_own_data on tables of every kind."""

from unittest import mock

import numpy as np
import pandas as pd
import pytest
from own_data import read, remarks, run, table

from benchmarks import scores
from cs229nb import datasets, figures
from cs229nb._types import PlainError
from cs229nb.figures import style
from cs229nb.workflow import candidates, waiting


def test_predict_says_what_it_does_with_a_new_gap_and_a_third_word(capsys):
    frame = table(90, 1, lambda x, noise: x[0] + noise + 5 * (np.arange(90) % 3 == 0))
    notebook = run(frame.assign(side=["left", "right", "right"] * 30))
    answers = notebook.predict({"x0": [0, 0], "side": ["up", "right"]})
    assert answers[0] == answers[1]
    assert capsys.readouterr().out == 'Never seen, so taken as "right": "side = up".\n'
    answers = notebook.predict({"x0": [None, frame.x0.median()], "side": ["left", "left"]})
    assert answers[0] == pytest.approx(answers[1])
    assert 'No value for "x0",' in capsys.readouterr().out


@pytest.mark.parametrize("split_again", [False, True])
@pytest.mark.parametrize(
    "change",
    [
        lambda frame, data: datasets.read(frame, x=..., y="x0"),
        lambda frame, data: read(frame.assign(x0=-frame.x0)),
        lambda frame, data: data.columns("x1"),
    ],
    ids=["another y", "other values", "fewer columns"],
)
def test_no_score_or_prediction_comes_from_a_table_that_was_replaced(change, split_again):
    frame = table(60, 2, lambda x, noise: x[0] + noise)
    names = run(frame).predict.__globals__
    names["data"] = change(frame, names["data"])
    code = [cell.source for cell in scores.cells()]
    if split_again:
        exec(next(source for source in code if "sources.split" in source), names)
    for words in [
        "best = ",
        "def decide",
        "share_range",
        "mistakes",
        "matters",
        "final =",
        "usual_",
    ]:
        with pytest.raises(PlainError, match="Run All"):
            exec(next(source for source in code if words in source), names)


def test_many_rows_from_each_source_are_remarked_on(capsys):
    frame = table(200, 1, lambda x, noise: noise)
    for shops, remarked in [(40, True), (5, False)]:
        named = frame.assign(shop=[f"shop {'abcdefgh'[j % 8]}{j}" for j in np.arange(200) % shops])
        assert ('many words in "shop"' in remarks(named, capsys)) == remarked


def test_a_year_is_a_time_and_years_are_not(capsys):
    frame = table(100, 1, lambda x, noise: noise)
    assert "time order:" in remarks(frame.rename(columns={"x0": "Year"}), capsys)
    assert "time order:" not in remarks(frame.rename(columns={"x0": "Years"}), capsys)


def test_the_first_look_draws_the_commonest_classes():
    frame = table(100, 1, lambda x, noise: np.repeat(list("abcde"), [5, 30, 5, 20, 40]))
    with mock.patch.object(style, "key") as key:
        look = figures.each_column(read(frame))
    assert list(key.call_args.args[1]) == list("bde")
    assert "3 commonest of the 5" in look.at().caption


@pytest.mark.parametrize(
    ("m", "columns", "y", "winner"),
    [
        (10, 1, lambda x, noise: 3 * x[0] + 1, "the line"),
        (20, 1, lambda x, noise: 1e9 + 5e6 * x[0] + 1e6 * noise, "the line"),
        (200, 2, lambda x, noise: 1e-9 * (x[1] ** 2 + 0.3 * noise), "degree 2"),
        (300, 4, lambda x, noise: x[0] * x[1] + 0.2 * noise, "degree 2"),
        (400, 1, lambda x, noise: np.sin(9 * x[0]) + 0.1 * noise, "LWR"),
        (200, 2, lambda x, noise: np.where(noise > 0, "yes", "no"), "the class shares"),
        (200, 3, lambda x, noise: np.where(x[0] + noise > 0, "yes", "no"), "straight"),
        (300, 20, lambda x, noise: np.where(np.hypot(*x[-2:]) > 1.2, "ring", "core"), "degree"),
    ],
    ids=["exact", "huge", "tiny", "product", "wave", "coin", "slope", "ring"],
)
def test_the_contest_finds_the_shape_that_made_the_data(m, columns, y, winner):
    assert run(table(m, columns, y), drawn=m <= 60).chosen.startswith(winner)


def test_on_wide_tables_of_noise_the_mean_usually_wins():
    chosen = [run(table(20, 30, lambda x, noise: noise, seed)).chosen for seed in range(30)]
    assert chosen.count("the mean") > len(chosen) / 2


@pytest.mark.parametrize("first", [0, 40, 80])
def test_one_wild_fold_does_not_make_the_mean_win(first):
    frame = table(500, 1, lambda x, noise: 900 + 200 * x[0] + 60 * noise).assign(pool=0)
    frame.loc[first : first + 2, "pool"] = [4, 5, 90]
    frame = frame.join(pd.get_dummies(frame.pool, prefix="pool", dtype=int))
    assert run(frame).chosen.startswith(("the line", "ridge"))
    frame.loc[first : first + 2, "y"] += 600  # A steep slope, which 90 would carry far away.
    assert run(frame).chosen != "the mean"


@pytest.mark.parametrize("classes", [2, 12])
def test_three_rows_of_a_class_and_a_constant_column_are_enough_to_run(classes):
    names = [f"class {c}" for c in range(1, classes)] * 3
    frame = table(60, 1, lambda x, noise: names + ["usual"] * (60 - len(names))).assign(site=4)
    notebook = run(frame, drawn=True)
    assert 'same value of "site"' in notebook.printed
    assert len(set(notebook.test.y)) == classes


def test_a_lone_column_of_words_and_a_column_that_is_nearly_all_gaps():
    frame = table(90, 1, lambda x, noise: 10 * (np.arange(90) % 3) + noise)
    frame["x0"] = ["north", "south", "east"] * 30
    assert run(frame, drawn=True).predict({"x0": "east"}) == pytest.approx([20], abs=1)
    sparse = run(frame.assign(x1=[1.5, 2.5] + [None] * 88), drawn=True)
    assert sparse.predict({"x0": "east", "x1": None}) == pytest.approx([20], abs=1)


def test_two_rows_stop_it_with_a_sentence():
    with pytest.raises(PlainError, match="has 2 rows"):
        run(table(2, 1, lambda x, noise: noise))


def test_time_order_is_seen_without_a_date_but_not_in_a_sorted_table(capsys):
    assert "time order:" in remarks(table(200, 1, lambda x, noise: noise.cumsum()), capsys)
    assert "time order:" not in remarks(table(200, 1, lambda x, noise: np.sort(noise)), capsys)


def test_a_large_table_is_sampled_for_the_contest_and_gets_a_bar_that_is_cleared(capsys):
    data = datasets.Dataset(*np.random.default_rng(0).normal(size=(2, 100_000)))
    assert len(candidates.affordable(data, fits=75)) < len(candidates.affordable(data)) == 100_000
    with mock.patch("IPython.display.clear_output") as clear:
        assert list(waiting.bar("ab", "Folds", data.sample(500))) == ["a", "b"]
        assert not clear.called and not capsys.readouterr().out
        assert list(waiting.bar("ab", "Folds", data)) == ["a", "b"]
        assert clear.called and "Folds" in capsys.readouterr().out
        with waiting.fitting(data):
            assert "100,000 rows" in capsys.readouterr().out
        assert clear.call_count == 2


def test_the_first_look_keeps_the_strongest_of_many_columns():
    data = read(table(3000, 9, lambda x, noise: x[8] + noise))
    caption = figures.each_column(data).at().caption
    assert f"“x8” is {np.corrcoef(data.x[:, 8], data.y)[0, 1]:.2f}" in caption
    assert "6 strongest of 9" in caption and "sample of 2,000" in caption
