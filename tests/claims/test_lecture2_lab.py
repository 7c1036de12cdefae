"""The first lab, worked with the model answers, and what its prose says of any learner's split."""

import re
from unittest import mock

import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pytest
from labs import run, solved_code
from sklearn.linear_model import LinearRegression
from sklearn.metrics import root_mean_squared_error

from cs229nb import bundled, datasets, exercises, features, figures, linear, live
from cs229nb.exercises.catalogue.contents import QUESTIONS
from cs229nb.exercises.catalogue.lecture2_lab import stopping

LAB = bundled.folder("notebooks") / "lecture2/4_lab.ipynb"
CELLS = nbformat.read(LAB, as_version=4).cells
CODE = [cell.source for cell in CELLS if cell.cell_type == "code"]
CHECKED = {found[1]: code for code in CODE if (found := re.search(r'\.check\("(\w+)"', code))}
penguins = datasets.load("penguins", y="body_mass")
houses = datasets.load("houses", x=["area", "bedrooms"])
NEW = [[45, 17, 210]]


@pytest.fixture(scope="module")
def lab():
    """The variables of the solved lab, with all that it printed under `printed`."""
    return run(solved_code(LAB))


@pytest.fixture(scope="module")
def splits():
    """Training and test examples, as forty learners might draw them."""
    orders = (np.random.default_rng(seed).permutation(342) for seed in range(40))
    return [(penguins.rows(order[68:]), penguins.rows(order[:68])) for order in orders]


def standardised(data):
    return features.add_intercept(features.standardise(data.x)), data.y


def score(model, data):
    return root_mean_squared_error(data.y, model.predict(data.x))


def test_every_check_passes_and_no_cell_waits(lab):
    assert len(CHECKED) == 8
    assert all(exercises.check(name, lab[name]) for name in CHECKED)
    assert "waits" not in lab["printed"]


def test_the_results_are_those_of_scikit_learn(lab):
    train, test = map(penguins.rows, lab["split"](342, 68))
    model = LinearRegression().fit(train.x, train.y)
    assert lab["raw"] == pytest.approx([model.intercept_, *model.coef_])
    assert lab["printed"].count(f" {model.predict(NEW)[0]:.0f} g\n") == 2
    for words in "your descent", "the package":
        assert re.search(
            f"{words} +{score(model, train):.0f} +{score(model, test):.0f}\n", lab["printed"]
        )


def test_the_table_is_sorted_by_species_and_ends_with_the_68_chinstraps():
    species = datasets.load("penguins").y
    assert species.tolist() == [0] * 151 + [2] * 123 + [1] * 68
    assert penguins.y[species == 2].mean() > penguins.y[species != 2].mean() + 1000
    assert penguins.x.mean(axis=0)[1:] == pytest.approx([17, 200], rel=0.01)


def test_the_bedrooms_slope_sets_off_the_wrong_way_and_is_still_wrong_when_j_looks_level():
    X, y = standardised(houses)
    thetas, best = linear.gradient_descent(X, y, 0.5, 10).thetas, linear.normal_equation(X, y)
    assert best[2] < 0 < thetas[10, 2] < thetas[1, 2]
    assert linear.cost(X, y, thetas[10]) > 0.98 * linear.cost(X, y, thetas[9])


def test_the_figure_tells_a_right_loop_from_a_wrong_one(lab):
    right = lab["gradient_descent"]
    for function, words in [
        (right, "follows the same path"),
        (lambda X, y, alpha, steps: right(X, y, alpha, steps + 1), "takes another path"),
        (lambda X, y, alpha, steps: right(X, y, 48 * alpha, steps), "off the panel"),
        (lambda X, y, alpha, steps: X, "should be an array of shape (3,)"),
    ]:
        assert words in figures.two_slopes(houses, function).at().caption


