"""Check a learner's function or answer, and say what is wrong with it; give hints and solutions."""

import dataclasses
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from cs229nb._notebook import folders
from cs229nb.exercises import checker, index
from cs229nb.exercises.display import Hint, Verdict, seen
from cs229nb.exercises.exercise import Exercise
from cs229nb.exercises.question import Question
from cs229nb.exercises.report_card import Progress
from cs229nb.exercises.solutions import Solution

__all__ = [
    "Exercise",
    "Question",
    "Verdict",
    "answer",
    "check",
    "hint",
    "progress",
    "ready",
    "solution",
]


def check(name: str | Exercise, function: Callable[..., Any]) -> Verdict:
    """Try `function` as the answer to the exercise `name`, and say what is wrong with it."""
    exercise = index.find(name, Exercise)
    return seen(dataclasses.replace(checker.judge(exercise, function), task=exercise.name))


def answer(name: str | Question, given: object = ...) -> Verdict:
    """Give a letter or a number as the answer to the question `name`."""
    question = index.find(name, Question)
    return seen(dataclasses.replace(question.judge(given), task=question.name))


def ready(**answers: Callable[..., Any]) -> bool:
    """Does each function pass the exercise that it is given for? If not, say which do not."""
    waiting = [n for n, f in answers.items() if not checker.passes(index.find(n, Exercise), f)]
    if waiting:
        names = " and ".join(filter(None, [", ".join(waiting[:-1]), waiting[-1]]))
        print(f"This cell waits for your {names}.\nRun it again once the checks above pass.")
    return not waiting


def hint(name: str | Exercise | Question) -> Hint:
    """A nudge toward the answer to the exercise or question `name`."""
    return seen(Hint(index.find(name).hint or "There is none for this one."))


def solution(name: str | Exercise | Question) -> Solution:
    """A right answer to the exercise or question `name`, ready to paste and run."""
    return seen(Solution.of(index.find(name)))


def progress(folder: str | os.PathLike[str] | None = None) -> Progress:
    """What is passed, tried and untouched in the notebooks saved in `folder`, by default yours."""
    return seen(Progress.of(Path(folder).expanduser() if folder else folders.current()))
