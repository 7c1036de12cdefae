"""How an answer treats its arguments: takes them in another order, changes one, or ignores one."""

import inspect
from typing import Any

import numpy as np

from cs229nb.exercises.diagnosis.inquiry import Inquiry
from cs229nb.exercises.display import Finding
from cs229nb.exercises.passing import Outcome
from cs229nb.exercises.trials import Trial


def wrong_parameters(inquiry: Inquiry) -> list[Finding]:
    """Does it take too few or too many arguments, or the expected ones in another order?"""
    wanted = inquiry.exercise.parameters
    try:
        signature = inspect.signature(inquiry.original, follow_wrapped=False)
        names = list(signature.bind(*wanted).arguments)
    except TypeError:
        pass
    except ValueError:  # Compiled functions may have no signature.
        return []
    else:
        if names == wanted or sorted(names) != sorted(wanted):
            return []
    call = f"{inquiry.exercise.name}({', '.join(wanted)})"
    text = f"Your function is called as `{call}`: give it these parameters, in this order."
    return [Finding("parameters", text)]


def changed(outcome: Outcome) -> list[Finding]:
    """A finding, if it overwrites an array that it was given."""
    parameters = enumerate(outcome.exercise.parameters)
    names = [name for place, name in parameters if place in outcome.watch.changed]
    text = (
        f"It changes `{'` and `'.join(names)}` in place, so the caller's own array changes too. "
        "Work on a `.copy()`, or build a new array."
    )
    return [Finding("changes its arguments", text, names)] if names else []


def spoilt_argument(inquiry: Inquiry) -> list[Finding]:
    if inquiry.outcome.failed or not inquiry.outcome.spoils_arguments:
        return []
    why = Finding("", "Its results are right, but the lab goes on to use what it hands to it.")
    return [why, *changed(inquiry.outcome)]


def ignored_argument(inquiry: Inquiry) -> list[Finding]:
    """The arguments that change the right answer, but never the learner's."""
    trials = inquiry.usual
    if not trials or not all(t.got is not None and np.isfinite(t.got).all() for t in trials):
        return []
    values = np.unique(np.concatenate([trial.got for trial in trials], axis=None))
    if len(trials) > 1 and len(values) == 1:
        return [Finding("", f"It gives {values[0] + 0:.6g} whatever the input.")]
    ignored = [
        name
        for place, name in enumerate(inquiry.exercise.parameters)
        if len(values) and all(_ignores(inquiry, trial, place) for trial in trials)
    ]
    text = f"Your answer stays the same when `{'` or `'.join(ignored)}` changes, and it should not."
    return [Finding("ignored argument", text, ignored)] if ignored else []


def _ignores(inquiry: Inquiry, trial: Trial, place: int) -> bool:
    try:
        case = (*trial.case[:place], _altered(trial.case[place]), *trial.case[place + 1 :])
        [other] = inquiry.attempt([case])
    except Exception:  # It is no number, or the changed input is not a valid one.
        return False
    same = other.got is not None and np.array_equal(other.got, np.asarray(trial.got))
    return same and not inquiry.exercise.tolerance.close(other.expected, trial.expected)


def _altered(value: Any) -> Any:
    """Another valid value of the same kind: a count, a number, labels or measurements."""
    if np.ndim(value) == 0:
        return value + 1 if isinstance(value, int) else value * 0.75
    if np.isin(value, (0, 1)).all():
        return 1 - value
    return value * np.linspace(0.5, 0.9, np.size(value)).reshape(np.shape(value))
