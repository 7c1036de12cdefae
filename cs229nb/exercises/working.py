"""The values that an answer works out on its way, set beside those of the model answer."""

import contextlib
import sys
from types import FrameType
from typing import Any

from cs229nb import attempts
from cs229nb._types import Array
from cs229nb.exercises.evidence import labelled
from cs229nb.exercises.exercise import Exercise
from cs229nb.exercises.trials import Case, Function, Tolerance

_RIGHT = "  ← the model answer has this too"
_MOST_SHOWN = 5
_MOST_ENTRIES = 30


def compared(exercise: Exercise, function: Function, case: Case) -> str:
    """Its variables, with a mark on those that the model answer has too; then those it lacks."""
    mine = _variables(function, case)
    # The model's variables belong to its last pass, which another loop need not share.
    model = {} if exercise.whole else _variables(exercise.answer or exercise.reference, case)
    same = [(a, b) for a in mine for b in model if Tolerance().close(mine[a], model[b])]
    shared, found = {a for a, _ in same}, {b for _, b in same}
    sections = {
        "Your variables, as it returned:": [
            labelled(f"  {name} = ", value) + (_RIGHT if name in shared else "")
            for name, value in mine.items()
        ],
        "On its way, the model answer has:": [
            labelled(f"  {name} = ", value) for name, value in model.items() if name not in found
        ],
    }
    shown = ["\n".join([title, *lines[:_MOST_SHOWN]]) for title, lines in sections.items() if lines]
    return "".join(f"\n\n{section}" for section in shown)


def _variables(function: Function, case: Case) -> dict[str, Array]:
    """The small numeric variables of `function` as it returns, but for counters and arguments."""
    code, last = getattr(function, "__code__", None), {}

    def note(frame: FrameType, event: str, result: Any) -> None:
        if event == "return" and frame.f_code is code:
            last.update({k: value for k, value in frame.f_locals.items() if value is not result})

    profiler = sys.getprofile()
    sys.setprofile(note)
    try:
        with contextlib.suppress(attempts.AttemptError):
            attempts.call(function, *case)
    finally:
        sys.setprofile(profiler)
    found = {}
    for name, value in last.items():
        if code and name not in code.co_varnames[: code.co_argcount] and type(value) is not int:
            with contextlib.suppress(attempts.AttemptError):
                found[name] = attempts.numbers(value)
    return {name: value for name, value in found.items() if 0 < value.size <= _MOST_ENTRIES}
