"""Give a verdict on an answer. It runs quietly, and on copies of the learner's variables."""

import dataclasses
from collections.abc import Callable
from contextvars import ContextVar

from cs229nb import attempts
from cs229nb.attempts import limits, private
from cs229nb.attempts.quiet import quietly
from cs229nb.exercises import diagnosis, evidence
from cs229nb.exercises.diagnosis import remarks
from cs229nb.exercises.diagnosis.inquiry import Inquiry
from cs229nb.exercises.display import State, Verdict
from cs229nb.exercises.exercise import Exercise
from cs229nb.exercises.passing import Outcome, assess
from cs229nb.exercises.trials import Function

# Whom to tell the verdict so far, before the long search of a whole algorithm.
MEANWHILE: ContextVar[Callable[[Verdict], None] | None] = ContextVar("meanwhile", default=None)


def _outcome(exercise: Exercise, function: Function) -> Outcome:
    attempts.require_function(function)
    return assess(exercise, private.fresh(function))


def passes(exercise: Exercise, function: Function) -> bool:
    """Whether `judge` would pass it."""
    with quietly([]), private.own_randomness():
        return _outcome(exercise, function).passed


def judge(exercise: Exercise, function: Function) -> Verdict:
    """The verdict on `function` as an answer to `exercise`."""
    with quietly([]), private.own_randomness():
        outcome = _outcome(exercise, function)
        verdict = _right(outcome, function) if outcome.passed else _wrong(outcome, function)
    if evidence.PRINTED in verdict.evidence:
        return verdict
    shown = f"{verdict.evidence}\n\n{evidence.printed(outcome.watch.printed)}"
    return dataclasses.replace(verdict, evidence=shown.strip())


def _wrong(outcome: Outcome, function: Function) -> Verdict:
    if outcome.trials and isinstance(error := outcome.trials[0].error, attempts.NotAttempted):
        return Verdict.not_attempted(str(error))
    if outcome.judged is not None and outcome.judged.state is State.WAITING:
        return outcome.judged
    inquiry = Inquiry(outcome, function)
    if outcome.exercise.whole and (tell := MEANWHILE.get()):
        tell(diagnosis.of(inquiry, searching=False))
    return diagnosis.of(inquiry)


def _right(outcome: Outcome, function: Function) -> Verdict:
    """A pass, with a remark on each place where the answer would break."""
    with limits.watched():
        found, shown = remarks.on(Inquiry(outcome, function))
    if outcome.judged is None or (found and not outcome.judged.names):
        return Verdict.right(*found, evidence=shown)
    return dataclasses.replace(outcome.judged, findings=(*outcome.judged.findings, *found))
