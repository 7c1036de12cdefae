"""An answer's own variables: which are strays, and what the others come to."""

import ast
import contextlib
import inspect
import sys
from collections.abc import Iterator
from types import FrameType
from typing import Any

import numpy as np

from cs229nb import attempts, source
from cs229nb._types import Array
from cs229nb.attempts import private
from cs229nb.exercises import evidence
from cs229nb.exercises.diagnosis.inquiry import Inquiry
from cs229nb.exercises.display import Finding
from cs229nb.exercises.trials import Case, Function, Tolerance

_RIGHT = "  ← the model answer has this too"
_MOST_SHOWN = 5
_MOST_ENTRIES = 30


def stray_variables(inquiry: Inquiry) -> list[Finding]:
    """The numbers that it takes from the notebook around it, and those that it never uses."""
    function = inquiry.original
    if not inspect.isfunction(function) or not (definition := source.definition_of(function)):
        return []
    nodes = list(ast.walk(definition))
    read = [n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)]
    targets = [target for node in nodes if isinstance(node, ast.Assign) for target in node.targets]
    unused = [t.id for t in targets if isinstance(t, ast.Name) and t.id not in [*read, "_"]]
    outside = [
        name
        for name, value in sorted(inspect.getclosurevars(function).globals.items())
        if isinstance(value, int | float | np.number | np.ndarray | list)
        and name in read
        and value is not getattr(np, name, None)
        and not name.isupper()  # A constant is meant to stand outside.
    ]
    sentences = {
        "It reads `{}` from outside the function, and not from its arguments.": outside,
        "It works out `{}`, and never uses that.": list(dict.fromkeys(unused)),
    }
    return [
        Finding("", text.format("` and `".join(names)), names)
        for text, names in sentences.items()
        if names
    ]


def failing_input(inquiry: Inquiry) -> list[Finding]:
    """The input that shows the fault, with the results and the working for it."""
    exercise, outcome = inquiry.exercise, inquiry.outcome
    if outcome.judged is not None and outcome.judged.evidence and not outcome.watch.stopped:
        shown = [outcome.judged.evidence]
    elif outcome.watch.stopped or not (trial := inquiry.example):
        shown = [evidence.arguments(exercise.parameters, outcome.watch.last)]
    else:
        shown = [evidence.example(exercise.parameters, trial)]
        shown += _working(inquiry, trial.case) if trial.got is not None else []
    return [Finding("", text) for text in shown]


def _working(inquiry: Inquiry, case: Case) -> Iterator[str]:
    """Its variables, with a mark on those that the model answer has too; then those it lacks."""
    exercise, mine = inquiry.exercise, _at_the_end(inquiry.original, case)
    # The model's variables belong to its last pass, which another loop need not share.
    model = {} if exercise.whole else _at_the_end(exercise.answer or exercise.reference, case)
    same = [(a, b) for a in mine for b in model if Tolerance().close(mine[a], model[b])]
    shared, found = {a for a, _ in same}, {b for _, b in same}
    sections = {
        "Your variables, as it returned:": [
            evidence.labelled(f"  {name} = ", value) + (_RIGHT if name in shared else "")
            for name, value in mine.items()
        ],
        "On its way, the model answer has:": [
            evidence.labelled(f"  {name} = ", model[name]) for name in model if name not in found
        ],
    }
    return ("\n".join([title, *lines[:_MOST_SHOWN]]) for title, lines in sections.items() if lines)


def _at_the_end(function: Function, case: Case) -> dict[str, Array]:
    """The small numeric variables of `function` as it returns, but for counters and arguments."""
    found, debugger = {}, sys.gettrace()

    def note(frame: FrameType, event: str, result: Any) -> None:
        code = frame.f_code
        for name, value in frame.f_locals.items() if event == "return" else ():
            is_argument = name in code.co_varnames[: code.co_argcount]
            if not (is_argument or value is result or type(value) is int):
                with contextlib.suppress(attempts.AttemptError):
                    found[name] = attempts.numbers(attempts.bounded(value, 100 * _MOST_ENTRIES))

    copy, own = private.fresh(function), getattr(function, "__code__", None)
    sys.settrace(lambda frame, *_: note if frame.f_code is own else None)
    try:
        with contextlib.suppress(attempts.AttemptError):
            attempts.call(copy, *case)
    finally:
        sys.settrace(debugger)
    # In the order of the text, since that of a frame's variables differs between Pythons.
    tree = own and source.definition_of(function)
    uses = [n for n in ast.walk(tree) if isinstance(n, ast.Name)] if tree else []
    written = [n.id for n in sorted(uses, key=lambda n: (n.lineno, n.col_offset))]
    names = [name for name in [*written, *sorted(found)] if name in found]
    return {name: found[name] for name in names if 0 < found[name].size <= _MOST_ENTRIES}
