"""What the prose and the questions of lecture3/6 say, worked out again with scikit-learn."""

import itertools
import re

import numpy as np
import pytest
from sklearn import metrics
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, PolynomialFeatures, StandardScaler

from cs229nb import datasets, exercises, features, figures, logistic, perceptron, validation
from cs229nb.exercises.catalogue.contents import QUESTIONS
from cs229nb.figures.curved_boundaries import PENALTIES

penguins = datasets.load("penguins", x=["bill_length", "bill_depth"])
x, y = penguins.x, penguins.y == 1
chinstraps = datasets.Dataset(x, y, penguins.x_labels, classes=["other", "Chinstrap"])
two_species = chinstraps.rows(penguins.y < 2)
SEEN, UNSEEN = validation.split(y, [0.5, 0.5], stratify=True)


def regression(penalty):
    return LogisticRegression(C=1 / penalty, solver="newton-cholesky", tol=1e-12, max_iter=500)


def curved(degree, penalty, seen=SEEN):
    """Each penguin's log loss, whether it is misjudged, and the fitted model."""
    columns = PolynomialFeatures(degree, include_bias=False)
    model = make_pipeline(StandardScaler(), columns, StandardScaler(), regression(penalty))
    margins = (2 * y - 1) * model.fit(x[seen], y[seen]).decision_function(x)
    return np.logaddexp(0, -margins), margins < 0, model


@pytest.fixture(scope="module")
def boundary():
    return figures.curved_boundary(chinstraps)


@pytest.mark.parametrize(
    ("degree", "penalty", "mistakes", "loss"),
    [
        (1, 1e-4, 22, 0.32),
        (2, 1e-4, 6, 0.17),
        (8, 1e-4, 7, 4),
        (8, 1, 9, 0.16),
        (8, 100, 32, 0.37),
    ],
)
def test_the_boundary_at_each_setting_that_is_named(boundary, degree, penalty, mistakes, loss):
    losses, wrong, _ = curved(degree, penalty)
    assert penalty in PENALTIES
    assert (wrong[UNSEEN].sum(), float(f"{losses[UNSEEN].mean():.2g}")) == (mistakes, loss)
    caption = boundary.at(degree=degree, penalty=penalty).caption
    assert f"has {(degree + 1) * (degree + 2) // 2} parameters" in caption
    assert f"gets {wrong[SEEN].sum()} of 171 training" in caption
    assert f"{mistakes} of 171 validation examples (log loss {loss})" in caption


def test_one_distant_penguin_makes_most_of_the_overfitted_loss():
    losses, _, model = curved(8, 1e-4)
    worst = UNSEEN[losses[UNSEEN].argmax()]
    assert (x[worst, 0], y[worst]) == (58, True)
    assert losses[worst] > 0.9 * losses[UNSEEN].sum()
    assert np.linalg.norm(x[SEEN][y[SEEN]] - x[worst], axis=1).min() > 2.5
    assert model.predict([[45.5, 21]]) and np.linalg.norm(x[y] - [45.5, 21], axis=1).min() > 1.5
    assert abs(model[-1].coef_).max() > 10 * abs(curved(8, 1)[2][-1].coef_).max()


def test_the_story_does_not_rest_on_one_split():
    def held_out(seed):
        seen, unseen = validation.split(y, [0.5, 0.5], stratify=True, seed=seed)
        settings = [(1, 1e-4), (2, 1e-4), (8, 1e-4), (8, 1)]
        return [curved(*setting, seen)[0][unseen].mean() for setting in settings]

    line, curve, wild, tamed = np.median([held_out(seed) for seed in range(1, 10)], axis=0)
    assert max(curve, tamed) < line < np.log(2) < wild


def three(penalty):
    seen, unseen = validation.split(penguins.y, [0.5, 0.5], stratify=True)
    model = make_pipeline(StandardScaler(), OneVsRestClassifier(regression(penalty)))
    return model.fit(x[seen], penguins.y[seen]), penguins.rows(unseen)


def test_three_classifiers_alone_and_together():
    (model, held), figure = three(0.1), figures.three_boundaries(penguins)
    counts = metrics.confusion_matrix(held.y, model.predict(held.x))
    assert counts[1].tolist() == [4, 26, 4] and counts.sum() - counts.trace() == 9
    assert re.findall(r">(\d+)</text>", figure.at().svg) == list(map(str, counts.flat))
    yes = model.decision_function(held.x) >= 0
    assert min((yes[:, c] == (held.y == c)).mean() for c in (0, 2)) > 0.95
    assert yes[held.y == 1, 1].sum() == 18 and yes.sum(axis=1).max() == 2
    assert "18 of its own 34" in figure.at(classifier="Chinstrap").caption
    assert model.predict([[46, 18]]) == 1 and model.decision_function([[46, 18]]).max() < 0

    model, _ = three(100)
    counts = metrics.confusion_matrix(held.y, model.predict(held.x))
    assert (counts[1, 1], counts.trace(), counts.sum()) == (0, 135, 170)
    assert np.argmin([fit.intercept_[0] for fit in model[-1].estimators_]) == 1
    assert "135 of the 170" in figure.at(penalty=100).caption


