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
from cs229nb.exercises.questions.your_own_data import QUESTIONS
from sklearn.compose import make_column_transformer
from sklearn.impute import MissingIndicator, SimpleImputer
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics import log_loss, root_mean_squared_error
from sklearn.model_selection import cross_val_predict
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from cs229nb import bundled, datasets, figures, validation
from cs229nb._types import PlainError
from cs229nb.figures import style
from cs229nb.live import Explorer
from cs229nb.live.scene import Scene
from cs229nb.workflow import candidates, cautions, judging, preparation, waiting
from tools import scenes

CELLS = nbformat.read(bundled.folder("notebooks") / "your_own_data.ipynb", 4).cells
PROSE = "\n".join(cell.source for cell in CELLS if cell.cell_type == "markdown")
SURVEY = bundled.folder("data") / "examples/penguin_survey.csv"
RIGHT = {question.name: question for question in QUESTIONS}


def run(frame=None, y="y", drawn=False):
    """The notebook's variables, and all that it printed. `drawn` adds each figure's captions."""
    names, printed = {"frame": frame}, io.StringIO()

    def explore(explorer, *_, **__):
        if isinstance(explorer, Explorer):
            scene = Scene(explorer, explorer.settings({}))
            for position in [scene.start, *scenes.corners(scene)]:
                still = scene.still(position)
                assert still.error is None
                print(still.caption)

    with (
        mock.patch.object(Explorer, "explore", explore),
        mock.patch("IPython.display.display", explore),
        contextlib.redirect_stdout(printed),
    ):
        for cell in CELLS:
            source = cell.source
            if frame is not None and "parameters" in cell.metadata.get("tags", []):
                source = f"data = datasets.read(frame, x=..., y={y!r})"
            if source.splitlines()[-1].startswith("figures."):
                source = source.removesuffix(".explore()") + ".explore()" if drawn else ""
            if cell.cell_type == "code":
                exec(source, names)
    own_words = printed.getvalue().replace(str(names["case"]), "")
    assert not re.search(r"\b(nan|inf|None)\b|np\.|\de[-+]\d", own_words)
    return SimpleNamespace(**names, printed=" ".join(printed.getvalue().split()))


def table(m, columns, y, seed=0):
    """Normal columns x0, x1, ..., and a y made from them and some noise."""
    *x, noise = np.random.default_rng(seed).normal(size=(columns + 1, m))
    return pd.DataFrame({f"x{j}": column for j, column in enumerate(x)} | {"y": y(x, noise)})


def read(frame):
    return datasets.read(frame, x=..., y="y")


def remarks(frame, capsys):
    cautions.review(read(frame))
    return " ".join(capsys.readouterr().out.split())


@pytest.fixture(scope="module")
def shipped():
    return run(drawn=True)


@pytest.fixture(scope="module")
def by_sex():
    return run(SURVEY, "sex", drawn=True)


@pytest.fixture(scope="module")
def by_species():
    return run(SURVEY, "species", drawn=True)


def as_scikit_learn_does_it(notebook, estimator, method="predict"):
    inputs = notebook.pool.inputs
    frame = pd.DataFrame({column.name: column.values for column in inputs})
    words = [column.name for column in inputs if column.kind == "word"]
    numbers = [name for name in frame if name not in words]
    prepare = make_column_transformer(
        (OneHotEncoder(), words),
        (make_pipeline(SimpleImputer(strategy="median"), StandardScaler()), numbers),
        (MissingIndicator(error_on_new=False), numbers),
    )
    folds = validation.folds(len(frame), 5)
    model = make_pipeline(prepare, estimator)
    return cross_val_predict(model, frame, notebook.pool.y, cv=folds, method=method)


def test_each_fold_is_prepared_and_fitted_as_scikit_learn_does_it(shipped):
    expected = as_scikit_learn_does_it(shipped, Ridge(10))
    assert shipped.predictions["ridge, λ = 10"] == pytest.approx(expected)
    typical = root_mean_squared_error(shipped.pool.y, expected)
    assert judging.typical(shipped.pool.y, expected) == pytest.approx(typical)


