"""Experiments on an answer: call it again, on the same or a changed input, and see what moves."""

import contextlib
import dis
import itertools
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from cs229nb import attempts
from cs229nb._types import PlainError
from cs229nb.exercises.display import Finding
from cs229nb.exercises.exercise import Exercise
from cs229nb.exercises.trials import Case, Function, Tolerance, Trial

_TAMINGS: dict[str, Callable[[Any], Any]] = {
    "is made positive": np.abs,
    "is rounded up to whole numbers": np.ceil,
    "is sorted": lambda value: np.sort(value, axis=0) if np.ndim(value) else value,
}
_CHANGES: dict[str, Callable[[Any], Any]] = {
    "−{}": np.negative,
    "{}²": np.square,
    "the square root of {}": np.sqrt,
    "1/{}": lambda value: 1 / value,
    "2 × {}": lambda value: 2 * value,
    "{}/2": lambda value: value / 2,
    "{} + 1": lambda value: value + 1,
    "{} − 1": lambda value: value - 1,
    "1 − {}": lambda value: 1 - value,
    "the transpose of {}": np.transpose,
}
_HAND_ROWS = 4


def _with(case: Case, position: int, value: Any) -> Case:
    return (*case[:position], value, *case[position + 1 :])


def other_arguments(exercise: Exercise, trials: Sequence[Trial]) -> list[Finding]:
    """A finding if each result is the right one for a swapped pair, or for one changed argument."""
    same = Tolerance(of_entry=1e-7)
    if any(trial.got is None or not np.isfinite(trial.got).all() for trial in trials):
        return []
    for words, change in _changes(exercise.parameters[: min(len(t.case) for t in trials)]):
        agreed = 0
        for trial in trials:
            with contextlib.suppress(PlainError, TypeError, ArithmeticError):  # no valid input
                if not same.close(np.asarray(trial.got), exercise.expected(change(trial.case))):
                    break
                agreed += not trial.fair
        else:
            if agreed > 1:
                return [Finding("", f"Your answer is what the right one would be with {words}.")]
    return []


def _changes(parameters: Sequence[str]) -> Iterator[tuple[str, Callable[..., Case]]]:
    names = [f"`{name}`" for name in parameters]
    for i, j in itertools.combinations(range(len(names)), 2):
        words = f"{names[i]} and {names[j]} swapped"
        yield words, lambda case, i=i, j=j: _with(_with(case, i, case[j]), j, case[i])
    for (i, name), (words, change) in itertools.product(enumerate(names), _CHANGES.items()):
        words = f"{words.format(name)} in place of {name}"
        yield words, lambda case, i=i, change=change: _with(case, i, change(case[i]))


