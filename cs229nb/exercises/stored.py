"""Exercises that hold results in place of a solution, for work that is marked.

`dumps` runs an exercise's solution and mistakes on its inputs, and keeps only what they return.
`load` makes exercises of that again, which the checker treats like any other. Its experiments on
inputs that were not stored find no right answer to compare with, and so say nothing.
"""

import functools
import inspect
import json
import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from cs229nb import attempts
from cs229nb._types import Array, PlainError
from cs229nb.attempts import limits, private
from cs229nb.exercises import checker, index
from cs229nb.exercises.exercise import Edge, Exercise, formula
from cs229nb.exercises.trials import Case, Function, Tolerance


class _Table:
    """Stands in for a function, on the inputs for which its results were stored."""

    def __init__(self, parameters: list[str], cases: list[Any], results: list[Any]) -> None:
        kind = inspect.Parameter.POSITIONAL_OR_KEYWORD
        self.__signature__ = inspect.Signature([inspect.Parameter(p, kind) for p in parameters])
        self._results = dict(zip(map(json.dumps, cases), results, strict=False))

    def __call__(self, *case: Any) -> Array:
        key = json.dumps(written(case))
        if key not in self._results:
            raise PlainError("No result is stored for this input.")
        return np.array(self._results[key])


def written(case: Case) -> list[Any]:
    """A case as plain lists and numbers."""
    if any(np.asarray(arg).dtype.kind not in "biuf" for arg in case):
        raise PlainError("Only numbers, and arrays of numbers, can be stored as inputs.")
    return [np.asarray(arg).tolist() for arg in case]


def _read(case: list[Any]) -> Case:
    return tuple(np.array(arg) if isinstance(arg, list) else arg for arg in case)


def every_case(exercise: Exercise) -> list[Case]:
    """The ordinary cases, and then those of each edge."""
    return [*exercise.cases, *(case for edge in exercise.edges for case in edge.cases)]


def dumps(exercises: Iterable[Exercise]) -> str:
    """The exercises as JSON, with no code in it."""
    return "[\n" + ",\n".join(json.dumps(_entry(exercise)) for exercise in exercises) + "\n]\n"


def _entry(exercise: Exercise) -> dict[str, Any]:
    for field in ("judge", "also", "symptoms", "other_sizes", "further_cases", "remarks"):
        if getattr(exercise, field):
            raise PlainError(f"{exercise.name} cannot be stored with its `{field}`.")

    def wrong(model: Function) -> list[Any]:
        function = functools.partial(model, exercise.reference)
        return [attempts.numbers(attempts.call(function, *c)).tolist() for c in exercise.cases]

    return {
        "name": exercise.name,
        "parameters": exercise.parameters,
        "hint": exercise.hint,
        "tolerance": exercise.tolerance,
        "parts": exercise.parts,
        "whole": exercise.whole,
        "cases": [written(case) for case in exercise.cases],
        "edges": [(e.name, e.message, list(map(written, e.cases))) for e in exercise.edges],
        "results": [exercise.expected(case).tolist() for case in every_case(exercise)],
        "mistakes": [(m.name, m.message, list(map(wrong, m.models))) for m in exercise.mistakes],
    }


def _exercise(entry: dict[str, Any]) -> Exercise:
    cases = entry["cases"] + [case for _, _, each in entry["edges"] for case in each]
    table = functools.partial(_Table, entry["parameters"], cases)
    return Exercise(
        entry["name"],
        table(entry["results"]),
        hint=entry["hint"],
        tolerance=Tolerance(*entry["tolerance"]),
        parts=tuple(entry["parts"]),
        whole=entry["whole"],
        cases=list(map(_read, entry["cases"])),
        edges=[Edge(name, text, list(map(_read, each))) for name, text, each in entry["edges"]],
        mistakes=[formula(name, text, *map(table, each)) for name, text, each in entry["mistakes"]],
    )


def load(path: str | os.PathLike[str]) -> None:
    """Make the exercises in a file known by name to `check`, `hint` and `ready`."""
    try:
        exercises = [_exercise(entry) for entry in json.loads(Path(path).read_bytes())]
    except FileNotFoundError:
        raise PlainError(f"{path} is missing. Keep it in the notebook's own folder.") from None
    except (KeyError, TypeError, ValueError):
        raise PlainError(f"{path} is damaged. Get a fresh copy of it.") from None
    for exercise in exercises:
        known = index.tasks().get(exercise.name)
        if known and not isinstance(getattr(known, "solution", None), _Table):
            raise PlainError(f"The course has its own {exercise.name!r}: choose another name.")
    index.tasks().update({exercise.name: exercise for exercise in exercises})


def results(function: Function, cases: Sequence[list[Any]]) -> Array:
    """What `function` gives for `written` cases, end to end."""
    with private.own_randomness(), limits.watched():
        function = private.fresh(function)
        each = [attempts.numbers(attempts.call(function, *_read(case))) for case in cases]
    return np.concatenate(each, axis=None)


def carry_forward(name: str, notebook: dict[str, Any], earlier: str) -> None:
    """Let the answer `name` call right earlier answers, if it passes that way.

    `earlier` is the code that defines them. They replace the notebook's own only during a call.
    """
    right: dict[str, Any] = {}
    exec(earlier, right)
    right = {key: right[key] for key in right.keys() & index.tasks().keys()}
    answer: Any = notebook.get(name)

    @functools.wraps(answer)
    def helped(*args: Any, **options: Any) -> Any:
        own = {key: notebook[key] for key in right.keys() & notebook.keys()}
        notebook.update(right)
        try:
            return answer(*args, **options)
        finally:
            for key in right:
                del notebook[key]
            notebook.update(own)

    if checker.passes(index.find(name, Exercise), helped):
        notebook[name] = helped
