"""An answer that never ends gets a verdict, and leaves nothing behind."""

import bdb
import contextlib
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from cs229nb import attempts, exercises, linear
from cs229nb.attempts.errors import Endless
from cs229nb.exercises.diagnosis import repair


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(attempts, "STEPS", 1000)
    monkeypatch.setattr(attempts, "STEPS_A_NUMBER", 100)
    monkeypatch.setattr(repair, "EFFORT", {False: 0, True: 0})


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
def test_an_endless_loop_is_stopped_on_any_thread(name, answer):
    with ThreadPoolExecutor(1) as pool:
        verdict, tracer = pool.submit(
            lambda: (exercises.check(name, answer), sys.gettrace())
        ).result()
    assert verdict.names == ("too slow",)
    assert tracer is None


def test_waiting_is_no_work_and_takes_no_time():
    def dawdles(X, y, theta):
        time.sleep(1000)
        return linear.cost(X, y, theta)

    def waits_for_ever(X, y, theta):
        while True:
            time.sleep(1000)

    assert exercises.check("cost", dawdles).passed
    verdict = exercises.check("cost", waits_for_ever)
    assert verdict.names == ("too slow",)
    assert "theta = [0.5, 2]" in verdict.evidence


def test_an_answer_may_do_as_much_work_as_the_solution_does():
    def total(share):
        return sum(share * i for i in range(50_000))

    assert exercises.check(exercises.Exercise("total", total, cases=[(0.5,)]), total).passed


def test_a_figure_gets_a_sentence_too():
    with pytest.raises(Endless):
        attempts.run(spins, 1.0, like=1.0)


def test_a_debugger_stops_in_an_answer_and_an_endless_loop_still_ends():
    stops = []

    class Debugger(bdb.Bdb):
        def user_line(self, frame):
            if self.break_here(frame):
                stops.append(frame.f_locals["p"])
            self.set_continue()

    def f1(p, r):
        return 2 * p * r / (p + r)

    debugger = Debugger()
    debugger.set_break(__file__, f1.__code__.co_firstlineno + 1)
    try:
        assert debugger.runcall(exercises.check, "f1", f1).passed
        assert debugger.runcall(exercises.check, "cost", spins).names == ("too slow",)
    finally:
        debugger.clear_all_breaks()
    assert len(set(stops)) > 2
