"""Every public algorithm checks what it is given, and reads the usual containers alike."""

import dataclasses
import inspect
import typing
import warnings

import numpy as np
import pandas as pd
import pytest
from algorithm_modules import public_functions

from cs229nb import _arguments as checks
from cs229nb import bayes, linear, logistic, lwr, metrics, newton

FUNCTIONS = public_functions()
x = np.array([1.0, 2, 4, 5, 7, 8, 11, 12])
y = np.array([3.0, 1, 6, 4, 9, 7, 8, 13])
X = np.column_stack([np.ones(8), x])
labels = np.array([0.0, 1, 0, 0, 1, 0, 1, 1])
theta = np.array([-2.0, 1])

BY_KIND = {
    checks.Matrix: X,
    checks.Labels: labels,
    checks.Theta: theta,
    checks.Number: 2,
    checks.Positive: 1,
    checks.NonNegative: 1,
    checks.Probability: 1,
    checks.Count: 1,
    checks.Size: 2,
}
BY_NAME = {
    "f": lambda t: t * t - 2,
    "df": lambda t: 2 * t,
    "step": lambda *arguments: 0.5,
    "fit": lambda x, y: linear.polynomial_fit(x, y, 1),
    "belief": bayes.linear_posterior(X, y, 1, 1),
    "theta": theta,
    "y": y,
    "m": 8,
    "precision": 1,
    "recall": 1,
    "false_alarms": 1,
}


def parameters(function):
    return inspect.signature(function).parameters


def kind(parameter):
    """The parameter's checked kind, less any `| None`; None if it has no kind."""
    options = (parameter.annotation, *typing.get_args(parameter.annotation))
    return next((option for option in options if hasattr(option, "__metadata__")), None)


def example(parameter):
    return BY_KIND.get(kind(parameter), BY_NAME.get(parameter.name, x))


def arguments(function):
    """Required arguments that are each of the right kind."""
    return {n: example(p) for n, p in parameters(function).items() if p.default is p.empty}


def checked_parameters(function):
    return {name: p for name, p in parameters(function).items() if kind(p)}


every_function = pytest.mark.parametrize("function", FUNCTIONS.values(), ids=FUNCTIONS)


def test_the_search_finds_the_algorithms():
    assert {"linear.cost", "lwr.predict", "metrics.roc_auc", "newton.step"} <= set(FUNCTIONS)


@every_function
def test_every_numeric_parameter_has_a_kind(function):
    assert function.__code__ is linear.cost.__code__, "it lacks @checked"
    assert checked_parameters(function)
    for parameter in parameters(function).values():
        assert parameter.annotation not in (parameter.empty, int, float, checks.Array)
        assert not isinstance(parameter.annotation, str)


@every_function
@pytest.mark.parametrize("bad", [np.nan, np.inf, -np.inf, "seven", 1j], ids=str)
def test_an_unusable_value_is_blamed_on_its_argument(function, bad):
    for name, parameter in checked_parameters(function).items():
        if bad is np.nan and kind(parameter) == metrics.Rate:
            continue  # an undefined precision is NaN, and may be passed on
        value = np.array(example(parameter), dtype=object)
        value.flat[-1] = bad
        with pytest.raises(ValueError, match=rf"^{name}\b"):
            function(**arguments(function) | {name: value.tolist()})


@every_function
def test_sizes_and_signs(function):
    kinds = {name: kind(p) for name, p in checked_parameters(function).items()}
    rows = [name for name in kinds if "rows" in kinds[name].__metadata__]
    wrong = {
        checks.Positive: [(0, "positive"), (-1, "positive"), ([1, 2], "one number")],
        checks.NonNegative: [(-1e-9, "zero or more")],
        checks.Probability: [(1.5, "between 0 and 1")],
        checks.Count: [(-1, "whole number"), (1.5, "whole number")],
        checks.Size: [(0, "whole number")],
        checks.Labels: [(2 * labels - 1, "labels must be 0 and 1")],
        checks.Matrix: [(x, "add_intercept")],
        checks.Vector: [(X, "single column")],
        checks.Theta: [([1, 2, 3], "one entry per column")],
    }
    for name, parameter in checked_parameters(function).items():
        cases = list(wrong.get(kinds[name], []))
        if name in rows:
            cases.append((example(parameter)[:0], "no rows"))
        if name in rows[1:]:
            cases.append((example(parameter)[:1], "same length"))
        for value, cause in cases:
            with pytest.raises(ValueError, match=rf"\b{name}\b.*{cause}"):
                function(**arguments(function) | {name: value})


