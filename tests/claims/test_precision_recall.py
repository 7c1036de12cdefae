"""What the prose of evaluation/3 says about numbers and sliders."""

import numpy as np
import pytest
from answers_worked import assert_replies
from sklearn import metrics as sk
from sklearn.linear_model import LogisticRegression

from cs229nb import datasets, exercises, figures, metrics, validation
from cs229nb._types import PlainError
from cs229nb.figures.shared.scoring import held_out
from cs229nb.live import log_slider

loans = datasets.load("loans")
scored = held_out(loans)
y, scores = scored.y, scored.scores
THRESHOLDS = log_slider(0.01, 1).values


@pytest.fixture(scope="module")
def threshold():
    return figures.threshold(loans)


def test_the_figure_scores_the_rows_that_the_notebook_holds_out():
    training, test = validation.split(loans.y, [0.5, 0.5], stratify=True)
    peer = LogisticRegression(C=1e15, solver="newton-cholesky", tol=1e-10)
    expected = peer.fit(loans.x[training], loans.y[training]).predict_proba(loans.x[test])[:, 1]
    np.testing.assert_allclose(scores, expected, atol=1e-6)
    np.testing.assert_equal(y, loans.y[test])


def test_every_caption_counts_as_scikit_learn_does(threshold):
    for level in THRESHOLDS[::4]:
        _, fp, _, tp = sk.confusion_matrix(y, scores >= level).ravel()
        said = f"flags {tp + fp:,} of 4,929 held-out examples, and finds {tp} of the 259"
        assert said in threshold.at(threshold=level).caption


def test_the_sizes_of_the_classes():
    assert (y == 0).sum() == 4670
    assert round(4670 / y.sum()) == 18 and round(0.2 / y.mean()) == 4


def test_the_three_thresholds_read_aloud(threshold):
    assert {0.01, 0.1, 0.5, 1} <= set(THRESHOLDS)
    c = scored.at(0.1)
    assert (c.tp, c.fp, c.fn, c.tn) == (90, 500, 169, 4170)
    assert round(c.precision / y.mean()) == 3 and round(c.false_positive_rate, 3) == 0.107
    assert round((c.precision + c.recall) / 2, 2) == 0.25
    assert (scored.at(0.01).recall, scored.at(0.01).precision) == (1, y.mean())
    said = "recall 0 and precision undefined: nothing predicted positive"
    assert said in threshold.at(threshold=1).caption


def test_recall_never_rises_and_precision_goes_both_ways():
    counts = [scored.at(level) for level in THRESHOLDS]
    assert (np.diff([c.recall for c in counts]) <= 0).all()
    moves = np.diff([c.precision for c in counts])
    assert (moves > 0).any() and (moves < 0).any()


@pytest.mark.parametrize(("share", "precision"), [(0.01, "0.032"), (0.5, "0.764")])
def test_prevalence_moves_precision_and_not_recall(share, precision):
    weights = np.where(y == 1, share / y.mean(), (1 - share) / (1 - y.mean()))
    assert f"{sk.precision_score(y, scores >= 0.1, sample_weight=weights):.3f}" == precision
    caption = figures.prevalence(loans).at(prevalence=share, threshold=0.1).caption
    assert f"Recall is 0.347 and precision {precision}." in caption


def test_the_threshold_is_right_about_most_good_loans_and_wrong_about_most_bad_ones():
    c = scored.at(0.1)
    assert c.tn > c.fp and c.fn > c.tp


def test_f1_beside_the_average():
    for p, r in np.ndindex(21, 21):
        f1 = metrics.f1(p / 20, r / 20)
        assert f1 <= 2 * min(p, r) / 20
        assert f1 == pytest.approx(p / 20) if p == r else f1 < (p + r) / 40
    assert metrics.f1(0.05, 1) - metrics.f1(0.05, 0.5) < 0.01
    assert "average is 0.525 and F₁ is 0.095" in figures.two_means().at().caption


def test_a_million_easy_loans():
    easy = np.zeros(1_000_000)
    c = metrics.confusion(np.r_[y, easy], np.r_[scores >= 0.1, easy])
    assert (round(c.accuracy, 3), round(c.false_positive_rate, 4)) == (0.999, 0.0005)
    assert c.f1 == pytest.approx(180 / 849) == scored.at(0.1).f1


def test_the_threshold_from_the_costs_saves_13_per_cent():
    c = scored.at(0.1)
    assert round(1 - (c.fp + 9 * c.fn) / (9 * y.sum()), 2) == 0.13


@pytest.mark.parametrize(
    ("function", "said"),
    [
        (metrics.precision_recall, "Your function agrees"),
        (lambda y, p: metrics.precision_recall(p, y), "precision 0.347 and recall 0.153"),
        (lambda y, p: 0.5, "one number"),
        (lambda y, p: 1 / 0, "ZeroDivisionError"),
    ],
)
def test_the_learners_function_is_drawn_or_explained(function, said):
    assert said in figures.threshold(loans, function).at(threshold=0.1).caption


def awkward(m, prevalence=0.3):
    rng = np.random.default_rng(0)
    x = rng.normal(size=m)
    z = x + rng.logistic(size=m)
    labels = z > np.quantile(z, 1 - prevalence)
    return datasets.Dataset(1.7e9 + 1e5 * x, labels, classes=["$_a$", "a long name for a class"])


@pytest.mark.parametrize("figure", [figures.threshold, figures.prevalence])
@pytest.mark.parametrize(
    "data", [awkward(4, 0.5), awkward(100_000, 0.0003), awkward(900, 0.996), awkward(60)], ids=len
)
def test_any_two_class_data_works_at_both_ends(figure, data):
    explorer = figure(data)
    values = explorer.defaults["threshold"].values
    assert "ecall 1 " in explorer.at(threshold=values[0]).caption.replace(" is", "")
    assert "nan" not in explorer.at(threshold=values[-1]).caption + explorer.at().caption


def test_separable_scores_are_not_passed_off_as_probabilities():
    caption = figures.threshold(datasets.load("tumours", x=...)).at().caption
    assert "separable" in caption


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (datasets.load("houses"), "two classes"),
        (datasets.Dataset([1, 2, 3, 4], [0, 0, 0, 1]), "two of each class"),
        (datasets.Dataset([1, 2, 3], [0, 1, 0]), "at least 4 rows"),
    ],
)
def test_unsuitable_data_gets_a_sentence(data, said):
    with pytest.raises(PlainError, match=said):
        figures.threshold(data)


def test_a_stricter_threshold_can_lower_both():
    labels = [1, 0, 1, 1, 0, 0]
    for score in (sk.precision_score, sk.recall_score):
        assert score(labels, np.arange(6) < 2) < score(labels, np.arange(6) < 4)
    assert exercises.answer("a_stricter_threshold", "b").passed


chances = np.linspace(0, 1, 1001)
WORKED = {
    "from_roc_to_precision": [
        sk.precision_score([1, 0], [1, 1], sample_weight=[0.02 * 0.8, 0.98 * 0.1]),
        *[0.8, 0.8 / (0.8 + 0.1), 1 - 0.1, 16 / 98, 100 * 16 / 114],
    ],
    "f1_of_flagging_all": [sk.f1_score([1, 0, 0, 0], [1] * 4), 1.25 / 2, 0.25, 0.25 / 1.25, 0],
    "threshold_from_costs": [
        chances[120 * chances > 30 * (1 - chances)][0],
        0.5,
        120 / 150,
        30 / 120,
    ],
}


@pytest.mark.parametrize("name", WORKED)
def test_the_right_number_and_each_foreseen_slip(name):
    assert_replies(name, *WORKED[name])
