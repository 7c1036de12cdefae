"""What a learner reads: unknown mistakes, errors, remarks, hints, solutions and their display."""

import functools
import re
import subprocess
import sys

import numpy as np
import pytest
from exercises.cells import found
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook
from scipy import stats

from cs229nb import bias_variance, exercises, linear, logistic, metrics, unsupervised
from cs229nb._types import PlainError
from cs229nb.exercises.catalogue.contents import EXERCISES
from cs229nb.exercises.diagnosis import repair
from cs229nb.exercises.display import TASK, State


@pytest.fixture(autouse=True)
def no_search(monkeypatch):
    """test_unlisted.py has the search for an edit."""
    monkeypatch.setattr(repair, "EFFORT", {False: 0, True: 0})


@pytest.mark.parametrize("name", EXERCISES)
def test_a_stub_is_not_attempted_and_a_missing_return_is_named(name):
    def stub(*args):
        raise NotImplementedError

    def forgetful(*args):
        len(args)

    verdict = exercises.check(name, stub)
    assert (verdict.state, verdict.names) == (State.WAITING, ("not attempted",))
    assert exercises.check(name, forgetful).names == ("no return",)


@pytest.mark.parametrize(
    ("name", "change", "relations"),
    [
        ("cost", lambda J: 3 * J, ["factor 3"]),
        ("cost", lambda J: J / 2, ["factor 0.5"]),
        ("cost", lambda J: J + 1, ["offset 1"]),
        ("cost", np.sqrt, ["sqrt"]),
        ("cost", lambda J: round(J, 3), ["close"]),
        ("cost", lambda J: round(J, 2), ["rounded"]),
        ("weights", np.sort, ["order"]),
        ("weights", lambda w: np.maximum(w, 1e-6), ["stuck"]),
        ("precision_recall", lambda pair: pair[0], ["pair"]),
        ("precision_recall", lambda pair: (pair[0], 0.5), ["right", "wrong"]),
        ("weights", np.negative, ["negative"]),
        ("gradient", lambda g: g[::-1], ["flip"]),
        ("gradient", lambda g: g[None], ["needs squeeze"]),
        ("gradient", np.abs, ["absolute"]),
        ("gradient", lambda g: g.astype(int), ["trunc"]),
        ("hessian", np.ravel, ["ravel"]),
        ("hessian", lambda H: H - 0.25, ["offset -0.25"]),
        ("precision_recall", lambda pair: (pair[0], pair[1] / 2), ["right", "factor 0.5"]),
        ("bias_and_variance", lambda pair: (pair[0], 3 * pair[1]), ["right", "factor 3"]),
    ],
)
def test_an_unknown_mistake_shows_an_example_and_a_plain_relation(name, change, relations):
    reference = EXERCISES[name].reference
    verdict = exercises.check(name, lambda *args: change(reference(*args)))
    assert verdict.names == ()
    assert [each.about for each in verdict.findings if each.rule == "relation"] == relations
    assert "\nexpected " in verdict.evidence
    assert "\ngot " in verdict.evidence


@pytest.mark.parametrize(
    "answer",
    [
        lambda X, y, t: linear.cost(X, abs(y), t),
        lambda X, y, t: linear.cost(X.astype(int), y, t),
        lambda X, y, t: linear.cost(X[:, :4], y, t[:4]),
    ],
)
def test_a_partly_right_answer_is_told_so_and_not_blamed_for_another_mistake(answer):
    assert found(exercises.check("cost", answer)) == {"differs": "partly"}


def test_one_pair_of_numbers_suggests_no_relation():
    def answer(y, p):
        return max(y @ p, 1) / sum(p), max(y @ p, 1) / sum(y)

    assert len(exercises.check("precision_recall", answer).findings) == 1


def test_an_example_of_labels_is_shown_whole():
    verdict = exercises.check("precision_recall", lambda y, p: (0.75, 0.6))
    assert "got      [0.75, 0.6]" in verdict.evidence
    assert "…" not in verdict.evidence


def test_the_example_can_be_repeated_by_hand():
    # The errors are −0.5, 3.5 and 1.5, so J = 14.75 / 6.
    verdict = exercises.check("cost", lambda X, y, theta: max(abs(X @ theta - y)))
    assert verdict.evidence.splitlines() == [
        "X = [[1, 1],",
        "     [1, 2],",
        "     [1, 4]]",
        "y = [3, 1, 7]",
        "theta = [0.5, 2]",
        "expected 2.4583",
        "got      3.5",
        "",
        "On its way, the model answer has:",
        "  errors = [-0.5, 3.5, 1.5]",
    ]


