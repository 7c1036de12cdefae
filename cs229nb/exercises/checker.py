"""Decide whether an answer is right and, if not, find the most useful thing to say about it."""

import dataclasses
import functools
import inspect
import time
from collections.abc import Callable, Sequence
from contextvars import ContextVar

import numpy as np

from cs229nb import attempts
from cs229nb.attempts import limits as _limits
from cs229nb.attempts.quiet import quietly
from cs229nb.exercises import evidence, probes, relations, repair, symptoms, working
from cs229nb.exercises.diagnosis import explain
from cs229nb.exercises.display import Finding, State, Verdict
from cs229nb.exercises.exercise import Edge, Exercise
from cs229nb.exercises.trials import Function, Trial, is_extreme

# How far into a check the search for a repair may run: for a formula, and for a whole algorithm.
SEARCH_SECONDS = {False: 0.07, True: 0.7}
# Whom to tell the verdict so far, before the long search of a whole algorithm.
MEANWHILE: ContextVar[Callable[[Verdict], None] | None] = ContextVar("meanwhile", default=None)
_LONG = 300  # numbers

_DIFFERS = Finding("", "Your function does not give the expected answer on this input.")
_PARTLY = Finding("", "Your function is right on some inputs, but not on this one.")
_TOGETHER = Finding("", "Your results are just what these two slips would give together.")
_INEXACT = Finding(
    "inexact",
    "On this input it differs a little from the exact answer, as it does when a small constant is "
    "added or a value is clipped. That is harmless until the values are as small as the change.",
)
_EXTREME = Finding(
    "extreme",
    "It breaks on very large or very small values, such as these. Any fixed number that stands for "
    "tiny or huge stops being so when the data is in other units.",
)


def judge(exercise: Exercise, function: Function) -> Verdict:
    """The verdict on `function` as an answer to `exercise`."""
    until = time.process_time() + SEARCH_SECONDS[exercise.whole]
    with quietly([]):
        with _limits.shared() as left:
            verdict = exercise.judge(function) if exercise.judge else compare(exercise, function)
        if left.spent_on is not None:
            given = evidence.arguments(exercise.parameters, left.spent_on)
            verdict = Verdict.wrong(Finding("too slow", attempts.TOO_SLOW), evidence=given)
        elif not verdict.passed:
            verdict = _located(exercise, function, verdict, until)
    if left.printed and evidence.PRINTED not in verdict.evidence:
        shown = f"{verdict.evidence}\n\n{evidence.printed(left.printed)}"
        return dataclasses.replace(verdict, evidence=shown.lstrip())
    return verdict


def _located(exercise: Exercise, function: Function, verdict: Verdict, until: float) -> Verdict:
    """A failing verdict, with the place of the fault if that can be found."""
    if _misdeclared(function, exercise.parameters):
        call = f"{exercise.name}({', '.join(exercise.parameters)})"
        text = f"Your function is called as `{call}`: give it these parameters, in this order."
        return Verdict.wrong(Finding("parameters", text))
    known = [name for name in verdict.names if name in {m.name for m in exercise.mistakes}]
    if verdict.state is not State.WRONG or (len(known) == 1 and not exercise.whole):
        return verdict
    if exercise.whole and len(known) < 2 and (tell := MEANWHILE.get()):
        tell(verdict)
    brief = functools.partial(passes, exercise, hurried=True)
    pointer = repair.find(function, brief, until, vague=len(known) > 1 or not verdict.names)
    # Several mistakes that happen to add up to its results explain less than one change does.
    findings = pointer if pointer and len(known) > 1 else [*verdict.findings, *pointer]
    return dataclasses.replace(verdict, findings=tuple(findings))


def passes(exercise: Exercise, function: Function, *, hurried: bool = False) -> bool:
    """Whether `judge` would pass it. If `hurried`, it gets a moment, and no long input."""
    seconds = SEARCH_SECONDS[exercise.whole] / 3 if hurried else _limits.SECONDS
    with quietly([]), _limits.shared(seconds):
        if exercise.judge:
            return exercise.judge(function).passed
        cases = [*exercise.cases, *(case for edge in _edges(exercise) for case in edge.cases)]
        cases += [case for case in exercise.further_cases if not is_extreme(case)]
        cases = [case for case in cases if not hurried or np.size(case[0]) < _LONG]
        return all(exercise.attempt(function, [case])[0].fair for case in cases)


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


def _edges(exercise: Exercise) -> list[Edge]:
    return [edge for edge in (exercise.other_sizes, *exercise.edges) if edge]


