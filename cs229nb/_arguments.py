"""Input checks, written once, so that each algorithm can stay as short as its formula.

A function marked `@checked` says in its annotations what it takes. Lists, integers, pandas columns
and (m, 1) columns become float arrays; anything unusable raises a ValueError naming the argument.
"""

import functools
import inspect
import typing
from collections.abc import Callable
from contextvars import ContextVar
from typing import Annotated, Any, ParamSpec, TypeVar

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
P = ParamSpec("P")
R = TypeVar("R")


def _finite(name: str, value: Any) -> Array:
    if value is None:
        raise ValueError(f"{name} must hold numbers, but it is None.")
    try:
        array = np.asarray(value)
        if array.dtype.kind in "cmM":  # a missing date would silently become a huge number
            raise ValueError("some are complex" if array.dtype.kind == "c" else "these are times")
        array = np.asarray(array, dtype=float)
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"{name} must hold only real numbers: {error}.") from None
    if np.ma.is_masked(value):
        raise ValueError(f"{name} has masked (missing) values.")
    if not np.isfinite(array).all():
        index = np.argwhere(~np.isfinite(np.atleast_1d(array)))[0]
        cause = "NaN" if np.isnan(np.atleast_1d(array)[tuple(index)]) else "infinity"
        where = f" in row {index[0]}" if array.ndim else ""
        raise ValueError(f"{name} must be finite, but it has {cause}{where}.")
    return array


def _values(name: str, value: Any) -> Array:
    array = _finite(name, value)
    return array[:, 0] if array.ndim == 2 and array.shape[1] == 1 else array


def _shaped(name: str, array: Array, dimensions: set[int], wanted: str) -> Array:
    if array.size == 0:
        raise ValueError(f"{name} is empty: it has no {'columns' if len(array) else 'rows'}.")
    if array.ndim not in dimensions:
        raise ValueError(f"{name} must {wanted}, but its shape is {array.shape}.")
    return array


def _matrix(name: str, value: Any) -> Array:
    wanted = "be an m × n matrix (features.add_intercept(x) makes one)"
    return _shaped(name, _finite(name, value), {2}, wanted)


def _vector(name: str, value: Any) -> Array:
    return _shaped(name, _values(name, value), {1}, "be a single column of numbers")


def _inputs(name: str, value: Any) -> Array:
    return _shaped(name, _values(name, value), {1, 2}, "have shape (m,) or (m, n)")


def _labels(name: str, value: Any) -> Array:
    array = _vector(name, value)
    strays = array[(array != 0) & (array != 1)]
    if strays.size:
        raise ValueError(f"{name}: labels must be 0 and 1, but one of them is {strays[0]:g}.")
    return array


def _scalar(
    wanted: str, holds: Callable[[float], bool], kind: type = float
) -> Callable[[str, Any], float]:
    def convert(name: str, value: Any) -> float:
        if isinstance(value, int | float) and abs(value) < 1e308 and holds(value):
            return kind(value)
        array = _finite(name, value)
        if array.ndim:
            raise ValueError(f"{name} must be one number, but its shape is {array.shape}.")
        if not holds(float(array)):
            raise ValueError(f"{name} must be {wanted}, but it is {float(array):g}.")
        return kind(array)

    return convert


# One row per example. Within a call these must all have the same number of rows.
Matrix = Annotated[Array, _matrix, "rows"]
Vector = Annotated[Array, _vector, "rows"]
Inputs = Annotated[Array, _inputs, "rows"]
Labels = Annotated[Array, _labels, "rows"]
# One entry per column of the call's Matrix.
Theta = Annotated[Array, _vector, "columns"]
# Finite numbers, tied to no other argument. Values flattens an (m, 1) column; Numbers keeps it.
Values = Annotated[Array, _values]
Numbers = Annotated[Array, _finite]
# One column, or one table, of any length.
Column = Annotated[Array, _vector]
Table = Annotated[Array, _inputs]

Number = Annotated[float, _scalar("a number", lambda v: True)]
Positive = Annotated[float, _scalar("positive", lambda v: v > 0)]
NonNegative = Annotated[float, _scalar("zero or more", lambda v: v >= 0)]
Probability = Annotated[float, _scalar("between 0 and 1", lambda v: 0 <= v <= 1)]
Count = Annotated[int, _scalar("a whole number, 0 or more", lambda v: v >= 0 and v % 1 == 0, int)]
Size = Annotated[int, _scalar("a whole number, 1 or more", lambda v: v >= 1 and v % 1 == 0, int)]

_inside = ContextVar("inside a checked function", default=False)


def _rule(annotation: Any) -> tuple[Any, ...]:
    """The converter and tags of `Kind` or `Kind | None`; empty for any other annotation."""
    if type(None) in typing.get_args(annotation):
        annotation = typing.get_args(annotation)[0]
    return getattr(annotation, "__metadata__", ())


def _check_sizes(rows: dict[str, Array], thetas: dict[str, Array]) -> None:
    if not rows:
        return
    (first, X), *others = rows.items()
    for name, array in others:
        if len(array) != len(X):
            raise ValueError(
                f"{first} and {name} must have the same length, one row per example, "
                f"but {first} has {len(X)} rows and {name} has {len(array)}."
            )
    for name, theta in thetas.items():
        if X.ndim == 2 and len(theta) != X.shape[1]:
            raise ValueError(
                f"{name} needs one entry per column of {first}, "
                f"which has {X.shape[1]}, but it has {len(theta)}."
            )


def checked(function: Callable[P, R]) -> Callable[P, R]:
    """Convert and check the arguments of `function` as its annotations say.

    Only the outermost call is checked, so loops inside the package pay nothing. A call that is
    handed a function stays open to checks, because that function may be the learner's.
    """
    signature = inspect.signature(function)
    rules = {
        name: rule for name, p in signature.parameters.items() if (rule := _rule(p.annotation))
    }

    optional = {name for name, p in signature.parameters.items() if p.default is None}
    positional = [n for n, p in signature.parameters.items() if p.kind is p.POSITIONAL_OR_KEYWORD]

    @functools.wraps(function)
    def wrapper(*args: P.args, **kwargs: P.kwargs) -> R:
        if _inside.get():
            return function(*args, **kwargs)
        arguments: dict[str, Any] = dict(zip(positional, args, strict=False), **kwargs)
        if len(arguments) < len(args) + len(kwargs):
            signature.bind(*args, **kwargs)  # too many arguments, or one twice: raises TypeError
        tagged: dict[str, dict[str, Array]] = {"rows": {}, "columns": {}}
        for name, (convert, *tags) in rules.items():
            if name in arguments and not (arguments[name] is None and name in optional):
                arguments[name] = convert(name, arguments[name])
                for tag in tags:
                    tagged[tag][name] = arguments[name]
        _check_sizes(tagged["rows"], tagged["columns"])
        token = _inside.set(not any(map(callable, arguments.values())))
        try:
            return function(**arguments)  # type: ignore[call-arg]
        finally:
            _inside.reset(token)

    return wrapper
