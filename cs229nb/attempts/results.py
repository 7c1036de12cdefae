"""Turn whatever a learner's function returns into numbers, with a bounded amount of work."""

from collections.abc import Iterable
from numbers import Number
from typing import Any

import numpy as np

from cs229nb._types import Array
from cs229nb.attempts.errors import AttemptError, Ragged

_DEEPEST = 32


def bounded(value: Any, room: int = 10_000_000) -> Any:
    """`value`, with its lists and tuples copied. It is refused if it holds itself, or is vast."""

    def copy(part: Any, depth: int) -> Any:
        nonlocal room
        if isinstance(part, np.ndarray):
            room -= part.size
            part = part.tolist() if part.dtype == object and room >= 0 else part
        if isinstance(part, list | tuple | range):
            room -= 10 * len(part[: max(room, 0) + 1])
        if room < 0 or depth > _DEEPEST:
            raise AttemptError("Your function returned a list that holds itself, or a vast one.")
        if not isinstance(part, list | tuple):
            return part
        entries = [each if isinstance(each, float) else copy(each, depth + 1) for each in part]
        return tuple(entries) if isinstance(part, tuple) else entries

    return copy(value, 0)


def _is_numeric(value: Any) -> bool:
    """numpy would take anything else that has entries for a list, and `np.c_` has no last one."""
    if isinstance(value, list | tuple):
        return all(map(_is_numeric, value))
    return isinstance(value, Number | range) or hasattr(type(value), "__array__")


def numbers(result: Any) -> Array:
    """A returned value as a float array of whatever shape it has."""
    try:
        array = np.asarray(result if _is_numeric(result) else "")
        if array.dtype.kind in "biufO":
            return array.astype(float)
    except (TypeError, ValueError, OverflowError):
        array = np.asarray("")
    if array.dtype.kind == "c":
        raise AttemptError("Your function returned complex numbers instead of real ones.")
    if isinstance(result, list | tuple):
        raise Ragged(type(result))
    kind = type(result).__name__
    advice = ""
    if callable(result):
        advice = " Are the brackets that call it missing?"
    elif isinstance(result, Iterable) and not isinstance(result, str):
        advice = " Return them in an array, a list or a tuple."
    raise AttemptError(f"Your function returned a value of type {kind} instead of numbers.{advice}")


def conform(got: Array, expected: Array, *, unwrap: bool = True) -> Array:
    """`got`, if it has the shape of `expected` and is finite wherever that is."""
    if unwrap and got.size == expected.size == 1:
        got = got.reshape(expected.shape)
    if got.shape != expected.shape:
        raise AttemptError(
            f"Your function returned {_shape(got)}, but the answer should be {_shape(expected)}."
        )
    broken = got[~np.isfinite(got) & np.isfinite(expected)]
    if broken.size:
        what = "NaN (not a number)" if np.isnan(broken).any() else "infinity"
        raise AttemptError(f"Your function returned {what}.")
    return got


def _shape(array: Array) -> str:
    return f"an array of shape {array.shape}" if array.ndim else "one number"
