"""Every exercise of the course, by name."""

import difflib

from cs229nb._errors import PlainError
from cs229nb.exercises.catalogue import (
    background,
    cost,
    descent,
    evaluation,
    least_squares,
    likelihood,
    local,
    logistic,
    newton,
    scaling,
    sigmoid,
)
from cs229nb.exercises.exercise import Exercise

_TOPICS = (
    cost,
    descent,
    scaling,
    least_squares,
    local,
    likelihood,
    sigmoid,
    logistic,
    newton,
    evaluation,
    background,
)
EXERCISES = {exercise.name: exercise for topic in _TOPICS for exercise in topic.EXERCISES}


def find(name: str) -> Exercise:
    """The exercise called `name`, or an error that lists the real names."""
    if not isinstance(name, str):
        raise PlainError('The exercise\'s name comes first, in quotes, as in check("cost", cost).')
    if name not in EXERCISES:
        guesses = difflib.get_close_matches(name.lower(), EXERCISES, n=1)
        guess = f" Did you mean {guesses[0]!r}?" if guesses else ""
        names = ", ".join(EXERCISES)
        raise PlainError(f"There is no exercise {name!r}.{guess} The exercises are: {names}.")
    return EXERCISES[name]
