"""What is worth knowing about an answer that has passed: where it would break."""

import contextlib

import numpy as np

from cs229nb.exercises import evidence
from cs229nb.exercises.diagnosis import arguments
from cs229nb.exercises.diagnosis.inquiry import Inquiry
from cs229nb.exercises.display import Finding
from cs229nb.exercises.trials import is_extreme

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
_INTEGERS = Finding(
    "integer inputs",
    "It goes wrong when it is given arrays of integers. An array that is made from those, as by "
    "`np.zeros_like` or `.copy()`, cannot hold fractions.",
)


def on(inquiry: Inquiry) -> tuple[list[Finding], str]:
    """The remarks, and the example that one of them speaks of."""
    exercise, shown = inquiry.exercise, ""
    remarks = [
        Finding(edge.name, edge.message)
        for edge in exercise.remarks
        if not all(trial.fair for trial in inquiry.attempt(edge.cases))
    ]
    extremes = inquiry.attempt(list(filter(is_extreme, exercise.further_cases)))
    inexact = [trial for trial in (*inquiry.outcome.trials, *extremes) if not trial.passed]
    if inexact and not remarks:
        off = min(inexact, key=lambda trial: (trial.fair, trial.size))
        remarks = [_INEXACT if off.fair else _EXTREME]
        shown = evidence.example(exercise.parameters, off)
    return remarks + (arguments.changed(inquiry.outcome) or _on_integers(inquiry)), shown


def _on_integers(inquiry: Inquiry) -> list[Finding]:
    """Is it right on some whole numbers as floats, and wrong on the same ones as integers?"""
    for case in inquiry.exercise.required[:2]:
        twins = [
            tuple(arg.round().astype(kind) if _is_floats(arg) else arg for arg in case)
            for kind in (float, int)
        ]
        with contextlib.suppress(Exception):  # Rounded, they are no valid input.
            floats, integers = inquiry.attempt(twins)
            if floats.fair and not integers.fair:
                return [_INTEGERS]
    return []


def _is_floats(arg: object) -> bool:
    return isinstance(arg, np.ndarray) and arg.dtype.kind == "f"
