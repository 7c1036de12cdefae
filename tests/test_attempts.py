"""Running a learner's function: what comes back, what is said, and what is left untouched."""

import contextlib
import functools
import getpass
import logging
import sys
import threading
import warnings

import numpy as np
import pandas as pd
import pytest
from jupyter_client.manager import run_kernel

from cs229nb import attempts, linear

X = np.array([1.0, 2.0])


def message(function, *args, like=X):
    with pytest.raises(attempts.AttemptError) as caught:
        attempts.run(function, *args, like=like)
    return str(caught.value)


@pytest.mark.parametrize("result", [[1, 2], (1.0, np.float32(2)), range(1, 3), pd.Series([1, 2])])
def test_any_sequence_of_numbers_becomes_a_float_array(result):
    got = attempts.run(lambda: result, like=X)
    assert got.dtype == float
    assert got.tolist() == [1, 2]


@pytest.mark.parametrize("result", [3, np.int8(3), [3.0], np.array([[3.0]])])
def test_one_number_may_come_in_any_wrapping(result):
    got = attempts.run(lambda: result, like=0.5)
    assert (got.shape, got) == ((), 3)


def test_nan_is_allowed_only_where_it_is_expected():
    assert np.isnan(attempts.run(lambda: [np.nan, 1], like=[np.nan, 0])[0])
    assert "NaN" in message(lambda: [1, np.nan], like=[np.nan, 0])


@pytest.mark.parametrize(
    ("result", "words"),
    [
        (np.ones((2, 1)), "shape (2, 1), but the answer should be an array of shape (2,)"),
        (1.0, "one number, but"),
        ([1, np.inf], "infinity"),
        ([1j, 2], "complex"),
        (["1", "2"], "not numbers"),
        ([[1, 2], [3]], "differ in shape"),
        (np.ones(2).mean, "brackets that call it"),
        ({"a": 1, "b": 2}, "in an array, a list or a tuple"),
        ("12", "type str"),
        ({"a": 1}, "type dict"),
    ],
)
def test_an_unusable_result_is_named(result, words):
    assert words in message(lambda: result)


def test_arguments_and_results_are_copies():
    array, rows = X.copy(), [[1.0]]

    def vandal(array, rows):
        array[:] = 0
        rows[0].clear()
        return X

    assert not np.shares_memory(attempts.run(vandal, array, rows, like=X), X)
    assert (array.tolist(), rows) == ([1, 2], [[1.0]])


def stub(x):
    """Do something."""
    raise NotImplementedError


def only_pass(x):
    pass


def only_dots(x):
    """Do something."""
    ...  # noqa: PIE790


@pytest.mark.parametrize("function", [stub, only_pass, only_dots, lambda x: ...])
def test_a_stub_is_not_attempted(function):
    with pytest.raises(attempts.NotAttempted, match="not attempted"):
        attempts.run(function, X, like=X)


def test_an_answer_that_calls_an_earlier_stub_is_told_which():
    assert "in `stub`" in message(lambda x: 2 * stub(x), X)


def test_work_without_a_return_is_an_attempt():
    def forgetful(x):
        np.sum(x)

    with pytest.raises(attempts.NoReturn, match="`return`"):
        attempts.run(forgetful, X, like=X)


@pytest.mark.parametrize(
    "library_call", [np.linalg.inv, np.random.default_rng, functools.partial(linear.cost, X, X)]
)
def test_an_error_deep_in_a_library_is_reported_at_the_learners_line(library_call):
    def helper(x):
        return library_call(x)

    text = message(lambda x: helper(x) + 1, X)
    assert f"Line {helper.__code__.co_firstlineno + 1} " in text
    assert "`return library_call(x)`" in text
    assert "/" not in text


def test_a_failed_import_shows_no_path():
    def answer():
        from numpy import sigmoid

        return sigmoid

    assert message(answer).endswith("cannot import name 'sigmoid' from 'numpy'.")


def test_exit_is_reported_but_an_interrupt_gets_through():
    def interrupted():
        raise KeyboardInterrupt

    assert "SystemExit" in message(sys.exit)
    stdout, filters = sys.stdout, list(warnings.filters)
    with pytest.raises(KeyboardInterrupt):
        attempts.run(interrupted, like=X)
    assert sys.stdout is stdout
    assert warnings.filters == filters


def noisy():
    for _ in range(10_000):
        print("chatter")
    warnings.warn("careful", stacklevel=1)
    return np.exp(-np.exp(1000 * X))


