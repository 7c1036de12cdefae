"""Descent that stops by itself. Any rule is right that ends near the minimum, and soon after it."""

import contextlib

import numpy as np

from cs229nb import attempts, linear
from cs229nb._types import Array
from cs229nb.attempts import limits as _limits
from cs229nb.exercises.catalogue.inputs import array, design
from cs229nb.exercises.display import Finding, Verdict
from cs229nb.exercises.exercise import Exercise
from cs229nb.exercises.flaws import FlawError, judge_by
from cs229nb.exercises.trials import Function, Tolerance

_ROUND = design(array(-1, -1, 1, 1))
_VALLEY = design(array([-1.5, 0], [-1, -1.5], [0, -1], [1, 1.5], [1.5, 1]))
# A quick descent; a slow one; and one whose gradient always has a 0 in it, and adds up to 0.
_PROBLEMS = [
    (_ROUND, array(90, 110, 290, 310), 0.5),
    (_VALLEY, array(-140, 180, 250, 110, 230), 0.03),
    (_VALLEY, array(-150, 50, 100, -40, 40), 0.4),
]
_NEAR_ENOUGH = Tolerance(of_entry=0, of_largest=0.02)
_SAME = Tolerance(of_entry=0, of_largest=1e-11)
_PATIENCE = 300  # steps of the quick descent, in which θ stops changing after about 55
# Too slow to finish within the limit. Unlike divergence, it also ends a loop that has no limit.
_CRAWL = (*_PROBLEMS[0][:2], 0.001)
_CRAWL_SECONDS = 1.0  # of its own: a slow machine loses the remark, and never the pass
_NO_LIMIT = Finding(
    "no limit",
    "It does not give up after 3,000 steps. With a badly chosen α, it could run for a very long "
    "time, or for ever.",
)

_MESSAGES = {
    "not a pair": "Return two things: θ, then the number of steps that you took.",
    "not descent": "This θ is not where descent from 0 stands after the number of steps that you "
    "report. Check the count, and compare your update with the one in `gradient_descent`.",
    "sign": "Your rule stops too soon, and it depends on signs: with −y in place of y, it takes "
    "another number of steps. A large negative number is not a small one. Compare sizes, with "
    "`abs` or `np.linalg.norm`.",
    "at once": "Your loop ends at once, far from the minimum. Check which way your comparison "
    "points, and that it asks every entry to be small. If it compares a new value with an old one, "
    "check their order, and that the old one is kept: `theta -= …` also changes any other name "
    "for that array.",
    "too soon": "Your loop ends far from the minimum, where the gradient is not yet small. Every "
    "entry of it must be near 0. Check what your rule measures, its tolerance, and your limit on "
    "the steps.",
    "never stops": "θ is right, but your loop goes on long after θ has stopped changing. It needs "
    "a rule that is met at the minimum, where the gradient is 0 (to within rounding) but J is not.",
}


def descend_to_minimum(X: Array, y: Array, alpha: float) -> tuple[Array, int]:
    """Theta once the ground is level, and the number of steps that it took."""
    theta, steps = np.zeros(X.shape[1]), 0
    while steps < 3000:
        gradient = linear.gradient(X, y, theta)
        if np.linalg.norm(gradient) < 1e-6:
            break
        theta = theta - alpha * gradient
        steps += 1
    return theta, steps


def _run(function: Function, X: Array, y: Array, alpha: float) -> tuple[Array, int]:
    result = attempts.call(function, X, y, alpha)
    is_pair = isinstance(result, tuple | list) and len(result) == 2
    if not is_pair or not isinstance(result[1], int | np.integer):
        raise FlawError("not a pair", _MESSAGES["not a pair"])
    return attempts.numbers(result[0]), int(result[1])


def _offset(X: Array, best: Array, alpha: float, steps: int) -> Array:
    """θ − θ* after so many steps from 0. Each step multiplies it by I − αH."""
    factor = np.eye(len(best)) - alpha * X.T @ X / len(X)
    return -np.linalg.matrix_power(factor, max(steps, 0)) @ best


def _examine(function: Function) -> None:
    for X, y, alpha in _PROBLEMS:
        best = linear.normal_equation(X, y)
        theta, steps = _run(function, X, y, alpha)
        if theta.shape != best.shape:
            attempts.conform(theta, best)  # It says what the shape should be.
        # A count may start at 0, or include the pass that only found the ground level.
        counted = (best + _offset(X, best, alpha, steps + extra) for extra in (-1, 0, 1))
        if not any(_SAME.close(theta, place) for place in counted):
            name = "not descent"
        elif not _NEAR_ENOUGH.close(theta, best):
            is_signed = _run(function, X, -y, alpha)[1] != steps
            name = "sign" if is_signed else "at once" if steps <= 2 else "too soon"
        elif X is _ROUND and steps > _PATIENCE:
            name = "never stops"
        else:
            continue
        got = {"your θ": theta, "your steps": steps, "the best θ": best}
        raise FlawError(name, _MESSAGES[name], X=X, y=y, alpha=alpha, **got)


def _judge(function: Function) -> Verdict:
    verdict = judge_by(_examine)(function)
    # Any way of giving up will do, such as raising an error.
    with _limits.shared(_CRAWL_SECONDS), contextlib.suppress(attempts.AttemptError, FlawError):
        if verdict.passed and _run(function, *_CRAWL)[1] > 3001:
            return Verdict.right(_NO_LIMIT)
    return verdict


DESCEND_TO_MINIMUM = Exercise(
    "descend_to_minimum",
    descend_to_minimum,
    hint="Use your loop again, with a counter. Before each step, measure the length of the "
    "gradient with `np.linalg.norm`, and leave the loop if it is tiny or the counter is huge.",
    judge=_judge,
    whole=True,
)