def test_the_five_cost_curves(lab, splits):
    for train, _ in splits:
        X, y = standardised(train)
        lowest = linear.cost(X, y, linear.normal_equation(X, y))
        J = {a: np.array(lab["cost_curve"](X, y, a, 30)) for a in [0.01, 0.1, 0.5, 0.9, 1.1]}
        assert J[0.01][30] > J[0.01][0] / 2
        assert J[0.1][30] > 1.2 * lowest
        assert J[0.5][10] < 1.06 * lowest
        assert J[0.9][1] < J[0.5][1]
        assert J[1.1][1] < J[1.1][0] < J[1.1][30]
        assert linear.stability_limit(X) == pytest.approx(1, abs=0.05)


def test_the_folded_plot_draws_five_named_curves(lab):
    (code,) = re.findall(r"```python\n(.*?)```", "".join(c.source for c in CELLS), re.DOTALL)
    with mock.patch.object(plt, "show"):
        exec(code, dict(lab))
    assert len(plt.gca().get_legend().get_texts()) == 5
    plt.close()


def test_a_tenth_of_alpha_takes_ten_times_the_steps_and_the_gentoo_column_takes_more(lab):
    X, y, *_ = lab["prepare"](penguins.x)
    (theta, steps), (same, more) = (lab["descend_to_minimum"](X, y, a) for a in (0.5, 0.05))
    assert same == pytest.approx(theta)
    assert more / steps == pytest.approx(10, rel=0.1)
    assert lab["steps"] > 4 * steps


@pytest.mark.parametrize(("seconds", "remarks"), [(60, ("no limit",)), (0, ())])
def test_a_loop_with_no_limit_passes_with_a_remark_if_there_is_time(seconds, remarks, monkeypatch):
    monkeypatch.setattr(stopping, "_CRAWL_SECONDS", seconds)

    def descend(X, y, alpha):
        theta, steps = np.zeros(X.shape[1]), 0
        while np.linalg.norm(gradient := X.T @ (X @ theta - y) / len(y)) > 1e-6:
            theta, steps = theta - alpha * gradient, steps + 1
        return theta, steps

    verdict = exercises.check("descend_to_minimum", descend)
    assert verdict.passed
    assert verdict.names == remarks


def test_the_bill_helps_only_beside_the_gentoo_column(splits):
    def loss(data, *extra):
        every, flipper = (np.column_stack([x, *extra]) for x in (data.x, data.x[:, 2]))
        few, many = (LinearRegression().fit(x, data.y).predict(x) for x in (flipper, every))
        return root_mean_squared_error(data.y, few) - root_mean_squared_error(data.y, many)

    gentoo = datasets.load("penguins").y == 2
    assert max(loss(train) for train, _ in splits) < 6
    assert loss(penguins, gentoo) == pytest.approx(50, abs=3)
    _, depth, flipper = np.corrcoef(gentoo, penguins.x.T)[0, 1:]
    assert depth < -0.8 and flipper > 0.8


def test_theta_is_printed_without_exponents(lab):
    assert not re.search(r"\de\+0", lab["printed"])


def test_the_race(lab):
    X, y, *_ = lab["prepare"](penguins.x)
    lowest = linear.cost(X, y, linear.normal_equation(X, y))

    def above(method, alpha):
        thetas = (lab[method](X, y, alpha, n) for n in [0, 1, 2, 4, 8, 16, 24])
        return np.array([linear.cost(X, y, theta) - lowest for theta in thetas])

    batch, sgd = above("gradient_descent", 0.5), above("stochastic_descent", 0.03)
    assert sgd[1] < batch[1] / 100
    assert sgd[2:].max() > sgd[1]
    assert batch[-1] < sgd[-1] / 3
    assert above("stochastic_descent", 0.5)[1:].min() > 1e8
    slow = above("stochastic_descent", 0.001)
    assert all(np.diff(slow) < 0) and all(slow[1:] > batch[1:])
    for alpha in 0.001, 0.5:
        assert live.explore(lab["race"], alpha=alpha).at().caption.startswith("After 24 passes")


