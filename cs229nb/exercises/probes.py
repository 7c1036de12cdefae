"""Experiments on an answer: call it again, on the same or a changed input, and see what moves."""

from collections.abc import Callable
from typing import Any

import numpy as np

from cs229nb.exercises.display import Finding
from cs229nb.exercises.exercise import Exercise
from cs229nb.exercises.trials import Function, Trial

_TAMINGS: dict[str, Callable[[Any], Any]] = {
    "is made positive": np.abs,
    "is rounded up to whole numbers": np.ceil,
    "is sorted": lambda value: np.sort(value, axis=0) if np.ndim(value) else value,
}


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
                cases = [
                    (
                        *trial.case[:position],
                        tame(trial.case[position]),
                        *trial.case[position + 1 :],
                    )
                    for trial in failed
                ]
                cured = all(trial.passed for trial in exercise.attempt(function, cases))
            except (TypeError, ValueError):  # The changed input is not a valid one.
                continue
            if cured:
                return [Finding("", f"It comes out right once `{name}` {words}.")]
    return []


def ignored_arguments(exercise: Exercise, function: Function, trials: list[Trial]) -> list[Finding]:
    """A finding for the arguments that change the right answer but never the learner's."""
    ignored = [
        f"`{name}`"
        for position, name in enumerate(exercise.parameters)
        if all(_ignores(exercise, function, trial, position) for trial in trials)
    ]
    if not ignored:
        return []
    text = (
        f"Your answer stays the same when {' or '.join(ignored)} changes. Is it left out, or does "
        "a fixed number or a variable from another cell stand in its place?"
    )
    return [Finding("ignored argument", text)]


def _ignores(exercise: Exercise, function: Function, trial: Trial, position: int) -> bool:
    case = list(trial.case)
    if callable(case[position]) or trial.got is None or not np.isfinite(trial.got).all():
        return False
    case[position] = _altered(case[position])
    [other] = exercise.attempt(function, [tuple(case)])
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
    return value * np.linspace(0.5, 0.9, value.size).reshape(value.shape)


def changed_arguments(exercise: Exercise, function: Function) -> list[Finding]:
    """A remark on a right answer that overwrites an array which it was given."""
    case, changed = exercise.cases[0], []

    def watched(*copies: Any) -> Any:
        result = function(*copies)
        for name, before, after in zip(exercise.parameters, case, copies, strict=True):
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
