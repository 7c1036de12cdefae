"""An answer that never ends gets a verdict, and leaves nothing behind."""

import contextlib
import functools
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from cs229nb import attempts, exercises, linear
from cs229nb.attempts import limits as _limits


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(_limits, "shared", functools.partial(_limits.shared, seconds=0.2))


def spins(*args):
    while True:
        pass


def spins_on_one_line(*args):
    while True: pass  # noqa: E701  # fmt: skip


def catches_everything(*args):
    while True:
        try:
            while True:
                linear.hypothesis([[1.0]], [1.0])
        except:  # noqa: E722
            continue


def catches_and_returns(*args):
    with contextlib.suppress(BaseException):
        spins()
    return 0.0


def runs_out_in_a_finaliser(*args):
    type("Slow", (), {"__del__": spins})()
    spins()


def loops_in_a_library(*args):
    return list(linear.batches(5, 2))


@pytest.mark.parametrize("name", ["cost", "fold_split"])
@pytest.mark.parametrize(
    "answer",
    [
        spins,
        spins_on_one_line,
        catches_everything,
        catches_and_returns,
        runs_out_in_a_finaliser,
        loops_in_a_library,
    ],
)
def test_an_endless_loop_is_stopped_with_no_signal(name, answer):
    with ThreadPoolExecutor(1) as pool:  # Signals reach the main thread alone.
        verdict, tracer = pool.submit(
            lambda: (exercises.check(name, answer), sys.gettrace())
        ).result()
    assert verdict.names == ("too slow",)
    assert tracer is None


def test_a_long_wait_is_stopped_and_the_next_check_is_unharmed():
    handler = signal.getsignal(signal.SIGALRM)
    verdict = exercises.check("cost", lambda X, y, theta: time.sleep(1000))
    assert verdict.names == ("too slow",)
    assert "theta = [0.5, 2]" in verdict.evidence
    assert signal.getsignal(signal.SIGALRM) is handler
    assert signal.getitimer(signal.ITIMER_REAL) == (0, 0)
    assert exercises.check("f1", lambda p, r: 2 * p * r / (p + r)).passed


def test_many_slow_calls_add_up():
    def dawdles(X, y, theta):
        time.sleep(0.05)
        return linear.cost(X, y, theta)

    assert exercises.check("cost", dawdles).names == ("too slow",)


def test_a_figure_gets_a_sentence_too():
    with _limits.shared(), pytest.raises(attempts.AttemptError, match="still running"):
        attempts.run(spins, 1.0, like=1.0)
