"""What the prose of your_own_data says."""

import re

import numpy as np
import pandas as pd
import pytest
from own_data import SURVEY, penguins, read, remarks, run, table
from prose import Prose
from sklearn.compose import make_column_transformer
from sklearn.impute import MissingIndicator, SimpleImputer
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics import log_loss, root_mean_squared_error
from sklearn.model_selection import cross_val_predict
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from benchmarks import scores
from cs229nb import figures
from cs229nb._types import PlainError
from cs229nb.exercises.catalogue.your_own_data import QUESTIONS
from cs229nb.workflow import candidates, judging, preparation, sources

said = Prose("your_own_data")
RIGHT = {question.name: question for question in QUESTIONS}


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
    folds = sources.folds(notebook.pool, said("Cut the training rows into {} folds"))
    model = make_pipeline(prepare, estimator)
    return cross_val_predict(model, frame, notebook.pool.y, cv=folds, method=method)


def test_each_fold_is_prepared_and_fitted_as_scikit_learn_does_it():
    said("The recipes are learnt afresh each time")
    shipped = penguins()
    expected = as_scikit_learn_does_it(shipped, Ridge(10))
    assert shipped.predictions["ridge, λ = 10"] == pytest.approx(expected)
    typical = root_mean_squared_error(shipped.pool.y, expected)
    assert judging.typical(shipped.pool.y, expected) == pytest.approx(typical)


@pytest.mark.parametrize("y", ["sex", "species"])
def test_the_probabilities_and_their_loss_are_those_of_scikit_learn(y):
    said("one-vs-all for more than two classes")
    notebook = penguins(y)
    estimator = OneVsRestClassifier(LogisticRegression(solver="newton-cholesky", tol=1e-10))
    expected = as_scikit_learn_does_it(notebook, estimator, "predict_proba")
    assert notebook.predictions["straight, λ = 1"] == pytest.approx(expected, abs=1e-5)
    loss = log_loss(notebook.pool.y, expected)
    assert notebook.errors["straight, λ = 1"] == pytest.approx(loss, rel=1e-4)


def test_predict_answers_in_the_tables_own_units_and_words():
    said("with your table's own column names, units and words")
    shipped = penguins()
    by_sex = penguins("sex")
    by_species = penguins("species")
    birds = pd.read_csv(SURVEY)
    assert np.nanmedian(abs(shipped.predict(SURVEY) - birds["mass (g)"])) < 250
    assert np.mean(by_species.predict(birds.drop(columns="species")) == birds.species) > 0.97
    assert np.mean(by_sex.predict(birds) == birds.sex) > 0.85
    chances = by_species.predict(birds, probabilities=True)
    assert list(chances.idxmax(axis=1)) == list(by_species.predict(birds))
    assert list(chances.sum(axis=1)) == pytest.approx([1] * len(birds))


def test_predict_names_a_missing_column_an_unseen_word_and_a_far_number(capsys):
    said("predict still answers, and warns you")
    shipped = penguins()
    with pytest.raises(PlainError, match="island"):
        shipped.predict({name: v for name, v in shipped.case.items() if name != "island"})
    strange = {"island": "Anvers", "flipper (mm)": 1970, "bill depth (mm)": None}
    assert np.isfinite(shipped.predict(shipped.case | strange)).all()
    assert re.search(r"(?s)island = Anvers.*range: .flipper", capsys.readouterr().out)


def test_only_two_classes_get_a_threshold():
    said("With two classes, a figure appears above")
    shipped = penguins()
    by_sex = penguins("sex")
    by_species = penguins("species")
    shown = ["a threshold of" in notebook.printed for notebook in (shipped, by_sex, by_species)]
    assert shown == [False, True, False]


def test_the_test_rows_take_no_part_in_any_choice():
    said("Every choice is made on the other rows")
    frame = table(60, 2, lambda x, noise: np.sin(2 * x[0]) + 0.2 * noise)
    frame.loc[::7, "x1"] = np.nan
    before = run(frame)
    frame.loc[before.parts[1]] *= -3
    after = run(frame)
    assert after.errors == before.errors
    assert np.array_equal(after.model(before.test.inputs), before.answers)
    assert after.squares.mean() > before.squares.mean()


def test_one_wild_y_is_named(capsys):
    said("and for one wild y")
    frame = table(100, 1, lambda x, noise: x[0] + noise)
    frame.loc[5, "y"] = 999
    assert 'One row has "y" = 999' in remarks(frame, capsys)


def test_a_rare_class_gets_a_threshold_that_flags_something():
    notebook = run(table(4000, 2, lambda x, noise: x[0] + noise > 2.8))
    assert notebook.data.y.mean() < 0.03
    assert notebook.threshold < said("The usual {} may flag nothing") - 0.1
    assert notebook.answers @ notebook.test.y > 0


def test_a_wandering_series_is_remarked_on_and_forecasts_worse_than_it_fills_in():
    said("The honest trial trains on the earlier rows and tests on the later ones")
    frame = table(300, 1, lambda x, noise: noise.cumsum())
    notebook = run(frame.assign(x0=pd.date_range("2001-01-01", periods=300)).sample(frac=1))
    assert "may be in time order" in notebook.printed and "given away" not in notebook.printed
    assert notebook.early.x.max() < notebook.late.x.min()
    assert notebook.ahead[notebook.chosen] > 2 * np.sqrt(notebook.errors[notebook.chosen])
    assert np.isfinite(notebook.predict({"x0": "2001-03-01"})).all()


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
    said("a column that gives y away")
    frame = table(300, 2, y)
    assert "given away" not in remarks(frame, capsys)
    assert 'given away by "after",' in remarks(frame.assign(after=leak(frame.y)), capsys)