def test_chinstraps_weigh_about_the_same_as_adelies():
    data = datasets.load("penguins", x="body_mass")
    adelie, chinstrap, gentoo = (data.x[data.y == c].mean() for c in range(3))
    assert abs(chinstrap - adelie) < 0.05 * (gentoo - adelie)
    assert np.array_equal(data.y, penguins.y) and len(data) == 342


def mistakes(figure, step):
    return int(re.search(r"gets (\d+) of", figure.at(step=step).caption)[1])


def test_the_perceptron_stops_on_thirty_penguins():
    figure = figures.perceptron_steps(two_species.sample(30))
    assert [mistakes(figure, step) for step in (2, 3, 13)] == [6, 14, 0]
    assert "has stopped" in figure.at(step=13).caption


def test_the_perceptron_opens_before_the_mistakes_first_rise():
    figure = figures.perceptron_steps(two_species.sample(30))
    assert figure.at().caption.startswith("Step 2 ")
    assert mistakes(figure, 0) > mistakes(figure, 1) > mistakes(figure, 2)
    [tally] = [ax for ax in figure.sheet.figure.axes if ax.get_xlabel() == "step"]
    assert not any(np.any(line.get_ydata()) for line in tally.lines), "the future is drawn"


def test_it_never_stops_on_them_all_whatever_alpha_is():
    X = features.add_intercept(features.standardise(two_species.x))
    assert len(X) == 219 and logistic.fit(X, two_species.y).status == "converged"
    figure = figures.perceptron_steps(two_species)
    wrong = [mistakes(figure, step) for step in range(61)]
    assert 0 < min(wrong[:15]) < min(wrong[30], max(wrong[50:]))
    slow, usual = (perceptron.fit(X, two_species.y, alpha, 60).thetas for alpha in (0.01, 1))
    np.testing.assert_allclose(100 * slow, usual, atol=1e-9)


@pytest.mark.parametrize(
    ("step", "words"), [(perceptron.step, "the same θ"), (lambda x, y, t, a: t, "a different θ")]
)
def test_the_learners_step_is_compared(step, words):
    assert words in figures.perceptron_steps(two_species.sample(30), step).at(step=3).caption


def holds(name, right, wrong):
    assert exercises.answer(name, right).passed
    assert sorted(QUESTIONS[name].wrong) == pytest.approx(sorted(wrong))


def test_an_answer_that_would_fail_on_the_penguins_classes_is_told_so():
    def by_range(X, y, penalty):
        return np.column_stack([logistic.fit(X, y == c, penalty).theta for c in range(max(y) + 1)])

    with pytest.raises(TypeError):
        by_range(features.add_intercept(x), penguins.y, 1)
    verdict = exercises.check("one_vs_all", by_range)
    assert (verdict.passed, verdict.names) == (True, ("classes as floats",))


def test_the_count_of_products():
    two, right = (PolynomialFeatures(2).fit(np.ones((1, n))).n_output_features_ for n in (2, 3))
    holds("products_of_three_inputs", right, [two, 1 + 2 * 3, right - 1, 1 + 3 + 3**2, 3**3])


def test_a_lower_penalty_cures_two_high_losses():
    loss = {c: curved(*how)[0][UNSEEN].mean() for c, how in
            {"now": (6, 100), "a": (6, 1000), "b": (8, 100), "c": (6, 1)}.items()}  # fmt: skip
    assert exercises.answer("both_losses_high", min(loss, key=loss.get)).passed
    assert min(loss["a"], loss["b"]) > 0.95 * loss["now"]


def test_higher_intercepts_move_each_classifier_but_no_border():
    model = OneVsRestClassifier(regression(0.1)).fit(x, penguins.y)
    says_yes, winners = model.decision_function(x) >= 0, model.predict(x)
    for classifier in model.estimators_:
        classifier.intercept_ += 2
    dashed = ((model.decision_function(x) >= 0) != says_yes).any(axis=0).all()
    solid = (model.predict(x) != winners).any()
    letter = {(False, True): "a", (True, False): "b", (True, True): "c"}.get((dashed, solid), "d")
    assert exercises.answer("three_higher_intercepts", letter).passed


def test_the_share_of_a_verdict():
    counts = [40, 10, 0, 5, 20, 15, 0, 2, 8]
    real, said = np.repeat(list(np.ndindex(3, 3)), counts, axis=0).T
    precision, recall, *_ = metrics.precision_recall_fscore_support(real, said)
    wrong = [recall[1], np.mean(real == said), np.mean((real == 1) & (said == 1)), 1 - precision[1]]
    holds("share_of_a_verdict", precision[1], wrong)


def test_the_count_of_independent_columns():
    pairs = list(itertools.product("abcd", "xyz"))
    X = np.column_stack([np.ones(12), OneHotEncoder().fit_transform(pairs).toarray()])
    rank, n = np.linalg.matrix_rank(X), X.shape[1]
    holds("two_columns_of_words", rank, [n, n - 1, rank - 1, len(pairs), 1 + 2])