@pytest.mark.parametrize("kind", ["by_sex", "by_species"])
def test_the_probabilities_and_their_loss_are_those_of_scikit_learn(kind, request):
    notebook = request.getfixturevalue(kind)
    estimator = OneVsRestClassifier(LogisticRegression(solver="newton-cholesky", tol=1e-10))
    expected = as_scikit_learn_does_it(notebook, estimator, "predict_proba")
    assert notebook.predictions["straight, λ = 1"] == pytest.approx(expected, abs=1e-5)
    loss = log_loss(notebook.pool.y, expected)
    assert notebook.errors["straight, λ = 1"] == pytest.approx(loss, rel=1e-4)


def test_predict_answers_in_the_tables_own_units_and_words(shipped, by_sex, by_species):
    birds = pd.read_csv(SURVEY)
    assert np.nanmedian(abs(shipped.predict(SURVEY) - birds["mass (g)"])) < 250
    assert np.mean(by_species.predict(birds.drop(columns="species")) == birds.species) > 0.97
    assert np.mean(by_sex.predict(birds) == birds.sex) > 0.85
    chances = by_species.predict(birds, probabilities=True)
    assert list(chances.idxmax(axis=1)) == list(by_species.predict(birds))
    assert list(chances.sum(axis=1)) == pytest.approx([1] * len(birds))


def test_predict_names_a_missing_column_an_unseen_word_and_a_far_number(shipped, capsys):
    with pytest.raises(PlainError, match="island"):
        shipped.predict({name: v for name, v in shipped.case.items() if name != "island"})
    strange = {"island": "Anvers", "flipper (mm)": 1970, "bill depth (mm)": None}
    assert np.isfinite(shipped.predict(shipped.case | strange)).all()
    assert re.search(r"(?s)island = Anvers.*range: .flipper", capsys.readouterr().out)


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
    code = [cell.source for cell in CELLS if cell.cell_type == "code"]
    if split_again:
        exec(next(source for source in code if "validation.split" in source), names)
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


def test_only_two_classes_get_a_threshold(shipped, by_sex, by_species):
    shown = ["a threshold of" in notebook.printed for notebook in (shipped, by_sex, by_species)]
    assert shown == [False, True, False]


def test_the_test_rows_take_no_part_in_any_choice():
    frame = table(60, 2, lambda x, noise: np.sin(2 * x[0]) + 0.2 * noise)
    frame.loc[::7, "x1"] = np.nan
    before = run(frame)
    frame.loc[before.parts[1]] *= -3
    after = run(frame)
    assert after.errors == before.errors
    assert np.array_equal(after.model(before.test.inputs), before.answers)
    assert after.squares.mean() > before.squares.mean()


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


def test_one_wild_y_is_named(capsys):
    frame = table(100, 1, lambda x, noise: x[0] + noise)
    frame.loc[5, "y"] = 999
    assert 'One row has "y" = 999' in remarks(frame, capsys)


@pytest.mark.parametrize("first", [0, 40, 80])
def test_one_wild_fold_does_not_make_the_mean_win(first):
    frame = table(500, 1, lambda x, noise: 900 + 200 * x[0] + 60 * noise).assign(pool=0)
    frame.loc[first : first + 2, "pool"] = [4, 5, 90]
    frame = frame.join(pd.get_dummies(frame.pool, prefix="pool", dtype=int))
    assert run(frame).chosen.startswith(("the line", "ridge"))
    frame.loc[first : first + 2, "y"] += 600  # A steep slope, which 90 would carry far away.
    assert run(frame).chosen != "the mean"


def test_a_rare_class_gets_a_threshold_that_flags_something():
    notebook = run(table(4000, 2, lambda x, noise: x[0] + noise > 2.8))
    assert notebook.data.y.mean() < 0.03
    assert notebook.threshold < 0.4 and notebook.answers @ notebook.test.y > 0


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


def test_a_wandering_series_is_remarked_on_and_forecasts_worse_than_it_fills_in():
    frame = table(300, 1, lambda x, noise: noise.cumsum())
    notebook = run(frame.assign(x0=pd.date_range("2001-01-01", periods=300)).sample(frac=1))
    assert "may be in time order" in notebook.printed and "given away" not in notebook.printed
    assert notebook.early.x.max() < notebook.late.x.min()
    assert notebook.ahead[notebook.chosen] > 2 * np.sqrt(notebook.errors[notebook.chosen])
    assert np.isfinite(notebook.predict({"x0": "2001-03-01"})).all()


def test_time_order_is_seen_without_a_date_but_not_in_a_sorted_table(capsys):
    assert "time order:" in remarks(table(200, 1, lambda x, noise: noise.cumsum()), capsys)
    assert "time order:" not in remarks(table(200, 1, lambda x, noise: np.sort(noise)), capsys)