def test_the_columns_that_made_y_matter_most():
    said("The more the error rises, the more the model rests on that column")
    data = read(table(500, 4, lambda x, noise: 3 * x[2] + x[0] + 0.1 * noise))
    rises = judging.when_shuffled(
        candidates.train(candidates.suited_to(data)["the line"], data), data
    )
    assert rises + 0.1 == pytest.approx([np.sqrt(2), 0.1, np.sqrt(18), 0.1], rel=0.1)
    assert "“x2” does most harm" in figures.what_matters(rises, data).at().caption


def test_the_recipe_for_words_is_as_the_text_says():
    words = np.array([f"w{j}" for j in range(60) for _ in range(70 - j)], dtype=object)
    encode = preparation.for_words(words).encode
    kept = said("is not among the {} commonest")
    tried = np.array(["w0", f"w{kept - 1}", f"w{kept}", "new"])
    assert list(encode(tried).sum(axis=1)) == [1, 1, 0, 0]


def test_the_ranges_in_the_worked_answer():
    total, mine, hers = said(
        "with {} positives, your model catches {} and a colleague's catches {}"
    )
    assert judging.share_range(mine, total - mine) == said("Your recall is probably {~} to {~}")
    assert judging.share_range(hers, total - hers) == said("and hers {~} to {~}")
    times, caught, *ends = said("With {} times as many positives, {} caught gives {~} to {~}")
    assert list(judging.share_range(caught, times * total - caught)) == ends
    more = said("It takes about {} times the rows to halve a range")
    widths = [np.ptp(judging.share_range(70 * n, 30 * n)) for n in (1, more)]
    assert widths[1] == pytest.approx(widths[0] / 2, rel=0.05)


@pytest.mark.parametrize(
    ("y", "call"), re.findall(r"\| ([\w ]+) \| `(figures\.\w+\(rows\))`", said.markdown)
)
def test_each_figure_in_the_closing_table_takes_the_data(y, call):
    names = dict(vars(penguins() if y == "a quantity" else penguins("sex")))
    said("They split by row")
    exec(re.search("`(rows = .*?)`", said.markdown)[1], names)
    assert eval(call, names).at().caption.endswith(".")


def test_the_score_is_for_new_patients_unless_no_column_is_to_be_an_identifier():
    said("So the score is for new patients")
    said("or identifiers=[] for none")
    frame = scores.KINDS["grouped, 40 × 10"].table(np.random.default_rng(0))
    by_patient, by_row = run(frame), run(frame, identifiers=[])
    assert '"patient_id"' in by_patient.printed
    for notebook, shared in [(by_patient, False), (by_row, True)]:
        training, test = (set(frame.patient_id[part]) for part in notebook.parts)
        assert bool(training & test) == shared


def test_a_range_holds_as_often_as_it_claims():
    times, of = said('"probably" means about {} times in {}')
    ranges = map(judging.miss_range, np.random.default_rng(0).normal(size=(300, 60)) ** 2)
    assert np.mean([low < 1 < high for low, high in ranges]) == pytest.approx(times / of, abs=0.03)


def test_a_few_large_misses_stretch_the_range_upwards_or_leave_none():
    said("the range reaches far upwards or cannot be given")
    frame = table(200, 1, lambda x, noise: x[0] + noise)
    usual = run(frame)
    frame.loc[usual.parts[0][:2], "y"] += 7
    stretched = run(frame)
    assert stretched.test_range[1] > 1.5 * usual.test_range[1]
    assert "probably {} to {}".format(*map(usual.number, stretched.test_range)) in stretched.printed
    frame.loc[usual.parts[0][0], "y"] += 100
    refused = run(frame)
    assert refused.test_range is None and judging.NO_RANGE in refused.printed


def test_the_question_on_counting_columns():
    counts = said("gas {} times, electric {} times, oil {} times and wood once")
    frame = table(sum(counts) + 1, 2, lambda x, noise: noise)
    frame.loc[:9, "x0"] = np.nan
    frame["heating"] = np.repeat(["gas", "electric", "oil", "wood"], [*counts, 1])
    assert preparation.width(read(frame).inputs) == RIGHT["columns_after_the_recipes"].right


def test_the_question_on_filling_a_gap():
    seen = np.array(said("age is {}, {}, {} and {}"), float)
    question, later = RIGHT["age_put_in_the_gap"], said("it is {}, {}, {} and one gap")
    gap, filled = preparation.for_numbers(seen).encode(np.array([np.nan, question.right]))
    assert gap == filled
    assert {seen.mean(), np.median([*seen, *later]), np.median(later)} < set(question.wrong)


def test_the_question_on_reading_a_contest():
    rows = ["the mean", "the line", "degree 2", "degree 3"]
    losses, margins = np.array([said(f"{name} | {{}} | {{}}") for name in rows]).T
    assert (
        "abcd"[np.argmax(losses - losses.min() <= margins)] == RIGHT["winner_of_the_contest"].right
    )


def test_the_question_on_a_column_given_twice():
    said("It is shorter in the first table, since the inches carry half of the slope")
    once = table(500, 1, lambda x, noise: x[0] + 0.5 * noise)
    bars = []
    for data in map(read, [once.assign(inches=once.x0 / 2.54), once]):
        model = candidates.train(lambda x, y: candidates.ridge(x, y, 1), data)
        bars.append(judging.when_shuffled(model, data)[0])
    assert 0.1 < bars[0] < 0.6 * bars[1]
    assert RIGHT["height_given_twice"].right == "a"
