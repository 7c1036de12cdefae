"""How an answer treats its arguments: it takes others than it is given, or changes one."""

import inspect

from cs229nb.exercises.diagnosis.inquiry import Inquiry
from cs229nb.exercises.display import Finding
from cs229nb.exercises.passing import Outcome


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
    """A lab refuses this in any case, and it may be the cause of whatever else is wrong."""
    return changed(inquiry.outcome) if inquiry.outcome.spoils_arguments else []


def otherwise_right(inquiry: Inquiry) -> list[Finding]:
    text = "Its results are right, but the lab's later cells need those arrays as they were."
    return [] if inquiry.outcome.failed else [Finding("", text)]
