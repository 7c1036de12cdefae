"""Check a learner's function and name its mistake; give a hint; show the solution."""

from collections.abc import Callable
from typing import Any

from cs229nb import attempts
from cs229nb.exercises import catalogue, checker
from cs229nb.exercises.display import Hint, Solution, Verdict

__all__ = ["Verdict", "check", "hint", "solution"]


def check(name: str, function: Callable[..., Any]) -> Verdict:
    """Try `function` as the answer to the exercise `name`, and say what is wrong with it."""
    exercise = catalogue.find(name)
    attempts.require_function(function)
    return checker.judge(exercise, function)


def hint(name: str) -> Hint:
    """A nudge toward the answer to the exercise `name`."""
    return Hint(catalogue.find(name).hint)


def solution(name: str) -> Solution:
    """A right answer to the exercise `name`, ready to paste and run."""
    exercise = catalogue.find(name)
    return Solution.of(exercise.name, exercise.reference, exercise.answer)