def test_prints_and_warnings_are_silenced_and_little_is_kept(capsys):
    printed = []
    with np.errstate(all="raise"):
        assert attempts.call(noisy, printed=printed).tolist() == [0, 0]
    assert capsys.readouterr() == ("", "")
    assert printed[0] == "chatter"
    assert len(printed) < 1000


def test_overlapping_calls_silence_only_their_own_threads_and_restore_everything(capsys):
    before = sys.stdout, list(warnings.filters), np.geterr()
    results, running = [], []

    def work(entered, release):
        def waits():
            entered.set()
            release.wait(30)
            return noisy()

        results.append(attempts.run(waits, like=X).tolist())

    for _ in range(2):
        entered, release = threading.Event(), threading.Event()
        thread = threading.Thread(target=work, args=(entered, release))
        thread.start()
        assert entered.wait(30)
        running.append((thread, release))
    print("from a cell")
    with pytest.raises(UserWarning):  # The test run turns warnings into errors.
        warnings.warn("from a cell", stacklevel=1)
    for thread, release in running:  # The first to enter leaves first.
        release.set()
        thread.join()
    assert results == [[0, 0], [0, 0]]
    assert capsys.readouterr().out == "from a cell\n"
    assert (sys.stdout, warnings.filters, np.geterr()) == before


def test_stderr_and_logging_are_dropped_and_are_not_taken_for_prints(capsys):
    log = logging.Logger("made before the call")
    log.addHandler(logging.StreamHandler(sys.stdout))

    def grumbles():
        print("grumble", file=sys.stderr)
        sys.stderr.writelines(["grumble"])
        log.error("grumble")
        sys.stdout.writelines(["said"])
        return 1

    printed = []
    attempts.call(grumbles, printed=printed)
    log.error("afterwards")
    assert (printed, capsys.readouterr()) == (["said"], ("afterwards\n", ""))


def insists():
    for _ in range(1000):
        try:
            return float(input("A number? "))
        except:  # noqa: E722
            continue
    pytest.fail("It would have asked for ever.")


def asks_twice():
    try:
        return input()
    except ValueError:
        return input()


def shrugs():
    with contextlib.suppress(Exception):
        input()
    return X


@pytest.mark.parametrize(
    ("function", "word"),
    [
        (lambda: input("x? "), "`input`"),
        (lambda: getpass.getpass(), "`getpass`"),
        (lambda: breakpoint(), "`breakpoint()`"),
        (insists, "`input`"),
        (asks_twice, "`input`"),
        (shrugs, "`input`"),
    ],
)
def test_asking_for_input_gets_a_sentence_at_once(function, word):
    before = input, getpass.getpass, sys.breakpointhook, sys.stderr, sys.gettrace()
    assert word in message(function)
    assert (input, getpass.getpass, sys.breakpointhook, sys.stderr, sys.gettrace()) == before
    assert attempts.call(lambda: 1) == 1


def test_another_thread_keeps_its_input_and_its_stderr(capsys, monkeypatch):
    monkeypatch.setattr("builtins.input", lambda: "typed")

    def beside_a_cell():
        cell = threading.Thread(target=lambda: print(input(), file=sys.stderr))
        cell.start()
        cell.join()
        return 1

    attempts.call(beside_a_cell)
    assert capsys.readouterr().err == "typed\n"


IN_A_KERNEL = """
import logging, sys
from getpass import getpass
import matplotlib.pyplot as plt
from IPython.display import clear_output, display
from cs229nb import attempts, exercises

def showy():
    display("shown")
    display({"text/plain": "raw"}, raw=True)
    clear_output()
    print("grumble", file=sys.stderr)
    logging.warning("logged")
    plt.figure()
    plt.show()
    plt.figure()
    return 1

printed = []
attempts.call(showy, printed=printed)
assert printed == [] and plt.get_fignums() == []
for ask in (input, getpass, breakpoint):
    verdict = exercises.check("sigmoid", lambda z: ask())
    assert "nobody to answer" in verdict.message, verdict
display("afterwards")
"""


def test_in_a_kernel_nothing_is_shown_and_nothing_is_asked():
    messages, prompts = [], []

    def answer(prompt):
        prompts.append(prompt)
        kernel.input("c")

    with run_kernel() as kernel:
        reply = kernel.execute_interactive(
            IN_A_KERNEL, output_hook=messages.append, stdin_hook=answer, timeout=90
        )
    assert reply["content"]["status"] == "ok", reply["content"].get("evalue")
    shown = [m["content"] for m in messages if m["msg_type"] not in ("status", "execute_input")]
    assert [content.get("data") for content in shown] == [{"text/plain": "'afterwards'"}]
    assert prompts == []
