"""The score of your_own_data is what fresh rows get. benchmarks/scores.py has the larger trial."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from own_data import read, run, table
from scipy import stats
from scipy.sparse.csgraph import connected_components
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier

from benchmarks import scores
from cs229nb import datasets
from cs229nb._types import PlainError
from cs229nb.workflow import candidates, cautions, judging, sources


@pytest.mark.parametrize("kind", scores.KINDS)
def test_the_range_holds_what_fresh_rows_get(kind):
    """Too few tables to show 85 in 100, but enough to catch a range that holds half of the time."""
    holds, no_range, _ = scores.tally(scores.KINDS[kind], 8)
    assert holds >= 0.75
    assert no_range <= (0 if kind.startswith("plain") else 0.5)


@pytest.mark.parametrize(
    ("noise", "most_refused"),
    [(stats.norm(), 0), (stats.t(3), 0.1), (stats.lognorm(1), 0.1), (stats.lognorm(1.5), 0.5)],
    ids=["Gaussian", "t3", "lognormal", "very skewed"],
)
def test_the_range_of_100_misses_holds_85_times_in_100(noise, most_refused):
    squares = (noise.rvs((150, 500), random_state=0) - noise.mean()) ** 2
    ranges = [judging.miss_range(s[:100], None, (s[100:], np.arange(400))) for s in squares]
    holds = [low <= noise.std() <= high for low, high in filter(None, ranges)]
    assert np.mean(holds) >= scores.TARGET
    assert ranges.count(None) <= most_refused * len(ranges)


def test_a_perfect_score_lies_in_its_range():
    assert judging.miss_range(np.zeros(9)) == (0, 0)
    assert judging.share_range(30, 0)[1] == 1 and judging.share_range(0, 30)[0] == 0


def test_the_standard_error_is_the_clustered_one_of_statsmodels():
    rng = np.random.default_rng(0)
    source = rng.integers(12, size=100)
    values = rng.normal(size=12)[source] + rng.normal(size=100)
    clusters = {"groups": source, "use_correction": False}
    fit = sm.OLS(values, np.ones(100)).fit(cov_type="cluster", cov_kwds=clusters)
    assert judging.standard_error(values, source) == pytest.approx(fit.bse[0])


def tangled(seed):
    """Dated visits by patients, some with no id, some entered again; y is a quantity or a class."""
    rng = np.random.default_rng(seed)
    m = rng.integers(40, 200)
    frame = table(m, 2, lambda x, noise: noise > 0.5 if seed % 2 else noise, seed)
    frame["day"] = pd.Timestamp("2020-01-01") + pd.to_timedelta(rng.integers(900, size=m), "D")
    frame["patient_id"] = np.where(rng.random(m) < 0.2, np.nan, rng.integers(m // 4, size=m))
    return pd.concat([frame, frame.sample(m // 3, random_state=seed)], ignore_index=True)


@pytest.mark.parametrize("seed", range(10))
def test_no_split_parts_a_patient_or_a_repeated_row(seed):
    frame = tangled(seed)
    same = [np.equal.outer(*[frame[name].to_numpy()] * 2) for name in ("x0", "patient_id")]
    count, truth = connected_components(same[0] | same[1])
    whose = dict(zip(frame.x0, truth, strict=True))
    marked = sources.mark(read(frame))
    assert len(sources.one_each(marked)) == count

    training, test = map(marked.rows, sources.split(marked))
    assert len(training) + len(test) == len(frame)
    pool = training.sample(len(training) - 10)
    folds = sources.folds(pool, 5)
    assert sorted(np.concatenate([unseen for _, unseen in folds])) == list(range(len(pool)))
    early, late = sources.early_and_late(pool, cautions.time_order(pool))
    assert early.inputs[2].values.max() <= late.inputs[2].values.min()
    for sides in [(training, test), (early, late), *(map(pool.rows, fold) for fold in folds)]:
        one, other = ({whose[x0] for x0 in side.inputs[0].values} for side in sides)
        assert not one & other


@pytest.mark.parametrize("seed", range(5))
def test_copies_are_told_from_rows_that_match_by_chance(seed):
    rng = np.random.default_rng(seed)

    def count(frame):
        return len(sources.one_each(sources.mark(read(frame))))

    for columns, m in [(2, 200), (3, 200), (3, 15)]:
        once = pd.DataFrame(rng.integers(10, size=(m, columns + 1))).rename(columns={0: "y"})
        assert count(pd.concat([once] * 3, ignore_index=True)) == len(once.drop_duplicates())
    land, sex = rng.integers(9, size=1500), rng.integers(2, size=1500)
    survey = pd.DataFrame({"land": land, "coin": land // 2, "tongue": land % 5, "sex": sex})
    assert count(survey.assign(y=land / 9 + sex + rng.normal(size=1500) > 1)) == 1500
    idle = table(300, 2, lambda x, noise: noise, seed).mul(rng.random(300) < 0.6, axis=0).abs()
    assert count(idle) == 300


def test_of_two_identifiers_that_cross_the_finer_is_kept_and_the_other_is_named(capsys):
    frame = table(300, 1, lambda x, noise: noise)
    frame = frame.assign(shop_id=np.arange(300) % 7, customer_id=np.arange(300) // 5)
    assert list(sources.of(sources.mark(read(frame)))) == list(frame.customer_id)
    assert '"shop_id"' in capsys.readouterr().out
    nested = frame.assign(shop_id=frame.customer_id // 6)
    assert list(sources.of(sources.mark(read(nested)))) == list(nested.shop_id)


@pytest.mark.parametrize("y", [lambda x, noise: noise, lambda x, noise: np.arange(60) // 20])
def test_three_sources_are_enough_to_run_and_two_are_refused(y):
    frame = table(60, 1, y).assign(farm=np.repeat(list("abc"), 20))
    notebook = run(frame, drawn=True, identifiers="farm", classes=frame.y.nunique() == 3)
    assert len(notebook.test) == 20
    with pytest.raises(PlainError, match=r"identifiers=\[\]"):
        run(frame[:40], identifiers="farm")


def test_copies_are_no_sign_of_a_leak_or_of_time_order():
    frame = table(40, 2, lambda x, noise: noise)
    printed = run(frame.loc[frame.index.repeat(25)].reset_index(drop=True)).printed
    assert "given away" not in printed and "may be in time order" not in printed


def test_a_measure_at_the_first_visit_is_no_leak():
    frame = table(600, 1, lambda x, noise: 10 * x[0]).assign(patient_id=np.arange(600) // 10)
    frame["at first"] = frame.groupby("patient_id").y.transform("first")
    assert "given away" not in run(frame.drop(columns="x0")).printed


def test_the_last_fifth_is_the_latest_dated_rows():
    frame = table(200, 1, lambda x, noise: noise).assign(day=pd.date_range("2020", periods=200))
    frame.loc[frame.sample(45, random_state=0).index, "day"] = pd.NaT
    notebook = run(frame)
    early, late, every = (rows.inputs[1] for rows in (notebook.early, notebook.late, notebook.pool))
    assert [*early.values, *late.values] == sorted(every.values[~every.gaps])


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("columns", [1, 2, 4])
def test_no_curve_runs_wild_between_the_rows(columns, seed):
    rng = np.random.default_rng(seed)
    x = rng.lognormal(0, 1 + seed % 2 / 2, (150, columns))
    data = datasets.Dataset(x, 3 * np.log(x).sum(axis=1) + rng.normal(size=150))
    queries = rng.uniform(x.min(axis=0), x.max(axis=0), (300, columns))
    inputs = datasets.Dataset(queries, np.zeros(300)).inputs
    room = np.ptp(data.y) / 2
    for name, fit in candidates.suited_to(data).items():
        if name.startswith(("degree", "LWR")):
            predicted = candidates.train(fit, data)(inputs)
            assert data.y.min() - room < predicted.min() <= predicted.max() < data.y.max() + room, (
                name
            )


@pytest.mark.parametrize("seed", range(6))
def test_the_log_of_an_income_is_followed_to_the_top_of_its_range(seed):
    frame = scores.KINDS["skewed x"].table(np.random.default_rng(seed))
    incomes = np.linspace(frame.income.median(), frame.income.max(), 200)
    assert run(frame).predict({"income": incomes}) == pytest.approx(3 * np.log(incomes), abs=4)


def test_a_polynomial_that_is_true_is_followed_into_the_corners():
    notebook = run(table(100, 2, lambda x, noise: x[0] * x[1] + 0.01 * noise))
    assert notebook.predict({"x0": [2, -2], "x1": [2, 2]}) == pytest.approx([4, -4], abs=0.05)


@pytest.mark.parametrize(("m", "k"), [(400, 2), (400, 5), (100, 3)])
def test_a_wide_table_gets_the_probabilities_of_scikit_learn(m, k):
    rng = np.random.default_rng(0)
    x = np.hstack([np.eye(50)[rng.integers(50, size=m)] for _ in range(4)])
    assert k * x.shape[1] ** 2 > candidates.MOST_FOR_NEWTON
    y = (x @ rng.normal(size=(200, k)) + rng.gumbel(size=(m, k))).argmax(axis=1)
    peer = OneVsRestClassifier(LogisticRegression(solver="newton-cholesky", tol=1e-10)).fit(x, y)
    ours = candidates.classifier(x, y, k, penalty=1)(x)
    assert ours == pytest.approx(peer.predict_proba(x), abs=0.002)


@pytest.mark.parametrize(
    "own",
    [[0, 1], [False, True], [3, 7, 10], ["no", "yes"], pd.Categorical(["low", "high", "mid"])],
    ids=["0 and 1", "bool", "numbers", "words", "category"],
)
def test_predict_gives_each_row_an_answer_in_order_and_in_the_type_of_y(own):
    which = np.random.default_rng(0).integers(len(own), size=60)
    frame = table(60, 1, lambda x, noise: pd.Series(own)[which].reset_index(drop=True))
    frame["x0"] += 20 * which
    predict = run(frame, classes=True).predict
    rows = frame.sample(frac=1, random_state=0)
    answers = predict(rows.drop(columns="y"))
    assert list(answers) == list(rows.y) and (answers == rows.y).all()
    assert pd.Series(answers).dtype == rows.y.dtype
    assert list(predict(rows, probabilities=True).idxmax(axis=1)) == list(rows.y)


def test_predict_takes_the_arguments_of_read(tmp_path):
    days = pd.date_range("2023-01-01", periods=90)
    predict = run(pd.DataFrame({"sold": days, "y": np.arange(90) / 2})).predict
    assert predict({"sold": "03.02.2023"}, dayfirst=True) == pytest.approx([33 / 2])
    assert predict({"sold": "03.02.2023"}, dayfirst=False) == pytest.approx([60 / 2])
    with pd.ExcelWriter(tmp_path / "new.xlsx") as book:
        for sheet, rows in {"old": days[:2], "new": days[[8, 4, 6]]}.items():
            pd.DataFrame({"sold": rows}).to_excel(book, sheet_name=sheet, index=False)
    assert predict(tmp_path / "new.xlsx", sheet="new") == pytest.approx([4, 2, 3])
