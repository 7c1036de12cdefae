"""An exercise works from stored results, and gives away nothing else."""

import dataclasses
from unittest import mock

import numpy as np
import pytest
from exercises.cells import found

from cs229nb import exercises
from cs229nb.exercises import index, stored
from cs229nb.exercises.exercise import Edge, slip


def model(x, k):
    secret_step = np.abs(x) ** k
    return secret_step.mean()


MOMENT = exercises.Exercise(
    "moment",
    model,
    hint="Drop the signs.",
    cases=[(np.array([1.0, -2, 6]), 3), (np.array([4, -1]), 1), (np.array([0.1, -0.7]), 5)],
    edges=[Edge("roots", "k need not be whole.", [(np.array([2.0, -3]), 0.5)])],
    mistakes=[slip("sum", "Take the mean.", lambda f, x, k: f(x, k) * len(x))],
)


@pytest.fixture
def load(tmp_path):
    def load(text):
        (tmp_path / "checks.json").write_text(text)
        stored.load(tmp_path / "checks.json")

    with mock.patch.dict(index.tasks()):
        yield load


@pytest.mark.parametrize(
    ("answer", "rule"),
    [
        (model, ""),
        (lambda x, k: np.sum(abs(x) ** k), "mistake_in_a_formula"),
        (lambda x, k: np.mean(abs(x) ** int(k)), "edge"),
        (lambda x, k: -model(x, k), "relation"),
        (lambda k, x: model(x, k)[0], "wrong_parameters"),
    ],
)
def test_a_stored_exercise_says_what_the_original_does(load, answer, rule):
    load(stored.dumps([MOMENT]))
    verdict, original = exercises.check("moment", answer), exercises.check(MOMENT, answer)
    assert (verdict.state, verdict.names) == (original.state, original.names)
    assert rule in found(verdict)
    assert "model answer" not in verdict.message


def test_it_has_a_hint_but_no_solution(load):
    load(text := stored.dumps([MOMENT]))
    load(text)  # as when its cell is run again
    assert "secret_step" not in text
    assert exercises.ready(moment=model)
    assert exercises.hint("moment").message == "Drop the signs."
    with pytest.raises(ValueError, match="not at hand"):
        exercises.solution("moment")


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"name": "cost"}, "has its own 'cost'"),
        ({"judge": print}, "with its `judge`"),
        ({"cases": [(np.ones(2), "2")], "mistakes": ()}, "Only numbers"),
    ],
)
def test_what_cannot_be_stored_is_refused(load, change, said):
    with pytest.raises(ValueError, match=said):
        load(stored.dumps([dataclasses.replace(MOMENT, **change)]))


@pytest.mark.parametrize("text", ["", "[{}]", "3", "<html>"])
def test_a_damaged_or_missing_file_is_named(load, text, tmp_path):
    with pytest.raises(ValueError, match=r"checks\.json is damaged"):
        load(text)
    with pytest.raises(ValueError, match=r"gone\.json is missing"):
        stored.load(tmp_path / "gone.json")


def test_right_earlier_answers_are_only_lent(load):
    load(stored.dumps([MOMENT, dataclasses.replace(MOMENT, name="later")]))
    notebook = {}
    exec("moment = lambda x, k: 0\ndef later(x, k): return moment(x, k)", notebook)
    stored.carry_forward("later", notebook, "def moment(x, k): return (abs(x) ** k).mean()")
    assert exercises.check("later", notebook["later"])
    assert not exercises.check("moment", notebook["moment"])