def test_the_function_to_mend_gives_negative_masses_and_its_verdict_names_the_bug():
    namespace = {"np": np, "exercises": exercises}
    exec(CHECKED["raw_theta"], namespace)
    raw = namespace["raw_theta"](linear.normal_equation(*standardised(penguins)), penguins.x)
    assert all(features.add_intercept(penguins.x) @ raw < 0)
    assert exercises.check("raw_theta", namespace["raw_theta"]).names == ("mixed units",)


def test_the_round_numbers_hold_for_any_split(splits):
    scores = []
    for train, test in splits:
        model = LinearRegression().fit(train.x, train.y)
        slopes = model.coef_ * train.x.std(axis=0)
        assert train.y.mean() == pytest.approx(4200, abs=70)
        assert slopes == pytest.approx([0, 0, 700], abs=90)
        assert model.coef_[2] == pytest.approx(50, abs=4)
        assert model.predict(NEW) == pytest.approx(4650, abs=50)
        assert model.intercept_ < -5000
        assert train.y.std() == pytest.approx(800, abs=50)
        scores.append([score(model, train), score(model, test)])
    training, test = np.transpose(scores)
    assert [training.mean(), test.mean()] == pytest.approx([400, 400], abs=15)
    assert test.std() == pytest.approx(30, abs=5)
    assert 0 < test.mean() - training.mean() < 15
    assert any(test < training - (398 - 372))


def test_one_new_penguin():
    question = QUESTIONS["one_new_penguin"]
    z = (222 - 201) / 14
    assert question.right == 4200 + 700 * z
    slips = {700 * z, 4200, 4200 + 20 + 40 + 700 * z, 4200 + 700 * (222 - 201), 4200 + 700 * 222}
    assert set(question.wrong) == slips
    assert not any(exercises.answer(question, question.right + bill) for bill in (20, 40))


def test_only_the_wrong_sign_raises_j_at_every_rate(lab):
    X, y = standardised(penguins)
    for alpha in 0.1, 0.001, 0.00001:
        assert all(np.diff(lab["cost_curve"](X, y, -alpha, 20)) > 0)
        assert all(np.diff(lab["cost_curve"](X, y, alpha, 20)) < 0)


def test_the_limit_is_the_same_in_kilograms():
    X, y = standardised(penguins)
    limit = QUESTIONS["limit_in_kilograms"].right
    for unit in 1, 1000:
        ends = [
            linear.gradient_descent(X, y / unit, share * limit).status for share in (0.98, 1.02)
        ]
        assert ends == ["converged", "diverged"]


def test_sgd_never_meets_the_stopping_rule_and_only_a_smaller_alpha_keeps_it_closer(lab):
    X, y = standardised(penguins)
    lowest = linear.cost(X, y, linear.normal_equation(X, y))

    def hover(alpha, epochs):
        thetas = linear.stochastic_descent(X, y, alpha, epochs * len(y)).thetas[-1500::15]
        return np.mean([linear.cost(X, y, theta) for theta in thetas]) - lowest

    ends = linear.stochastic_descent(X, y, 0.03, 100 * len(y)).thetas[:: len(y)]
    assert min(np.linalg.norm(linear.gradient(X, y, theta)) for theta in ends) > 1
    usual = hover(0.03, 10)
    assert hover(0.01, 10) < usual / 2 < hover(0.03, 40) < 2 * usual < hover(0.1, 10)


@pytest.mark.parametrize(("replace", "remarks"), [(True, ("with replacement",)), (False, ())])
def test_rows_drawn_with_replacement_pass_with_a_remark(replace, remarks):
    def descend(X, y, alpha, epochs):
        theta, rng = np.zeros(X.shape[1]), np.random.default_rng(7)
        for _ in range(epochs):
            for i in rng.choice(len(y), len(y), replace):
                theta += alpha * (y[i] - X[i] @ theta) * X[i]
        return theta

    verdict = exercises.check("stochastic_descent", descend)
    assert verdict.passed
    assert verdict.names == remarks
