"""What an exercise is made of: a solution, inputs to try, and the mistakes that it can name."""

import contextlib
import functools
import importlib
import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from cs229nb import attempts
from cs229nb._types import Array, PlainError
from cs229nb.exercises.display import Verdict
from cs229nb.exercises.trials import Case, Function, Tolerance, Trial


@dataclass(frozen=True)
class Mistake:
    """A known wrong answer, recognised by returning what one of its `models` returns.

    A model is called as `model(f, *args)`, where `f` is the answer without this mistake. Mistakes
    stack by passing one as the `f` of another, unless they share a `group`.
    """

    name: str
    message: str
    models: Sequence[Function]
    group: str


FORMULA = "formula"


def slip(name: str, message: str, *models: Function, group: str = "") -> Mistake:
    """A mistake in what goes into the formula or comes out of it: `model(f, *args)`."""
    return Mistake(name, message, models, group or name)


def formula(name: str, message: str, *formulas: Function) -> Mistake:
    """A mistake that is another formula altogether: `formula(*args)`."""
    models = [lambda f, *args, wrong=wrong: wrong(*args) for wrong in formulas]
    return Mistake(name, message, models, FORMULA)


@dataclass(frozen=True)
class Symptom:
    """A mistake recognised from one failed trial: by its exception, or the shape of its result."""

    name: str
    message: str
    shows: Callable[[Trial], bool]


@dataclass(frozen=True)
class Edge:
    """Inputs of one special kind, and what it means when only they go wrong."""

    name: str
    message: str
    cases: Sequence[Case]


@dataclass(frozen=True)
class Exercise:
    """One function for the learner to write. docs/writing-exercises.md describes the fields."""

    name: str
    solution: str | Function
    hint: str = ""
    cases: Sequence[Case] = ()
    mistakes: Sequence[Mistake] = ()
    symptoms: Sequence[Symptom] = ()
    other_sizes: Edge | None = None
    edges: Sequence[Edge] = ()
    further_cases: Sequence[Case] = ()
    remarks: Sequence[Edge] = ()
    tolerance: Tolerance = field(default_factory=Tolerance)
    parts: tuple[str, ...] = ()
    judge: Callable[[Function], Verdict] | None = None
    answer: Function | None = None
    whole: bool = False

    def __post_init__(self) -> None:
        if not (self.cases or self.judge):
            raise PlainError(f"{self.name} needs cases: a list with a tuple of arguments for each.")
        if not all(isinstance(case, tuple | list) for case in self.cases):
            raise PlainError("Each case is a tuple of arguments. For one argument, write (x,).")
        if not isinstance(self.tolerance, Tolerance):
            raise PlainError("tolerance must be a Tolerance, such as Tolerance(of_entry=0.01).")

    @property
    def reference(self) -> Function:
        """The solution, or the package's function that it names."""
        if callable(self.solution):
            return self.solution
        module, function = self.solution.split(".")
        return getattr(importlib.import_module(f"cs229nb.{module}"), function)

    @functools.cached_property
    def parameters(self) -> list[str]:
        """The names of the arguments that the learner's function is given."""
        parameters = inspect.signature(self.reference).parameters.values()
        given = max(map(len, self.cases), default=0)
        return [p.name for i, p in enumerate(parameters) if i < given or p.default is p.empty]

    def attempt(self, function: Callable[..., Any], cases: Sequence[Case]) -> list[Trial]:
        """Run `function` and the solution on each case."""
        if self._has_parts:
            function = _joined(function)
        return [Trial.of(function, case, self.expected(case), self.tolerance) for case in cases]

    def expected(self, case: Case) -> Array:
        """What the solution gives for a copy of `case`."""
        solution = _joined(self.reference) if self._has_parts else self.reference
        try:
            return attempts.numbers(solution(*attempts.copies(case)))
        except Exception as error:
            raise PlainError(
                f"The solution of {self.name} must give numbers for each of its cases. "
                f"{type(error).__name__}: {error}"
            ) from error

    @functools.cached_property
    def _has_parts(self) -> bool:
        """Does the solution return several things of different shapes, such as θ and a count?"""
        with contextlib.suppress(Exception):  # `expected` reports what else may be wrong with it.
            result = self.reference(*attempts.copies(self.cases[0]))
            return isinstance(result, tuple) and len({np.shape(part) for part in result}) > 1
        return False


def _joined(function: Function) -> Function:
    """The function with the parts of its result laid end to end."""

    def joined(*args: Any) -> Any:
        result = function(*args)
        is_parts = isinstance(result, tuple | list) and result
        return np.concatenate([np.ravel(part) for part in result]) if is_parts else result

    return joined