def _failed(trials: Sequence[Trial]) -> list[Trial]:
    return [trial for trial in trials if not trial.fair]


def compare(exercise: Exercise, function: Function) -> Verdict:
    """The verdict from the exercise's cases alone. A `judge` may use it for a part of its work."""
    tried = exercise.attempt(function, exercise.cases)
    if all(isinstance(trial.error, attempts.NotAttempted) for trial in tried):
        return Verdict.not_attempted(str(tried[0].error))
    if isinstance(tried[0].error, attempts.AskedForInput):
        return Verdict.wrong(Finding("asks for input", str(tried[0].error)))
    if _failed(tried):
        return _diagnose(exercise, function, tried)
    for edge in _edges(exercise):
        trials = exercise.attempt(function, edge.cases)
        tried = [*tried, *trials]
        if edge is exercise.other_sizes and _failed(trials) and trials[0].fair:
            continue  # No size is fixed, since one other size works.
        for trial in _failed(trials):
            if not trial.near:  # A small error is not the edge's fault.
                finding = Finding(edge.name, edge.message)
                return _wrong(exercise, function, trial, finding, *relations.find(exercise, tried))
    further = exercise.attempt(function, exercise.further_cases)
    if failed := _failed([*tried, *(trial for trial in further if not is_extreme(trial.case))]):
        smallest = probes.smallest(exercise, function, failed)
        return _wrong(exercise, function, smallest, _PARTLY, *relations.find(exercise, [smallest]))
    return _right(exercise, function, [*tried, *further])


def _right(exercise: Exercise, function: Function, tried: list[Trial]) -> Verdict:
    """A pass, with a remark on each place where the answer would break."""
    remarks = [
        Finding(edge.name, edge.message)
        for edge in exercise.remarks
        if _failed(exercise.attempt(function, edge.cases))
    ]
    shown = ""
    if not remarks and (off := _failed(tried) or [trial for trial in tried if not trial.passed]):
        remarks = [_INEXACT if off[0].fair else _EXTREME]
        shown = evidence.example(exercise.parameters, min(off, key=lambda trial: trial.size))
    return Verdict.right(*remarks, *probes.changed_arguments(exercise, function), evidence=shown)


def _diagnose(exercise: Exercise, function: Function, trials: list[Trial]) -> Verdict:
    failed = _failed(trials)
    trial = failed[0]
    if probes.remembers(exercise, function, trial):
        return Verdict.wrong(symptoms.REMEMBERS)
    sizes = exercise.other_sizes
    everything = trials + (exercise.attempt(function, sizes.cases) if sizes else [])
    if known := _known(exercise, everything):
        return Verdict.wrong(*known, evidence=evidence.printed(trial.printed))
    clues = relations.find(exercise, everything) or probes.other_arguments(exercise, everything)
    if sizes and not clues and (known := _known(exercise, trials)):
        # With other sizes it goes wrong in some further way, so this holds for two columns alone.
        return Verdict.wrong(*known, Finding(sizes.name, symptoms.AND_OTHER_SIZES))
    ignored = probes.ignored_arguments(exercise, function, trials)
    for symptom in (*exercise.symptoms, *symptoms.GENERAL):
        for shown in (trial, *(other for other in failed[1:] if other.raised)):
            if symptom.shows(shown):
                finding = Finding(symptom.name, symptom.message)
                return _wrong(exercise, function, shown, finding, *ignored)
    clues = ignored or clues or relations.find(exercise, trials)
    if trial.error:
        return _wrong(exercise, function, trial, symptoms.describe(trial.error), *clues)
    clues = clues or probes.tame_inputs(exercise, function, failed)
    heading = _PARTLY if len(failed) < len(trials) else _DIFFERS
    return _wrong(exercise, function, probes.smallest(exercise, function, failed), heading, *clues)


def _wrong(exercise: Exercise, function: Function, trial: Trial, *findings: Finding) -> Verdict:
    if isinstance(trial.error, attempts.NoReturn):
        findings = (symptoms.describe(trial.error),)
    findings += (*probes.first_nan(function, trial), *probes.outside_values(function))
    findings += (*probes.unused_values(function),)
    shown = evidence.example(exercise.parameters, trial)
    if trial.got is not None:
        shown += working.compared(exercise, function, trial.case)
    return Verdict.wrong(*findings, evidence=shown)


def _known(exercise: Exercise, trials: list[Trial]) -> list[Finding]:
    found = [Finding(mistake.name, mistake.message) for mistake in explain(exercise, trials)]
    return [_TOGETHER, *found] if len(found) > 1 else found
