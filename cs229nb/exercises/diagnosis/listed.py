"""What an exercise itself lists: mistakes that give just the answer's results, edges, symptoms."""

import functools
import itertools
import operator
from collections.abc import Iterator
from typing import Any

import numpy as np

from cs229nb.exercises.diagnosis.inquiry import Inquiry
from cs229nb.exercises.display import Finding
from cs229nb.exercises.exercise import FORMULA, Exercise, Mistake
from cs229nb.exercises.trials import Case, Function, Tolerance, Trial

# Looser than for passing, so that an added ε or a shaky solve does not hide the real mistake.
_ALIKE = Tolerance(of_entry=1e-5, absolute=1e-15)
_TOGETHER = Finding("", "Your results are just what these two slips would give together.")


def mistake_in_a_formula(inquiry: Inquiry) -> list[Finding]:
    return [] if inquiry.exercise.whole else _explain(inquiry, 1)


def mistake_in_an_algorithm(inquiry: Inquiry) -> list[Finding]:
    """In a longer answer, the place of the mistake is still worth a search."""
    return _explain(inquiry, 1) if inquiry.exercise.whole else []


def two_mistakes(inquiry: Inquiry) -> list[Finding]:
    return _explain(inquiry, 2)


def edge(inquiry: Inquiry) -> list[Finding]:
    """The edge that it fails, though it is right on all before it. A small error is no edge's."""
    failed = inquiry.outcome.failed
    for each in inquiry.exercise.all_edges if failed and not failed.near else ():
        # If it is right for one other size, it has no fixed size.
        cases = each.cases[:1] if each is inquiry.exercise.other_sizes else each.cases
        if failed and any(failed.case is case for case in cases):
            return [Finding(each.name, each.message)]
    return []


def symptom(inquiry: Inquiry) -> list[Finding]:
    failed = inquiry.outcome.failed
    shown = [each for each in inquiry.exercise.symptoms if failed and each.shows(failed)]
    return [Finding(each.name, each.message) for each in shown[:1]]


def _explain(inquiry: Inquiry, count: int) -> list[Finding]:
    """So many mistakes that together reproduce every trial's result."""
    trials = inquiry.all_sizes
    if not inquiry.usual or any(t.got is None for t in trials) or all(t.near for t in trials):
        return []
    results = np.concatenate([trial.got for trial in trials], axis=None)
    # Unrelated mistakes can add up to nothing at all, or to one number throughout.
    if len(np.unique(results[np.isfinite(results)])) < count:
        return []
    for mistakes, wrong in _wrong_answers(inquiry.exercise, trials[0].case, count):
        if all(_reproduces(wrong, trial) for trial in trials):
            found = [Finding(mistake.name, mistake.message) for mistake in mistakes]
            return [_TOGETHER, *found] if count > 1 else found
    return []


def _wrong_answers(
    exercise: Exercise, case: Case, count: int
) -> Iterator[tuple[list[Mistake], Function]]:
    """Each mistake, or each pair. A formula goes inside a slip, and slips are the likelier."""
    right = _keeping(exercise.answer or exercise.reference, case)
    ordered = sorted(exercise.mistakes, key=lambda mistake: mistake.group != FORMULA)
    singles = [
        (mistake, model, _keeping(functools.partial(model, right), case))
        for mistake in ordered
        for model in mistake.models
    ]
    stacks = itertools.combinations(singles, count)
    for (inner, _, wrong), *outer in sorted(stacks, key=lambda each: each[0][0].group == FORMULA):
        if not outer:
            yield [inner], wrong
        for mistake, model, _ in outer:
            if mistake.group != inner.group:
                yield [inner, mistake], functools.partial(model, wrong)


def _keeping(function: Function, case: Case) -> Function:
    """The function, worked out just once for `case`, which nearly every pair asks it for."""
    kept = functools.cache(lambda: function(*case))

    def keeping(*args: Any) -> Any:
        same = len(args) == len(case) and all(map(operator.is_, args, case))
        return kept() if same else function(*args)

    return keeping


def _reproduces(wrong: Function, trial: Trial) -> bool:
    try:
        result, got = np.asarray(wrong(*trial.case), dtype=float), np.asarray(trial.got)
        if result.size != got.size:
            return False
        # The first entry settles nearly every comparison.
        if got.size and abs(result.item(0) - got.item(0)) > 1e-3 * abs(got).max() + 1e-9:
            return False
        return _ALIKE.close(got, result)
    except (ArithmeticError, IndexError, TypeError, ValueError):  # These mistakes do not stack.
        return False
