"""On generated answers: a check ends, changes nothing, and says the same on any machine."""

import copy
import itertools
import pickle
import random
import sys
import time
import types

import numpy as np
import pytest
from exercises import generated
from exercises.cells import check

from benchmarks.checks import as_a_cell
from cs229nb import exercises
from cs229nb.exercises.catalogue.contents import EXERCISES

CLOCKS = ["time", "monotonic", "perf_counter", "process_time", "thread_time"]


def belongings(names):
    """All the learner's values, and the state of both shared random generators."""
    kinds = (types.FunctionType, types.ModuleType, type)
    values = {k: v for k, v in names.items() if not isinstance(v, kinds) and k != "__builtins__"}
    state = random.getstate(), np.random.get_state()  # noqa: NPY002
    return sorted(names), pickle.dumps([values, state, np.geterr(), np.get_printoptions()])


@pytest.mark.parametrize("seed", range(generated.LENGTH))
@pytest.mark.parametrize("name", EXERCISES)
def test_a_check_changes_nothing_and_is_the_same_on_a_machine_that_crawls(name, seed, monkeypatch):
    for slip in (False, True):
        names = as_a_cell(code := generated.answer(name, seed, slip=slip))
        before = belongings(names)
        verdict = exercises.check(name, names[name])
        assert exercises.ready(**{name: names[name]}) == verdict.passed, code
        assert belongings(names) == before, code
        random.random(), np.random.normal()  # noqa: NPY002
        with monkeypatch.context() as crawling:
            for clock in CLOCKS:
                crawling.setattr(time, clock, itertools.count(0, 60).__next__)
            again = exercises.check(name, names[name])
        assert again == verdict, code


@pytest.mark.parametrize("number", range(len(generated.HOSTILE)))
def test_whatever_comes_back_gets_a_verdict(number, capfd):
    """Each is tried on some exercises that compare, and on all that judge in their own way."""
    judged = [name for name, exercise in EXERCISES.items() if exercise.judge]
    others = random.Random(number).sample(sorted(EXERCISES), min(2 * generated.LENGTH, 47))
    for name in [*judged, *others]:
        value = generated.HOSTILE[number]
        for returned in (value, f"({value}, 1)"):
            names = {}  # It has no source, which spares the search.
            exec(generated.returning(name, returned), names)
            verdict = exercises.check(name, names[name])
            assert not verdict.passed
            assert verdict.findings
    assert capfd.readouterr() == ("", "")


GROWING = {
    "powers": "def powers(x, degree):\n    return np.c_[np.ones(len(x)), x, x**degree]",
    "kmeans_step": """def kmeans_step(x, centres):
    groups = [[]] * len(centres)
    for point in x:
        group = groups[np.argmin(((centres - point) ** 2).sum(axis=1))]
        group.append(point)
    return 2 * np.array([np.mean(group, axis=0) for group in groups]) + 1""",
    "descend_to_minimum": """def descend_to_minimum(X, y, alpha):
    theta, sizes, seen, count = np.zeros(X.shape[1]), np.zeros(1), [0], 2
    for steps in range(60):
        slope = X.T @ (X @ theta - y) / len(y)
        sizes, seen, count = np.append(sizes, slope), seen + [steps], count * 2 % 7
        theta = theta - alpha * slope
    return theta + 1, steps""",
}


@pytest.mark.parametrize("name", GROWING)
def test_no_edit_of_an_answer_grows_without_end(name, monkeypatch):
    from cs229nb.exercises.diagnosis import repair

    monkeypatch.setattr(repair, "EFFORT", {False: 10**9, True: 10**9})  # so every edit is run
    assert not check(name, generated.HEADER + GROWING[name]).passed


KEPT = """
import functools
import pandas as pd

table, rows, counts = pd.DataFrame({"a": [1.0]}), [], np.zeros(1)


def touch():
    global fresh
    fresh = table["b"] = 1
    rows.append(1)
    counts[0] += 1


class Model:
    calls = []

    def f1(self, p, r):
        self.calls.append(p)
        self.last = p
        touch()
        return 2 * p * r / (p + r)


def f1(p, r, kept=[], touch=touch):
    kept.append(p)
    touch()
    return 2 * p * r / (p + r)


def passed_on(function):
    @functools.wraps(function)
    def wrapper(*args):
        return function(*args)
    return wrapper


model = Model()
"""


@pytest.mark.parametrize(
    "answer",
    [
        "f1",
        "lambda p, r: f1(p, r)",
        "functools.partial(f1, kept=rows)",
        "np.vectorize(f1)",
        "passed_on(f1)",
        "np.errstate(all='ignore')(f1)",
        "model.f1",
        "lambda p, r: Model().f1(p, r)",
        "lambda p, r, steps=[f1]: steps[0](p, r)",
    ],
)
def test_however_the_learners_variables_are_reached_they_stay_as_they_were(answer):
    names = as_a_cell(generated.HEADER + KEPT)
    table = copy.deepcopy(names["table"])
    assert exercises.check("f1", eval(answer, names)).passed
    assert names["table"].equals(table)
    assert names["rows"] == names["Model"].calls == names["f1"].__defaults__[0] == []
    assert (names["counts"], vars(names["model"]), "fresh" in names) == (0, {}, False)


def test_an_import_costs_nothing(tmp_path, monkeypatch):
    (tmp_path / "weighty.py").write_text("for _ in range(2_000_000):\n    pass\n")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "weighty", raising=False)
    code = "def f1(p, r):\n    import weighty\n    return 2 * p * r / (p + r)"
    assert check("f1", code).passed
