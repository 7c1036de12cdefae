"""On generated answers: a lab's later cells work with any answer that passes."""

import itertools
import re

import labs
import numpy as np
import pytest
from exercises import generated
from exercises.cells import passes

from benchmarks.checks import as_a_cell
from cs229nb import bundled, logistic
from cs229nb.exercises.catalogue.contents import EXERCISES, filed_under

LABS = {
    "lecture2_lab": "lecture2/4_lab.ipynb",
    "lecture3_lab": "lecture3/7_lab.ipynb",
    "evaluation_lab": "evaluation/4_lab.ipynb",
}


def accepted(name, round_):
    """The first generated answer that passes. In odd rounds, a few with slips are tried first."""
    for number in itertools.count():
        code = generated.answer(name, (round_, number), slip=round_ % 2 and number < 12)
        if passes(name, function := as_a_cell(code)[name]):
            return function, code


def solved_with(lab, answers):
    """The lab's cells, with each function in place of the model answer."""
    for cell in labs.solved_code(bundled.folder("notebooks") / LABS[lab]):
        defined = [name for name in answers if f"def {name}(" in cell]
        yield "".join(f"{name} = answers['{name}']" for name in defined) or cell


@pytest.mark.parametrize("round_", range(4 * generated.LENGTH))
@pytest.mark.parametrize("lab", LABS)
def test_a_lab_runs_on_the_answers_that_pass(lab, round_):
    chosen = {each.name: accepted(each.name, round_) for each in filed_under("EXERCISES")[lab]}
    print(*(code for _, code in chosen.values()), sep="\n\n")  # shown if it fails
    answers = {name: function for name, (function, _) in chosen.items()}
    names = labs.run(solved_with(lab, answers), answers=answers)
    assert all(names[name] is answers[name] for name in answers)
    assert not re.search(r"waits for|\bnan\b|\binf\b", names["printed"])
    if lab == "lecture3_lab":
        assert_the_same_boundaries(names)


def assert_the_same_boundaries(names):
    for degree, penalty in itertools.product(range(1, 9), 10.0 ** np.arange(-5, 2)):
        X, y = names["columns"](names["x"], degree), names["warm"]
        yours, ours = names["penalised_fit"](X, y, penalty), logistic.fit(X, y, penalty).theta
        assert np.mean((X @ yours > 0) != (X @ ours > 0)) < 0.01, (degree, penalty)


@pytest.mark.parametrize("lab", LABS)
def test_each_function_that_a_lab_goes_on_to_use_is_held_to_a_labs_rules(lab):
    code = "\n".join(labs.solved_code(bundled.folder("notebooks") / LABS[lab]))
    used = re.findall(r"(\w+)=\1\b", "".join(re.findall(r"exercises\.ready\([^)]*\)", code)))
    assert used
    assert all(EXERCISES[name].in_a_lab for name in used)
