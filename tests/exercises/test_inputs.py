"""The inputs of a check hide no mistake behind a coincidence."""

import functools
import itertools

import numpy as np
import pytest

from cs229nb.exercises.catalogue.contents import EXERCISES


def cases_with(*wanted):
    """The wanted arguments of every case that decides a verdict, in exercises that have them."""
    found = []
    for exercise in EXERCISES.values():
        if set(wanted) <= set(exercise.parameters):
            edges = filter(None, [exercise.other_sizes, *exercise.edges])
            groups = [exercise.cases, exercise.further_cases, *(edge.cases for edge in edges)]
            for case in itertools.chain(*groups):
                found.append([case[exercise.parameters.index(name)] for name in wanted])
    assert found
    return found


def test_no_design_matrix_is_square():
    assert all(X.shape[0] != X.shape[1] for (X,) in cases_with("X"))


def test_no_entry_of_theta_is_zero():
    assert all(np.all(theta) for (theta,) in cases_with("theta"))


def test_no_best_line_passes_through_the_origin():
    for X, y in EXERCISES["normal_equation"].cases:
        assert abs(np.linalg.lstsq(X, y)[0]).min() > 0.01


def test_residuals_vary_and_do_not_cancel():
    for X, y, theta in cases_with("X", "y", "theta"):
        residuals = X @ theta - y
        assert len(y) == 1 or np.ptp(residuals) > 0.01 * abs(residuals).max()
        assert abs(residuals.mean()) > 1e-4 * abs(residuals).max()


@pytest.mark.parametrize("name", ["tau", "sigma", "alpha"])
def test_no_scale_equals_its_own_square(name):
    assert all(value != 1 for (value,) in cases_with(name))


def test_false_positives_and_false_negatives_differ_in_number():
    assert all(sum(p > y) != sum(p < y) for y, p in cases_with("y", "predicted"))


@pytest.mark.parametrize("name", [name for name in EXERCISES if EXERCISES[name].mistakes])
def test_the_first_cases_tell_every_mistake_from_the_solution(name):
    exercise = EXERCISES[name]
    for mistake in exercise.mistakes:
        for model in mistake.models:
            wrong = functools.partial(model, exercise.reference)
            trials = [exercise.attempt(wrong, case) for case in exercise.cases]
            assert not all(trial.passed for trial in trials), mistake.name