def test_a_near_miss_is_shown_with_enough_digits_to_differ():
    verdict = exercises.check("cost", lambda *args: linear.cost(*args) * (1 + 1e-7))
    assert verdict.evidence.endswith("expected 65.282451\ngot      65.282458")


def test_a_total_that_outlives_the_call_is_named():
    terms = []

    def cost(X, y, theta):
        terms.extend((X @ theta - y) ** 2)
        return sum(terms) / (2 * len(y))

    assert exercises.check("cost", cost).names == ("accumulator not reset",)


def test_changing_the_arguments_earns_a_remark_and_spoils_nothing():
    def step(X, y, theta, alpha):
        theta -= alpha * linear.gradient(X, y, theta)
        return theta

    def wrong():
        return exercises.check("descent_step", lambda X, y, theta, alpha: theta**2)

    before = wrong()
    verdict = exercises.check("descent_step", step)
    assert verdict.passed
    assert verdict.findings[1][::2] == ("changes its arguments", ["theta"])
    assert wrong() == before


@pytest.mark.parametrize(
    ("name", "remark", "answer"),
    [
        ("sigmoid", "overflow", lambda z: np.exp(z) / (1 + np.exp(z))),
        ("precision_recall", "undefined", lambda *a: np.nan_to_num(metrics.precision_recall(*a))),
        (
            "gaussian_log_likelihood",
            "tiny density",
            lambda X, y, t, s: np.log(stats.norm.pdf(y, X @ t, s)).sum(),
        ),
        ("sigmoid", "integer inputs", lambda z: logistic.sigmoid(z).astype(z.dtype)),
        ("f1", "zero", lambda p, r: 2 / (1 / p + 1 / r)),
        (
            "kmeans_step",
            "empty cluster",
            lambda x, c: [x[unsupervised.nearest_centre(x, c) == j].mean(0) for j in range(len(c))],
        ),
    ],
)
def test_a_right_formula_passes_with_a_remark_on_where_it_stops(name, remark, answer):
    verdict = exercises.check(name, answer)
    assert verdict.passed
    assert verdict.names == (remark,)


def test_prints_are_shown_once_and_briefly(capsys):
    def chatty(z):
        for i in range(1000):
            print(i, "x" * 1000)
        return logistic.sigmoid(-z)

    verdict = exercises.check("sigmoid", chatty)
    assert capsys.readouterr().out == ""
    assert "Your function printed:\n0 xxx" in verdict.message
    assert len(verdict.message) < 1000


@pytest.mark.parametrize(
    ("name", "answer", "passed"),
    [
        ("sigmoid", lambda z: print("seen") or logistic.sigmoid(z), True),
        ("split", lambda m, test_size: print("seen") or m, False),
    ],
)
def test_prints_are_shown_with_any_verdict(name, answer, passed):
    verdict = exercises.check(name, answer)
    assert verdict.passed == passed
    assert verdict.message.endswith("Your function printed:\nseen")


def test_the_learners_text_stays_text():
    def answer(z):
        print("<img src=a>")
        raise ValueError("<b>`bold`</b> & $x$")

    verdict = exercises.check("sigmoid", answer)
    assert "<b>`bold`</b> & $x$" in repr(verdict)
    outside, inside = verdict._repr_html_().split("<pre")
    assert "bold" not in outside
    assert "&lt;b&gt;`bold`&lt;/b&gt; &amp; $x$" in inside
    assert "<img" not in inside


def test_the_three_states_differ_in_words_and_leave_the_text_colour_to_the_theme():
    answers = [logistic.sigmoid, np.tanh, lambda z: ...]
    verdicts = [exercises.check("sigmoid", answer) for answer in answers]
    assert [bool(verdict) for verdict in verdicts] == [True, False, False]
    for verdict, words in zip(verdicts, ["Correct", "Not right yet", "Waiting"], strict=True):
        assert words in repr(verdict)
        assert words in verdict._repr_html_()
        assert "color:" not in verdict._repr_html_()


@pytest.mark.parametrize(
    "call", [functools.partial(exercises.check, function=abs), exercises.hint, exercises.solution]
)
def test_an_unknown_name_lists_the_real_ones(call):
    with pytest.raises(PlainError, match="Did you mean 'gradient'") as caught:
        call("gradeint")
    assert all(name in str(caught.value) for name in EXERCISES)


