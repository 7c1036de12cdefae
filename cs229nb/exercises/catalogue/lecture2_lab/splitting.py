"""Training rows and test rows. Any repeatable, well-mixed split is right."""

import numpy as np

from cs229nb import attempts
from cs229nb._types import Indices
from cs229nb.exercises.exercise import Exercise
from cs229nb.exercises.flaws import FlawError, judge_by
from cs229nb.exercises.trials import Function

_MESSAGES = {
    "not a pair": "Return two things: the training rows, then the test rows.",
    "not rows": "Each part must pick rows, as in `y[part]`: a flat array or list of whole numbers "
    "from 0 to m − 1.",
    "repeated": "A row appears twice in one part. If you draw rows at random, draw them without "
    "replacement.",
    "leak": "Some rows are in both parts, so the model would be tested on what it was trained on.",
    "left out": "Some rows are in neither part. Train on every row that is not a test row.",
    "swapped": "The two parts are swapped. The training rows come first, then the test rows.",
    "wrong size": "The test part should have exactly `test_size` rows.",
    "not shuffled": "The test rows are one unbroken run of the table. In a sorted table, they are "
    "unlike the training rows. Shuffle before you cut.",
    "reshuffled": "The same call gives another split each time, so a test row of one cell would be "
    "a training row in the next. Make the generator inside the function, with a fixed seed.",
}


def split(m: int, test_size: int) -> tuple[Indices, Indices]:
    """The numbers of the training rows, and of the test rows."""
    rows = np.random.default_rng(0).permutation(m)
    return rows[test_size:], rows[:test_size]


def _flaw(name: str, m: int, test_size: int, **got: list[int]) -> FlawError:
    return FlawError(name, _MESSAGES[name], m=m, test_size=test_size, **got)


def _parts(function: Function, m: int, test_size: int) -> tuple[list[int], list[int]]:
    """The rows that each part picks: it may list them, or be a mask."""
    result = attempts.call(function, m, test_size)
    if not isinstance(result, tuple | list) or len(result) != 2:
        raise _flaw("not a pair", m, test_size)
    try:
        training, test = (np.arange(m)[part] for part in result)
    except (IndexError, TypeError, ValueError):
        raise _flaw("not rows", m, test_size) from None
    if training.ndim != 1 or test.ndim != 1:
        raise _flaw("not rows", m, test_size)
    return training.tolist(), test.tolist()


def _examine(function: Function) -> None:
    for m, test_size in (10, 3), (7, 5), (342, 68):
        training, test = _parts(function, m, test_size)
        is_long = m > 100  # A few rows may fall in a run, or the same way twice, by chance.
        runs = sum((row + 1) % m not in test for row in test)  # The last row leads to the first.
        flaws = {
            "repeated": len(set(training)) < len(training) or len(set(test)) < len(test),
            "leak": not set(training).isdisjoint(test),
            "left out": len(training) + len(test) < m,
            "swapped": len(training) == test_size,
            "wrong size": len(test) != test_size,
            "not shuffled": is_long and runs == 1,
            "reshuffled": is_long and set(_parts(function, m, test_size)[1]) != set(test),
        }
        for name, found in flaws.items():
            if found:
                raise _flaw(name, m, test_size, training=training, test=test)


SPLIT = Exercise(
    "split",
    split,
    hint="A generator made by `np.random.default_rng(0)` has a method `permutation(m)`, which "
    "gives the numbers 0 to m − 1 in a random order. Cut that array in two with slices.",
    judge=judge_by(_examine),
)
