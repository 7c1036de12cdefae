"""What the prose, the figures and the questions of the primer say, worked out again."""

import re

import numpy as np
import pytest
from answers_worked import Asked
from prose import Prose
from scipy import stats

from cs229nb import exercises, figures
from cs229nb.exercises.catalogue.contents import QUESTIONS
from cs229nb.figures.primer import MATRICES

said = Prose("background/0_primer")


def slope(f, t):
    return (f(t + 1e-6) - f(t - 1e-6)) / 2e-6


@pytest.mark.parametrize("name", [name for name in QUESTIONS if name.startswith("self_test_")])
def test_a_reply_in_the_self_test_names_the_section_that_its_question_links_to(name):
    said("whether to read that section or skip it")
    asked = Asked(said, name)
    section = re.search(r"Section: \[(.+?)\]", asked.markdown)[1]
    assert f"## {section}" in said.markdown.splitlines()
    question = asked.question
    assert f"You can skip “{section}”." in exercises.answer(name, question.right).message
    unforeseen = [] if isinstance(question.right, str) else [-99]
    for wrong in [*question.wrong, *unforeseen]:
        verdict = exercises.answer(name, wrong)
        assert verdict.names == (() if wrong in unforeseen else (str(wrong),))
        assert verdict.message.endswith(f"Read “{section}”.")


def test_the_question_on_shapes():
    asked = Asked(said, "self_test_arrays")
    asked("x[:, :1] - x.mean(axis=1)")
    x = np.ones(asked("shape ({}, {})"))
    slips = [x[:, 0] - x.mean(axis=1), x[:, :1] - x.mean(axis=0)]
    asked.assert_numbers((x[:, :1] - x.mean(axis=1)).size, [table.size for table in slips])


def test_perfect_predictions_as_a_column():
    asked = Asked(said, "perfect_predictions_as_a_column")
    asked("np.mean((h - y) ** 2)")
    y = np.array(asked("[{}, {}, {}]"))
    squares = (y.reshape(asked("shape ({}, {})")) - y) ** 2
    asked.assert_numbers(squares.mean(), [squares.trace(), squares.sum(), squares.sum() / len(y)])


def test_the_question_on_a_slope():
    asked = Asked(said, "self_test_derivatives")
    (power, k), (a, b) = asked(r"\log(a^{} + {}b)"), asked("a = {}, b = {}")
    slips = [
        slope(np.log, a**power + k * b),
        slope(lambda a: a**power + k * b, a),
        slope(lambda t: np.log((a + t) ** power + k * (b + t)), 0),
        slope(lambda a: np.log(a**power) + np.log(k * b), a),
    ]
    asked.assert_numbers(slope(lambda a: np.log(a**power + k * b), a), slips)


def test_two_products_of_densities_both_print_zero():
    asked = Asked(said, "product_prints_zero")
    density, m = asked("near {} to each of {}")
    assert np.full(m, density).prod() == np.full(m, 1.1 * density).prod() == asked("prints {}")


def test_the_exercise_gives_the_slopes_of_its_function():
    said(r"f = \log\big(1 + e^{a + bx}\big)")

    def f(a, b):
        return np.log(1 + np.exp(a + 3 * b))

    exercise = exercises.index.tasks()["partial_derivatives"]
    slopes = slope(lambda a: f(a, -0.4), 0.5), slope(lambda b: f(0.5, b), -0.4)
    assert exercise.reference(0.5, -0.4, 3) == pytest.approx(slopes)


def test_the_question_on_a_product():
    asked = Asked(said, "self_test_matrices")
    asked("v^T X^T X v")
    X = np.reshape(asked("({}, {}), ({}, {}) and ({}, {})"), (3, 2))
    v = np.array(asked("v = ({}, {})"))
    asked.assert_numbers(v @ X.T @ X @ v, [sum(X @ v), sum(X @ v) ** 2, np.linalg.norm(X @ v)])


def test_the_question_on_a_direction():
    asked = Asked(said, "self_test_eigenvectors")
    A = np.reshape(asked("({}, {}) and ({}, {})"), (2, 2))
    offered = {letter: asked(letter + ". ({}, {})") for letter in "abcd"}
    kept = [letter for letter, v in offered.items() if np.linalg.matrix_rank([v, A @ v]) == 1]
    assert kept == [asked.question.right]


def test_the_question_on_densities():
    asked = Asked(said, "self_test_densities")
    low, high = asked("between {} and {}")
    p, q = stats.uniform(low, high - low).pdf(asked("at ({}, {})"))
    asked.assert_numbers(p * q, [0, 1, p, p + q, (high - low) ** 2])


def test_the_question_on_variance():
    asked = Asked(said, "self_test_variance")
    each, k = asked("has variance {}"), asked("{}a - b")
    weights = np.array([k, -1])
    slips = [k**2 * each - each, k * each + each, k * each - each]
    asked.assert_numbers(weights @ (each * np.eye(2)) @ weights, slips)


def test_the_spread_of_an_average():
    asked = Asked(said, "spread_of_an_average")
    sigma, m = asked("of {} g"), asked("{} times")
    variance = np.full(m, 1 / m) @ (sigma**2 * np.eye(m)) @ np.full(m, 1 / m)
    asked.assert_numbers(variance**0.5, [sigma / m, variance, sigma, (m * sigma**2) ** 0.5])


@pytest.mark.parametrize(
    ("matrix", "quote"),
    [
        ("stretch", "eigenvalue {} at {}°, and {} at {}°"),
        ("flip", "Flip has {} at {}°, and {} at {}°"),
        ("flatten", "Flatten has {} at {}°, and {} at {}°"),
    ],
)
def test_the_vector_lines_up_only_where_the_prose_says(matrix, quote):
    one, its_angle, other, other_angle = said(quote)
    eigenvalues = {its_angle: one, other_angle: other}
    assert np.linalg.eigvalsh(MATRICES[matrix]) == pytest.approx(sorted(eigenvalues.values()))
    figure = figures.turning_vector()
    for angle in range(0, 361, 15):
        caption = figure.at(matrix=matrix, angle=angle).caption.replace("−", "-")
        value = eigenvalues.get(angle % 180)
        assert caption.endswith("not an eigenvector." if value is None else f"is {value}.")


@pytest.mark.parametrize("sigma", [0.2, 1, 2])
def test_the_bell_and_its_areas(sigma):
    figure, bell = figures.area_under_bell(), stats.norm(0, sigma)
    within_one, (within_more, more) = said("{} of the area lies"), said("{} within {}σ")
    for widths, share in [(1, within_one), (more, within_more)]:
        assert round(2 * bell.cdf(widths * sigma) - 1, 2) == share
        caption = figure.at(sigma=sigma, reach=widths * sigma).caption
        assert f"at 0 is {bell.pdf(0):.2f}." in caption
        assert caption.endswith(f"{share}.")
    narrow, height = said("σ = {} the density reaches {~}")
    assert stats.norm(0, narrow).pdf(0) == height


def test_the_cloud_gives_the_eigenvalues_of_its_covariance():
    said("Each eigenvalue is the variance along its axis")
    figure = figures.gaussian_cloud()
    assert "are 1.9 and 0.1." in figure.at(sigma1=1, sigma2=1, correlation=-0.9).caption
    assert "are 4 and 0.64." in figure.at(sigma1=0.8, sigma2=2, correlation=0).caption
    assert "every direction" in figure.at(sigma1=1, sigma2=1, correlation=0).caption