def test_arguments_of_the_wrong_kind_get_a_sentence():
    with pytest.raises(PlainError, match="Expected a function, but got a value of type float"):
        exercises.check("cost", 2.5)
    with pytest.raises(PlainError, match="name comes first"):
        exercises.check(bias_variance.bias_and_variance, "bias_and_variance")


@pytest.mark.parametrize("name", EXERCISES)
def test_the_solution_can_be_pasted_and_the_hint_does_not_give_it_away(name):
    solution, namespace = exercises.solution(name), {}
    exec(solution.code, namespace)
    assert exercises.check(name, namespace[name]).passed
    assert f"```python\n{solution.code}\n```" in solution._repr_markdown_()
    assert solution.code.splitlines()[-1].removeprefix("    return ") not in repr(
        exercises.hint(name)
    )


@pytest.mark.parametrize("name", EXERCISES)
def test_the_solution_is_short_and_uses_nothing_private(name):
    code = exercises.solution(name).code
    assert len([line for line in code[code.index("def ") :].splitlines() if line]) <= 14
    assert not re.search(r"\b_\w|cs229nb\.exercises|\braise\b|perpendicular_columns", code)


def in_new_python(code):
    return subprocess.run(
        [sys.executable, "-X", "utf8", "-c", code], capture_output=True, check=True, encoding="utf8"
    ).stdout


def test_importing_and_checking_load_no_heavy_library():
    loaded = in_new_python(
        "import sys; from cs229nb import exercises; exercises.check('sigmoid', abs);"
        "print(*sys.modules)"
    )
    assert not {"IPython", "matplotlib", "pandas", "ipywidgets"} & set(loaded.split())


def test_an_error_in_an_ipython_cell_quotes_the_cells_line_and_no_path():
    cell = "import numpy as np\ndef answer(X, y):\n    return np.linalg.inv(X) @ y"
    output = in_new_python(
        "from traitlets.config import Config\n"
        "from IPython import InteractiveShell\n"
        "from cs229nb import exercises\n"
        "shell = InteractiveShell.instance(config=Config({'HistoryManager': {'enabled': False}}))\n"
        f"shell.run_cell({cell!r})\n"
        "print(exercises.check('normal_equation', shell.user_ns['answer']))"
    )
    assert "Line 3 of your code, `return np.linalg.inv(X) @ y`, raised LinAlgError" in output
    assert "/" not in output
    assert "ipython" not in output


def test_an_exercise_of_ones_own_loads_none_of_the_courses():
    loaded = in_new_python(
        "import sys; from cs229nb import exercises;"
        "exercises.check(exercises.Exercise('twice', lambda x: 2 * x, cases=[(3,)]), abs);"
        "print(*sys.modules)"
    )
    assert "cs229nb.exercises.diagnosis" in loaded
    assert not re.search(r"cs229nb\.(exercises\.catalogue|linear|logistic)", loaded)


CALL = 'exercises.check("sigmoid", logistic.sigmoid)'
SHOWN = {
    CALL: 1,
    f"{CALL};": 1,
    f"{CALL}\nprint('done')": 1,
    f"{CALL}\nexercises.hint('sigmoid')": 1,
    f"{CALL}\n{CALL}": 2,
    f"if True:\n    {CALL}": 1,
    f"for _ in range(3):\n    {CALL}": 3,
    f"def again():\n    {CALL}\nagain()": 1,
    f"def again():\n    return {CALL}\nagain()": 1,
    f"%%time\n{CALL}": 1,
    f"{CALL}\n1 / 0": 1,
    "exercises.answer('a_useless_feature', 'a')\nx = 1": 1,
    f"verdict = {CALL}": 0,
    f"if {CALL}:\n    pass": 0,
    f"assert {CALL}.passed": 0,
    f"print({CALL})": 0,
}


def test_a_verdict_shows_once_wherever_its_call_stands_unless_it_is_used_as_a_value():
    cells = ["from cs229nb import exercises, logistic", *SHOWN]
    notebook = new_notebook(cells=list(map(new_code_cell, cells)))
    ran = NotebookClient(notebook, allow_errors=True).execute().cells[1:]
    shown = {c.source: sum(TASK in each.get("metadata", {}) for each in c.outputs) for c in ran}
    assert shown == SHOWN