def outcome(function, given):
    """A result in a form that can be compared. Example arguments may not suit each other."""
    try:
        result = function(**given)
    except ValueError as error:
        return str(error)
    return dataclasses.astuple(result) if dataclasses.is_dataclass(result) else result


def assert_same(got, expected):
    if callable(got):
        got, expected = got(theta), expected(theta)
    if isinstance(expected, tuple | list):
        for pair in zip(got, expected, strict=True):
            assert_same(*pair)
    elif isinstance(expected, str) or expected is None:
        assert got == expected
    else:
        assert np.shape(got) == np.shape(expected)
        np.testing.assert_allclose(got, expected, rtol=1e-9, atol=1e-12)


def read_only(array):
    array = array.copy()
    array.flags.writeable = False
    return array


FORMS = {
    "list": lambda a: a.tolist(),
    "integers": lambda a: a.astype(np.uint8 if a.min() >= 0 else np.int8),
    "float32": lambda a: a.astype(np.float32),
    "pandas": lambda a: (pd.Series if a.ndim == 1 else pd.DataFrame)(a, np.arange(len(a))[::-1]),
    "read-only": read_only,
}


@every_function
@pytest.mark.parametrize("form", FORMS)
def test_other_containers_give_the_same_answer(function, form):
    given = arguments(function)
    other = {n: FORMS[form](v) if isinstance(v, np.ndarray) else v for n, v in given.items()}
    assert_same(outcome(function, other), outcome(function, given))


@every_function
def test_a_column_of_shape_m_by_1_is_never_broadcast(function):
    given = arguments(function)
    expected = outcome(function, given)
    for name, value in given.items():
        if np.ndim(value) == 1 and kind(parameters(function)[name]) != checks.Numbers:
            assert_same(outcome(function, given | {name: value[:, None]}), expected)


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ([1, 2, np.nan], "NaN in row 2"),
        ([1, np.inf, 3], "infinity in row 1"),
        ([1, None, 3], "NaN in row 1"),
        (None, "None"),
        (pd.Series([1, pd.NA, 3], dtype="Int64"), "NaN in row 1"),
        (np.ma.array([1, 2, 3], mask=[0, 1, 0]), "masked"),
        (pd.to_datetime(pd.Series(["2020-01-01", None, "2020-01-03"])), "times"),
        ([[1, 2], [3], [4]], "only real numbers"),
        ([1, 10**400, 3], "only real numbers"),
    ],
)
def test_the_cause_is_named(value, cause):
    with pytest.raises(ValueError, match=f"^y .*{cause}"):
        lwr.predict([1, 2, 3], value, [2], 1)


def test_true_and_false_are_labels():
    assert logistic.log_likelihood(X, labels == 1, theta) == logistic.log_likelihood(
        X, labels, theta
    )


@pytest.mark.parametrize(
    ("args", "kwargs"),
    [((X,), {}), ((X, theta, 1), {}), ((X, theta), {"theta": theta}), ((X, theta), {"y": y})],
)
def test_a_wrong_call_is_a_type_error(args, kwargs):
    with pytest.raises(TypeError):
        linear.hypothesis(*args, **kwargs)


def test_checks_go_on_after_an_error_inside_a_function():
    with pytest.raises(ValueError, match="one class"):
        logistic.fit(X, np.ones(8))
    assert linear.hypothesis([[1, 2]], [3, 4]) == [11]


def test_calls_made_by_a_learners_function_are_checked():
    with pytest.raises(ValueError, match="one entry per column"):
        newton.step(lambda t: linear.cost(X, y, [t]), lambda t: 1, 0)


def test_a_warning_points_at_the_callers_line():
    with warnings.catch_warnings(record=True, action="always") as caught:
        linear.normal_equation(np.ones((3, 2)), [1, 2, 3])
    assert [warning.filename for warning in caught] == [__file__]
