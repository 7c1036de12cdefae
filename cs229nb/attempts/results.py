"""Turn whatever a learner's function returns into numbers, with a bounded amount of work."""

import contextlib
from collections import deque
from collections.abc import Iterable
from typing import Any

import numpy as np

from cs229nb._types import Array
from cs229nb.attempts.errors import AttemptError, Ragged

_DEEPEST = 32


def bounded(value: Any, room: int = 10_000_000) -> Any:
    """`value`, with its lists and tuples copied, unless numpy could not unfold it in good time."""

    def copy(part: Any, depth: int) -> Any:
        nonlocal room
        if isinstance(part, np.ndarray):
            room -= part.size
            part = part.tolist() if part.dtype == object and room >= 0 else part
        part = list(part) if isinstance(part, deque) else part
        if isinstance(part, list | tuple | range):
            room -= 10 * len(part[: max(room, 0) + 1])
        elif _is_like_a_list(part):
            raise _no_numbers(part)  # numpy would take it for a list, and `np.c_` has no end.
        if room < 0 or depth > _DEEPEST:
            raise AttemptError("Your function returned a list that holds itself, or a vast one.")
        if not isinstance(part, list | tuple):
            return part
        entries = [each if isinstance(each, float) else copy(each, depth + 1) for each in part]
        return tuple(entries) if isinstance(part, tuple) else entries

    return copy(value, 0)


def _is_like_a_list(value: Any) -> bool:
    is_known = isinstance(value, str | dict) or hasattr(value, "__array__")
    return hasattr(type(value), "__getitem__") and not is_known


def numbers(result: Any) -> Array:
    """A returned value as a float array of whatever shape it has."""
    kind = ""
    with contextlib.suppress(TypeError, ValueError, OverflowError):
        if (kind := (array := np.asarray(result)).dtype.kind) in "biufO":
            return array.astype(float)
    if kind == "c":
        raise AttemptError("Your function returned complex numbers instead of real ones.")
    if isinstance(result, list | tuple):
        raise Ragged(type(result))
    raise _no_numbers(result)


def _no_numbers(value: Any) -> AttemptError:
    advice = ""
    if callable(value):
        advice = " Are the brackets that call it missing?"
    elif isinstance(value, Iterable) and not isinstance(value, str):
        advice = " Return them in an array, a list or a tuple."
    what = f"a value of type {type(value).__name__}"
    return AttemptError(f"Your function returned {what} instead of numbers.{advice}")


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
