import subprocess
import sys

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import linprog
from sklearn.datasets import load_breast_cancer
from sklearn.decomposition import PCA
from sklearn.metrics import accuracy_score, recall_score, roc_auc_score
from sklearn.preprocessing import scale

from cs229nb import bundled, datasets
from cs229nb._types import PlainError
from cs229nb.datasets.tables import TABLES


def fit(model, data, **options):
    return model(data.y, sm.add_constant(data.x)).fit(**options)


@pytest.mark.parametrize(
    ("name", "shape", "dropped"),
    [
        ("houses", (48,), 0),
        ("motorcycle", (94,), 0),
        ("tumours", (569,), 0),
        ("loans", (9857, 6), 0),
        ("co2", (2225,), 59),
        ("engel", (235,), 0),
        ("penguins", (342, 4), 2),
        ("anscombe", (44, 2), 0),
        ("meat", (215, 100), 0),
        ("weather", (8702, 2), 0),
    ],
)
def test_sizes(name, shape, dropped):
    data = datasets.load(name)
    assert (data.x.shape, len(data), data.dropped) == (shape, shape[0], dropped)


def test_every_file_is_a_table_and_is_credited():
    folder = bundled.folder("data")
    assert {path.stem for path in folder.glob("*.csv")} == set(TABLES)
    assert all(f"`{name}.csv`" in (folder / "README.md").read_text("utf-8") for name in TABLES)


def test_houses():
    data = datasets.load("houses", x=["area", "bedrooms"])
    assert_allclose(fit(sm.OLS, data).params, [44.78, 0.1666, -14.43], rtol=5e-4)
    assert (data.x_label, data.y_label) == ("living area (sq ft), bedrooms", "price ($1000s)")


def test_no_low_polynomial_fits_the_motorcycle():
    data = datasets.load("motorcycle")
    assert sm.OLS(data.y, np.vander(scale(data.x), 5)).fit().rsquared < 0.5


def test_tumours():
    one, two = datasets.load("tumours"), datasets.load("tumours", x=["radius", "texture"])
    assert one.classes == ("benign", "malignant")
    assert_allclose(fit(sm.Logit, one, disp=0).params, [-15.246, 1.0336], rtol=1e-4)
    assert_allclose(fit(sm.Logit, two, disp=0).params, [-19.849, 1.0571, 0.2181], rtol=3e-4)


def test_all_thirty_tumour_features_separate_the_classes():
    data, original = datasets.load("tumours", x=...), load_breast_cancer()
    assert_array_equal(data.x, original.data)
    assert_array_equal(data.y, 1 - original.target)
    margins = (2 * data.y - 1)[:, None] * sm.add_constant(scale(data.x))
    assert linprog(np.zeros(31), -margins, -np.ones(len(data)), bounds=(None, None)).success


def test_accuracy_misleads_on_the_loans():
    data = datasets.load("loans")
    scores = fit(sm.Logit, data, disp=0).predict()
    assert data.y.mean() == pytest.approx(0.052, abs=5e-4)
    assert accuracy_score(data.y, scores >= 0.5) == pytest.approx(0.95, abs=0.005)
    assert recall_score(data.y, scores >= 0.5) < 0.01
    assert roc_auc_score(data.y, scores) > 0.7


def test_co2_and_engel_match_statsmodels():
    co2, original = datasets.load("co2"), sm.datasets.co2.load_pandas().data.dropna()
    assert_array_equal(co2.y, original.co2)
    assert_array_equal(np.floor(co2.x), original.index.year)
    engel = datasets.load("engel")
    assert_allclose(np.c_[engel.x, engel.y], sm.datasets.engel.load_pandas().data)


def test_two_components_hold_most_of_the_penguins():
    data = datasets.load("penguins")
    assert PCA(2).fit(scale(data.x)).explained_variance_ratio_.sum() == pytest.approx(
        0.88, abs=5e-3
    )
    assert_array_equal(np.bincount(data.y.astype(int)), [151, 68, 123])


@pytest.mark.parametrize("number", [1, 2, 3, 4])
def test_anscombe(number):
    data = datasets.load("anscombe")
    one = data.rows(data.x[:, 1] == number).columns("x")
    assert_allclose(fit(sm.OLS, one).params, [3, 0.5], rtol=1e-3)


def test_another_y_is_a_quantity_and_leaves_x():
    data = datasets.load("penguins", y="body_mass")
    assert (data.classes, data.y_label, data.x.shape) == (None, "body mass (g)", (342, 3))


def test_misspellings_list_the_real_names():
    with pytest.raises(PlainError, match=r'Did you mean "tumours"\? The tables are "houses"'):
        datasets.load("tumors")
    with pytest.raises(PlainError, match='"area", "bedrooms", "price"'):
        datasets.load("houses", x="size")


def test_a_learner_cannot_spoil_a_later_load():
    data = datasets.load("houses")
    with pytest.raises(ValueError, match="read-only"):
        data.y[0] = 0
    data.y.flags.writeable = True
    data.y[0] = 0
    assert datasets.load("houses").y[0] == 250


def test_load_does_without_pandas():
    code = "import sys, cs229nb.datasets as d; repr(d.load('co2')); print('pandas' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
