"""Decide whether an answer is right and, if not, find the most useful thing to say about it."""

import inspect
from collections.abc import Sequence

import numpy as np

from cs229nb import attempts
from cs229nb._quiet import quietly
from cs229nb.exercises import evidence, probes, relations, symptoms
from cs229nb.exercises.diagnosis import explain
from cs229nb.exercises.display import Finding, Verdict
from cs229nb.exercises.exercise import Exercise
from cs229nb.exercises.trials import Function, Trial

_DIFFERS = Finding("", "Your function does not give the expected answer on this input.")
_PARTLY = Finding("", "Your function is right on some inputs, but not on this one.")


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
    if isinstance(trials[0].error, attempts.AskedForInput):
        return Verdict.wrong(Finding("asks for input", str(trials[0].error)))
    if _failed(trials):
        return _diagnose(exercise, function, trials)
    unexplained = []
    for edge in filter(None, [exercise.other_sizes, *exercise.edges]):
        trials = exercise.attempt(function, edge.cases)
        for trial in _failed(trials):
            # A small error is not the edge's fault; nor is a size fixed if one other size works.
            if not trial.near and not (edge is exercise.other_sizes and trials[0].passed):
                return _wrong(exercise, trial, Finding(edge.name, edge.message))
            unexplained.append(trial)
    if failed := unexplained or _failed(exercise.attempt(function, exercise.further_cases)):
        smallest = min(failed, key=lambda trial: np.size(trial.case[0]))
        return _wrong(exercise, smallest, _PARTLY, *relations.find(exercise, [smallest]))
    remarks = [
        Finding(edge.name, edge.message)
        for edge in exercise.remarks
        if _failed(exercise.attempt(function, edge.cases))
    ]
    return Verdict.right(*remarks, *probes.changed_arguments(exercise, function))


def _failed(trials: Sequence[Trial]) -> list[Trial]:
    return [trial for trial in trials if not trial.passed]


def _diagnose(exercise: Exercise, function: Function, trials: list[Trial]) -> Verdict:
    failed = _failed(trials)
    trial = failed[0]
    if probes.remembers(exercise, function, trial):
        return Verdict.wrong(symptoms.REMEMBERS)
    if known := _known_mistakes(exercise, function, trials):
        return Verdict.wrong(*known, evidence=evidence.printed(trial.printed))
    ignored = probes.ignored_arguments(exercise, function, trials)
    for symptom in (*exercise.symptoms, *symptoms.GENERAL):
        for shown in (trial, *(other for other in failed[1:] if other.raised)):
            if symptom.shows(shown):
                return _wrong(exercise, shown, Finding(symptom.name, symptom.message), *ignored)
    clues = relations.find(exercise, trials) or ignored
    if trial.error:
        return _wrong(exercise, trial, symptoms.describe(trial.error), *clues)
    clues = clues or probes.tame_inputs(exercise, function, failed)
    return _wrong(exercise, trial, _PARTLY if len(failed) < len(trials) else _DIFFERS, *clues)


def _wrong(exercise: Exercise, trial: Trial, *findings: Finding) -> Verdict:
    if isinstance(trial.error, attempts.NoReturn):
        findings = (symptoms.describe(trial.error),)
    return Verdict.wrong(*findings, evidence=evidence.example(exercise.parameters, trial))


def _known_mistakes(exercise: Exercise, function: Function, trials: list[Trial]) -> list[Finding]:
    """The mistakes that account for every result, or for all but those of other sizes."""
    sizes = exercise.other_sizes
    resized = exercise.attempt(function, sizes.cases) if sizes else []
    if mistakes := explain(exercise, trials + resized):
        return [Finding(mistake.name, mistake.message) for mistake in mistakes]
    # A relation that holds at every size shows that no size is assumed.
    unrelated = sizes and not relations.find(exercise, trials + resized)
    if sizes and unrelated and (mistakes := explain(exercise, trials)):
        found = [Finding(mistake.name, mistake.message) for mistake in mistakes]
        return [*found, Finding(sizes.name, sizes.message)]
    return []