@pytest.mark.parametrize(
    ("y", "leak"),
    [
        (lambda x, noise: x[0] + noise, lambda y: np.exp(y)),
        (lambda x, noise: noise > 0, lambda y: np.where(y, np.arange(len(y)) % 7, np.nan)),
        (
            lambda x, noise: np.array(["low", "middle", "high"])[np.digitize(noise, [-1, 1])],
            lambda y: y.map({"low": "red", "middle": "amber", "high": "green"}),
        ),
    ],
    ids=["a curve of y", "its gaps", "other words for y"],
)
def test_a_column_that_gives_y_away_is_named(y, leak, capsys):
    frame = table(300, 2, y)
    assert "given away" not in remarks(frame, capsys)
    assert 'given away by "after",' in remarks(frame.assign(after=leak(frame.y)), capsys)


def test_the_columns_that_made_y_matter_most():
    data = read(table(500, 4, lambda x, noise: 3 * x[2] + x[0] + 0.1 * noise))
    rises = judging.when_shuffled(
        candidates.train(candidates.suited_to(data)["the line"], data), data
    )
    assert rises + 0.1 == pytest.approx([np.sqrt(2), 0.1, np.sqrt(18), 0.1], rel=0.1)
    assert "“x2” does most harm" in figures.what_matters(rises, data).at().caption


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


def test_the_recipe_for_words_is_as_the_text_says():
    words = np.array([f"w{j}" for j in range(60) for _ in range(70 - j)], dtype=object)
    encode = preparation.for_words(words).encode
    assert "50 commonest" in PROSE
    assert list(encode(np.array(["w0", "w49", "w50", "new"])).sum(axis=1)) == [1, 1, 0, 0]


def test_the_ranges_in_the_worked_answer():
    for hits, misses in [(7, 3), (8, 2), (70, 30)]:
        assert "{:.2f} to {:.2f}".format(*judging.share_range(hits, misses)) in PROSE


@pytest.mark.parametrize(
    ("y", "call"), re.findall(r"\| ([\w ]+) \| `(figures\.\w+\(data\))`", PROSE)
)
def test_each_figure_in_the_closing_table_takes_the_data(shipped, by_sex, y, call):
    data = (shipped if y == "a quantity" else by_sex).data.columns("flipper (mm)")
    assert eval(call, {"figures": figures, "data": data}).at().caption.endswith(".")


def test_the_first_look_keeps_the_strongest_of_many_columns():
    data = read(table(3000, 9, lambda x, noise: x[8] + noise))
    caption = figures.each_column(data).at().caption
    assert f"“x8” is {np.corrcoef(data.x[:, 8], data.y)[0, 1]:.2f}" in caption
    assert "6 strongest of 9" in caption and "sample of 2,000" in caption


def test_the_question_on_counting_columns():
    frame = table(100, 2, lambda x, noise: noise)
    frame.loc[:9, "x0"] = np.nan
    frame["heating"] = np.repeat(["gas", "electric", "oil", "wood"], [60, 30, 9, 1])
    assert preparation.width(read(frame).inputs) == RIGHT["columns_after_the_recipes"].right


def test_the_question_on_filling_a_gap():
    question, seen, later = RIGHT["age_put_in_the_gap"], np.array([20.0, 30, 40, 90]), [50, 60, 70]
    gap, filled = preparation.for_numbers(seen).encode(np.array([np.nan, question.right]))
    assert gap == filled
    assert {seen.mean(), np.median([*seen, *later]), np.median(later)} < set(question.wrong)


def test_the_question_on_reading_a_contest():
    losses, margins = np.array(re.findall(r"\| (\d+) \| (\d+) \|", PROSE), dtype=int).T
    assert (
        "abcd"[np.argmax(losses - losses.min() <= margins)] == RIGHT["winner_of_the_contest"].right
    )


def test_the_question_on_a_column_given_twice():
    once = table(500, 1, lambda x, noise: x[0] + 0.5 * noise)
    bars = []
    for data in map(read, [once.assign(inches=once.x0 / 2.54), once]):
        model = candidates.train(lambda x, y: candidates.ridge(x, y, 1), data)
        bars.append(judging.when_shuffled(model, data)[0])
    assert 0.1 < bars[0] < 0.6 * bars[1]
    assert RIGHT["height_given_twice"].right == "a"
