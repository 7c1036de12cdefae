"""An exercise that an instructor defines in a cell."""

import numpy as np
import pytest
from exercises.cells import found

from cs229nb import exercises, linear
from cs229nb._types import PlainError


def mean_absolute_error(y, predicted):
    return np.mean(np.abs(np.subtract(y, predicted)))


CASES = [(np.array([1.0, 2, 6]), np.array([2.0, 0, 3])), (np.array([4.0, -1]), np.array([0.5, 1]))]
MAE = exercises.Exercise("mae", mean_absolute_error, hint="Drop the signs.", cases=CASES)


def test_it_is_checked_and_diagnosed_like_any_other():
    assert exercises.check(MAE, lambda y, p: sum(abs(y - p)) / len(y)).passed
    halved = exercises.check(MAE, lambda y, p: np.mean(abs(y - p)) / 2)
    assert found(halved)["relation"] == "factor 0.5"
    assert exercises.check(MAE, lambda y, p: ...).names == ("not attempted",)
    assert exercises.hint(MAE).message == "Drop the signs."


def on_one_line(y, predicted): errors = y - predicted; return np.mean(abs(errors))  # fmt: skip # noqa


@pytest.mark.parametrize(
    "solution", [mean_absolute_error, on_one_line, lambda y, p: np.mean(np.abs(y - p))]
)
def test_its_solution_runs_when_pasted_and_spares_its_variable(solution):
    names = {"mae": exercises.Exercise("mae", solution, cases=CASES)}
    exec(exercises.solution(names["mae"]).code, names)
    assert exercises.check(names["mae"], names["my_mae"]).passed


def test_a_questions_solution_is_the_answer_alone():
    assert exercises.solution(exercises.Question("half", 0.5, why="One in two.")).code == "0.5"


def test_a_bare_number_is_no_tolerance():
    with pytest.raises(PlainError, match=r"Tolerance\(of_entry=0.01\)"):
        exercises.Exercise("mae", mean_absolute_error, cases=CASES, tolerance=0.01)


@pytest.mark.parametrize(
    ("solution", "cases"),
    [
        (lambda values: max(values) - min(values), [([1, 5, 2],), ([0.5, 0.25],)]),
        (lambda n, k=2: n**k, [(3,), (2, 5)]),
        (lambda words, word: words.count(word), [(["a", "b", "a"], "a"), (["a"], "b")]),
        (lambda f, x: f(x) - f(0), [(np.cos, 1.0), (np.exp, 2.0)]),
        (lambda x: (x.sort(), x)[1], [(np.array([3.0, 1, 2]),)]),
        (lambda x: x > 0, [(np.array([3.0, -1, 2]),)]),
        (lambda x: (x - x.mean(), x.mean()), [(np.array([3.0, -1, 2]),)]),
    ],
)
def test_cases_and_results_of_any_usual_kind(solution, cases):
    before = repr(cases)
    mine = exercises.Exercise("mine", solution, cases=cases)
    assert exercises.check(mine, solution).passed
    for wrong in (lambda *args: 77, lambda *args: [[1, 2]], lambda *args: 1 / 0):
        verdict = exercises.check(mine, wrong)
        assert not verdict.passed
        assert "expected" in verdict.evidence
    assert repr(cases) == before


@pytest.mark.parametrize(
    ("solution", "cases", "words"),
    [
        (np.sum, [], "needs cases"),
        (lambda x: x, [np.ones(3)], r"write \(x,\)"),
        (lambda x: 1 / x, [(0,)], "solution of mine.*ZeroDivisionError"),
        (lambda x: "text", [(0,)], "solution of mine"),
    ],
)
def test_a_faulty_exercise_is_blamed_and_not_the_learner(solution, cases, words):
    with pytest.raises(PlainError, match=words):
        exercises.check(exercises.Exercise("mine", solution, cases=cases), abs)


def test_ready_says_what_a_cell_waits_for(capsys):
    assert exercises.ready(cost=linear.cost)
    assert capsys.readouterr().out == ""
    assert not exercises.ready(cost=linear.cost, gradient=linear.cost, f1=lambda p, r: ...)
    assert "waits for your gradient and f1." in capsys.readouterr().out
