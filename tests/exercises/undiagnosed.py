"""A check without the search among known mistakes, which takes most of a wrong answer's time."""

import dataclasses

from cs229nb.exercises import checker
from cs229nb.exercises.catalogue.contents import EXERCISES


def check(name, answer):
    """Passes and fails as `exercises.check` does: mistakes only name what has already failed."""
    return checker.judge(dataclasses.replace(EXERCISES[name], mistakes=()), answer)
