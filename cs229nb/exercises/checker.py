"""Decide whether an answer is right and, if not, find the most useful thing to say about it."""

import inspect
from collections.abc import Sequence
from typing import Any

import numpy as np

from cs229nb import attempts
from cs229nb.exercises import evidence, relations, symptoms
from cs229nb.exercises.diagnosis import explain
from cs229nb.exercises.display import Finding, Verdict
from cs229nb.exercises.exercise import Exercise
from cs229nb.exercises.trials import Function, Trial
from cs229nb.quiet import quietly


def judge(exercise: Exercise, function: Function) -> Verdict:
    """The verdict on `function` as an answer to `exercise`."""
    with quietly([]):
        verdict = exercise.judge(function) if exercise.judge else _compare(exercise, function)
    if not verdict.passed and _misdeclared(function, exercise.parameters):
        call = f"{exercise.name}({', '.join(exercise.parameters)})"
        text = f"Your function is called as `{call}`: give it these parameters, in this order."
        return Verdict.wrong(Finding("parameters", text))
    return verdict


def _misdeclared(function: Function, parameters: list[str]) -> bool:
    """Does it take too few or too many arguments, or the expected ones in another order?"""
    try:
        signature = inspect.signature(function, follow_wrapped=False)
        names = list(signature.bind(*parameters).arguments)
    except TypeError:
        return True
    except ValueError:  # Compiled functions may have no signature.
        return False
    return names != parameters and sorted(names) == sorted(parameters)


def _compare(exercise: Exercise, function: Function) -> Verdict:
    trials = exercise.attempt(function, exercise.cases)
    if all(isinstance(trial.error, attempts.NotAttempted) for trial in trials):
        return Verdict.not_attempted(str(trials[0].error))
    if _failed(trials):
        return _diagnose(exercise, function, trials)
    near_misses = []  # These show a small error, and not the fault that an edge describes.
    for edge in filter(None, [exercise.other_sizes, *exercise.edges]):
        for trial in _failed(exercise.attempt(function, edge.cases)):
            if not trial.near:
                return _wrong(exercise, trial, Finding(edge.name, edge.message))
            near_misses.append(trial)
    if failed := near_misses or _failed(exercise.attempt(function, exercise.further_cases)):
        partly = Finding("", "Your function is right on some inputs, but not on this one.")
        return _wrong(exercise, failed[0], partly, *relations.find(exercise, failed))
    remarks = [
        Finding(edge.name, edge.message)
        for edge in exercise.remarks
        if _failed(exercise.attempt(function, edge.cases))
    ]
    return Verdict.right(*remarks, *_changed_arguments(exercise, function))


def _failed(trials: Sequence[Trial]) -> list[Trial]:
    return [trial for trial in trials if not trial.passed]


def _diagnose(exercise: Exercise, function: Function, trials: list[Trial]) -> Verdict:
    trial = _failed(trials)[0]
    if _remembers(exercise, function, trial):
        return Verdict.wrong(symptoms.REMEMBERS)
    if known := _known_mistakes(exercise, function, trials):
        return Verdict.wrong(*known, evidence=evidence.printed(trial.printed))
    for symptom in (*exercise.symptoms, *symptoms.GENERAL):
        if symptom.shows(trial):
            return _wrong(exercise, trial, Finding(symptom.name, symptom.message))
    differs = Finding("", "Your function does not give the expected answer on this input.")
    what = symptoms.describe(trial.error) if trial.error else differs
    clues = relations.find(exercise, trials) or _ignored_arguments(exercise, function, trials)
    return _wrong(exercise, trial, what, *clues)


def _wrong(exercise: Exercise, trial: Trial, *findings: Finding) -> Verdict:
    if isinstance(trial.error, attempts.NoReturn):
        findings = (symptoms.describe(trial.error),)
    return Verdict.wrong(*findings, evidence=evidence.example(exercise.parameters, trial))


def _remembers(exercise: Exercise, function: Function, trial: Trial) -> bool:
    """Does the same input give another answer the second time?"""
    [again] = exercise.attempt(function, [trial.case])
    if trial.got is None or again.got is None:
        return False
    return not exercise.tolerance.close(again.got, trial.got)


def _known_mistakes(exercise: Exercise, function: Function, trials: list[Trial]) -> list[Finding]:
    """The mistakes that account for every result, or for all but those of other sizes."""
    sizes = exercise.other_sizes
    resized = exercise.attempt(function, sizes.cases) if sizes else []
    if mistakes := explain(exercise, trials + resized):
        return [Finding(mistake.name, mistake.message) for mistake in mistakes]
    if sizes and (mistakes := explain(exercise, trials)):
        found = [Finding(mistake.name, mistake.message) for mistake in mistakes]
        return [*found, Finding(sizes.name, sizes.message)]
    return []


def _ignored_arguments(
    exercise: Exercise, function: Function, trials: list[Trial]
) -> list[Finding]:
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


def _changed_arguments(exercise: Exercise, function: Function) -> list[Finding]:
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