def smallest(exercise: Exercise, function: Function, failed: Sequence[Trial]) -> Trial:
    """The failed trial with the fewest numbers, cut to a few rows if those fail in the same way."""
    trial = min(failed, key=lambda trial: trial.size)
    m, *columns = np.shape(trial.case[0]) or (0,)
    size = max(_HAND_ROWS, sum(columns) + 1)
    for first in range(0 if exercise.whole else min(m // size, 20)):
        rows = slice(first * size, (first + 1) * size)
        case = tuple(arg[rows] if np.shape(arg)[:1] == (m,) else arg for arg in trial.case)
        with contextlib.suppress(Exception):  # These rows are not a valid input.
            [cut] = exercise.attempt(function, [case])
            if not (cut.near or cut.error or trial.error) and np.isfinite(cut.expected).all():
                return cut
    return trial


def first_nan(function: Function, trial: Trial) -> list[Finding]:
    """For a result that is not finite, the line at which numpy first met trouble."""
    if trial.got is None or np.isfinite(trial.got).all():
        return []
    try:
        attempts.call(np.errstate(all="raise", under="ignore")(function), *trial.case)
    except attempts.AttemptError as error:
        if isinstance(error.__cause__, FloatingPointError):
            text = str(error).replace(" raised FloatingPointError:", " is where it starts:")
            return [Finding("", text)] if text.startswith("Line") else []
    return []


def unused_values(function: Function) -> list[Finding]:
    """A finding for the variables that the function works out and never reads."""
    if not hasattr(function, "__code__"):
        return []
    steps = list(dis.get_instructions(function))
    stored = [
        step.argval
        for before, step in itertools.pairwise(steps)
        if step.opname == "STORE_FAST"
        and not before.opname.startswith(("FOR", "UNPACK", "STORE", "SWAP"))
    ]
    read = {name for step in steps if "LOAD" in step.opname for name in step.argrepr.split(", ")}
    names = [f"`{name}`" for name in dict.fromkeys(stored) if name not in read and name != "_"]
    return (
        [Finding("", f"It works out {' and '.join(names)}, and never uses that.")] if names else []
    )


def outside_values(function: Function) -> list[Finding]:
    """A finding for the numbers and arrays that the function takes from the notebook around it."""
    if not hasattr(function, "__code__"):
        return []
    loads = [i.argval for i in dis.get_instructions(function) if i.opname == "LOAD_GLOBAL"]
    names = [
        f"`{name}`"
        for name in dict.fromkeys(loads)
        if isinstance(function.__globals__.get(name), int | float | np.number | np.ndarray)
        and name not in ("pi", "e", "inf", "nan")
    ]
    text = f"It reads {' and '.join(names)} from outside the function, not from its arguments."
    return [Finding("", text)] if names else []


def remembers(exercise: Exercise, function: Function, trial: Trial) -> bool:
    """Does the same input give another answer the second time?"""
    [again] = exercise.attempt(function, [trial.case])
    if trial.got is None or again.got is None:
        return False
    return not exercise.tolerance.close(again.got, trial.got)


def tame_inputs(exercise: Exercise, function: Function, failed: list[Trial]) -> list[Finding]:
    """A finding if one change to one argument, such as dropping its signs, cures every failure."""
    for position, name in enumerate(exercise.parameters):
        for words, tame in _TAMINGS.items():
            try:
                cases = [_with(t.case, position, tame(t.case[position])) for t in failed]
                cured = all(trial.passed for trial in exercise.attempt(function, cases))
            except Exception:  # The changed input is not a valid one.
                continue
            if cured:
                return [Finding("", f"It comes out right once `{name}` {words}.")]
    return []


def ignored_arguments(exercise: Exercise, function: Function, trials: list[Trial]) -> list[Finding]:
    """A finding for the arguments that change the right answer but never the learner's."""
    results = [trial.got for trial in trials if trial.got is not None and trial.got.size]
    values = np.unique(np.concatenate([[], *results], axis=None))
    if len(results) == len(trials) > 1 and len(values) == 1 and np.isfinite(values[0]):
        return [Finding("", f"It gives {values[0] + 0:.6g} whatever the input.")]
    ignored = [
        f"`{name}`"
        for position, name in enumerate(exercise.parameters)
        if all(_ignores(exercise, function, trial, position) for trial in trials)
    ]
    if not ignored:
        return []
    text = f"Your answer stays the same when {' or '.join(ignored)} changes, and it should not."
    return [Finding("ignored argument", text)]


def _ignores(exercise: Exercise, function: Function, trial: Trial, position: int) -> bool:
    if trial.got is None or not trial.got.size or not np.isfinite(trial.got).all():
        return False
    try:
        case = _with(trial.case, position, _altered(trial.case[position]))
        [other] = exercise.attempt(function, [case])
    except Exception:  # It is no number, or the changed input is not a valid one.
        return False
    return (
        other.got is not None
        and np.array_equal(other.got, trial.got)
        and not exercise.tolerance.close(other.expected, trial.expected)
    )


def _altered(value: Any) -> Any:
    """Another valid value of the same kind: a count, a number, labels or measurements."""
    if np.ndim(value) == 0:
        return value + 1 if isinstance(value, int) else value * 0.75
    if np.isin(value, (0, 1)).all():
        return 1 - value
    return value * np.linspace(0.5, 0.9, np.size(value)).reshape(np.shape(value))


def changed_arguments(exercise: Exercise, function: Function) -> list[Finding]:
    """A remark on a right answer that overwrites an array which it was given."""
    case, changed = exercise.cases[0], []

    def watched(*copies: Any) -> Any:
        result = function(*copies)
        for name, before, after in zip(exercise.parameters, case, copies, strict=False):
            if isinstance(before, np.ndarray) and not np.array_equal(before, after):
                changed.append(f"`{name}`")
        return result

    exercise.attempt(watched, [case])
    if not changed:
        return []
    text = (
        f"It changes {' and '.join(changed)} in place, so the caller's own array changes too. "
        "Building a new array is safer."
    )
    return [Finding("changes its arguments", text)]
