"""Every exercise of the course, by name. Each is in the module named after its notebook."""

import difflib

from cs229nb._errors import PlainError
from cs229nb.exercises.catalogue import (
    bayes_theorem,
    bias_variance,
    features,
    gradient_descent,
    kinds_of_learning,
    linear_regression,
    locally_weighted_regression,
    logistic_regression,
    model_selection,
    newtons_method,
    normal_equation,
    precision_recall,
    probabilistic_interpretation,
)
from cs229nb.exercises.exercise import Exercise

NOTEBOOKS = (
    linear_regression,
    gradient_descent,
    normal_equation,
    features,
    locally_weighted_regression,
    probabilistic_interpretation,
    logistic_regression,
    newtons_method,
    bias_variance,
    model_selection,
    precision_recall,
    kinds_of_learning,
    bayes_theorem,
)
EXERCISES = {exercise.name: exercise for notebook in NOTEBOOKS for exercise in notebook.EXERCISES}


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
