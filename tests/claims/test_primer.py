"""What the prose, the figures and the questions of the primer say, worked out again."""

import re

import nbformat
import numpy as np
import pytest
from scipy import stats

from cs229nb import bundled, exercises, figures
from cs229nb.exercises.catalogue.contents import QUESTIONS
from cs229nb.figures.primer import MATRICES

CELLS = nbformat.read(bundled.folder("notebooks") / "background/0_primer.ipynb", 4).cells


def slope(f, t):
    return (f(t + 1e-6) - f(t - 1e-6)) / 2e-6


def answers(name):
    """The right number, and then the foreseen wrong ones."""
    return pytest.approx([QUESTIONS[name].right, *QUESTIONS[name].wrong], rel=1e-6)


@pytest.mark.parametrize("name", [name for name in QUESTIONS if name.startswith("self_test_")])
def test_a_reply_in_the_self_test_names_the_section_that_its_question_links_to(name):
    place = next(i for i, cell in enumerate(CELLS) if f'"{name}"' in cell.source)
    section = re.search(r"Section: \[(.+?)\]", CELLS[place - 1].source)[1]
    assert any(f"## {section}" in cell.source.splitlines() for cell in CELLS)
    question = QUESTIONS[name]
    assert f"You can skip “{section}”." in exercises.answer(name, question.right).message
    unforeseen = [] if isinstance(question.right, str) else [-99]
    for wrong in [*question.wrong, *unforeseen]:
        assert exercises.answer(name, wrong).message.endswith(f"Read “{section}”.")


def test_the_questions_on_arrays():
    x = np.ones((5, 3))
    tables = [x[:, :1] - x.mean(axis=1), x[:, 0] - x.mean(axis=1), x[:, :1] - x.mean(axis=0)]
    assert [table.size for table in tables] == answers("self_test_arrays")
    y = np.array([1, 2, 3])
    squares = (y[:, None] - y) ** 2
    results = [squares.mean(), squares.trace(), squares.sum(), squares.sum() / 3]
    assert results == answers("perfect_predictions_as_a_column")


def test_the_questions_on_derivatives_and_logs():
    assert [
        slope(lambda a: np.log(a**2 + 3), 3),
        slope(np.log, 12),
        slope(lambda a: a**2 + 3, 3),
        slope(lambda t: np.log((3 + t) ** 2 + 3 * (1 + t)), 0),
        slope(lambda a: np.log(a**2) + np.log(3), 3),
    ] == answers("self_test_derivatives")
    assert np.full(2000, 0.1).prod() == np.full(2000, 0.11).prod() == 0


def test_the_exercise_gives_the_slopes_of_its_function():
    def f(a, b):
        return np.log(1 + np.exp(a + 3 * b))

    exercise = exercises.index.tasks()["partial_derivatives"]
    slopes = slope(lambda a: f(a, -0.4), 0.5), slope(lambda b: f(0.5, b), -0.4)
    assert exercise.reference(0.5, -0.4, 3) == pytest.approx(slopes)


def test_the_questions_on_matrices():
    X, v = np.array([[1, 2], [0, 1], [3, 1]]), np.array([2, -1])
    results = [v @ X.T @ X @ v, sum(X @ v), sum(X @ v) ** 2, np.linalg.norm(X @ v)]
    assert results == answers("self_test_matrices")
    A = np.array([[5, 2], [2, 2]])
    offered = {"a": (5, 2), "b": (1, 1), "c": (2, 1), "d": (1, 0)}
    kept = [letter for letter, v in offered.items() if np.linalg.matrix_rank([v, A @ v]) == 1]
    assert kept == [QUESTIONS["self_test_eigenvectors"].right]


def test_the_questions_on_probability():
    p = stats.uniform(0, 0.25).pdf(0.1)
    assert [p * p, 0, 1, p, p + p, 0.25**2] == answers("self_test_densities")
    weights = np.array([3, -1])
    results = [weights @ (4 * np.eye(2)) @ weights, 9 * 4 - 4, 3 * 4 + 4, 3 * 4 - 4]
    assert results == answers("self_test_variance")
    variance = np.full(25, 1 / 25) @ (100 * np.eye(25)) @ np.full(25, 1 / 25)
    assert [variance**0.5, 10 / 25, variance, 10, 2500**0.5] == answers("spread_of_an_average")


@pytest.mark.parametrize(
    ("matrix", "eigenvalues"),
    [("stretch", {45: 3, 135: 1}), ("flip", {0: 2, 90: -1}), ("flatten", {45: 0, 135: 2})],
)
def test_the_vector_lines_up_only_where_the_prose_says(matrix, eigenvalues):
    assert np.linalg.eigvalsh(MATRICES[matrix]) == pytest.approx(sorted(eigenvalues.values()))
    figure = figures.turning_vector()
    for angle in range(0, 361, 15):
        caption = figure.at(matrix=matrix, angle=angle).caption.replace("−", "-")
        value = eigenvalues.get(angle % 180)
        assert caption.endswith("not an eigenvector." if value is None else f"is {value}.")


@pytest.mark.parametrize("sigma", [0.2, 1, 2])
def test_the_bell_and_its_areas(sigma):
    figure, bell = figures.area_under_bell(), stats.norm(0, sigma)
    for widths, share in [(1, 0.68), (2, 0.95)]:
        assert round(2 * bell.cdf(widths * sigma) - 1, 2) == share
        caption = figure.at(sigma=sigma, reach=widths * sigma).caption
        assert f"at 0 is {bell.pdf(0):.2f}." in caption
        assert caption.endswith(f"{share}.")
    assert round(stats.norm(0, 0.2).pdf(0), 2) == 1.99


def test_the_cloud_gives_the_eigenvalues_of_its_covariance():
    figure = figures.gaussian_cloud()
    assert "are 1.9 and 0.1." in figure.at(sigma1=1, sigma2=1, correlation=-0.9).caption
    assert "are 4 and 0.64." in figure.at(sigma1=0.8, sigma2=2, correlation=0).caption
    assert "every direction" in figure.at(sigma1=1, sigma2=1, correlation=0).caption
