"""A failed trial written out, so that the learner can repeat it by hand."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from cs229nb.attempts.errors import own_lines
from cs229nb.exercises.trials import Case, Trial

_ENTRIES = 20
_ROWS = 10
_LARGEST_TABLE = 200
PRINTED = "Your function printed:"
_PRINTED_LINES = 6
_PRINTED_WIDTH = 100


def example(parameters: Sequence[str], trial: Trial) -> str:
    """Any exception, then the input, what was expected, what was got and what was printed."""
    lines = [exception(trial.error), arguments(parameters, trial.case)]
    digits = _digits(trial)
    lines.append(labelled("expected ", trial.expected, digits))
    if trial.got is not None:
        lines.append(labelled("got      ", trial.got, digits))
    return "\n".join([*lines, printed(trial.printed)]).strip()


def exception(error: BaseException | None) -> str:
    """The line that raised, if one did, and the shapes of the arrays that it names."""
    if error is None or error.__cause__ is None:
        return ""
    shapes = [
        f"{name} has shape {value.shape}"
        for frame, _, line in own_lines(error.__cause__)[-1:]
        for name in dict.fromkeys(re.findall(r"(?<![.\w])\w+", line))
        if isinstance(value := frame.f_locals.get(name), np.ndarray)
    ]
    return f"{error}\n" + (f"There, {', '.join(shapes)}.\n" if shapes else "")


def arguments(parameters: Sequence[str], case: Case) -> str:
    """A line or a few for each argument."""
    pairs = zip(parameters, case, strict=False)
    return "\n".join(labelled(f"{name} = ", value) for name, value in pairs)


def printed(text: str) -> str:
    """The first few lines that the function printed in one call."""
    lines = text.splitlines()
    kept = [line[:_PRINTED_WIDTH] for line in lines[:_PRINTED_LINES]]
    more = ["…"] if len(lines) > _PRINTED_LINES else []
    return "\n".join([PRINTED, *kept, *more]) if lines else ""


def labelled(label: str, value: Any, digits: int = 6) -> str:
    """`label`, then `value` as a Python literal, with a matrix's rows aligned."""
    array = np.asarray(value)
    if array.ndim > 1 and array.size > _LARGEST_TABLE:
        text = f"a table of shape {array.shape}"
    elif array.dtype.kind in "biuf":
        text = _literal(array, digits)
    else:  # words, or a function
        text = getattr(value, "__name__", None) or repr(array.tolist())
    return label + text.replace("\n", "\n" + " " * (len(label) + 1))


def _literal(array: Any, digits: int) -> str:
    if array.ndim == 0:
        return f"{array + 0:.{digits}g}"
    shown = _ROWS if array.ndim > 1 else _ENTRIES
    entries = [_literal(entry, digits) for entry in array[:shown]]
    if len(array) > shown:
        entries.append(f"… {len(array)} in all")
    return "[" + (",\n" if array.ndim > 1 else ", ").join(entries) + "]"


def _digits(trial: Trial) -> int:
    """Few digits, but enough to show a difference."""
    if trial.got is None:
        return 5
    differ = (d for d in (5, 8, 11) if _literal(trial.got, d) != _literal(trial.expected, d))
    return next(differ, 5)
