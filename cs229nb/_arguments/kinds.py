"""Each kind of argument: a function `(name, value)` that converts one, or refuses it by name."""

import math
from collections import Counter
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cs229nb._types import Array, PlainError, Vector

Read = Callable[[str, Any], Any]

FLOAT = np.dtype(float)


def _as_floats(name: str, value: Any) -> Array:
    if value is None:
        raise ValueError(f"{name} must hold numbers, but it is None.")
    if np.ma.is_masked(value):
        raise ValueError(f"{name} has masked (missing) values.")
    try:
        array = np.asarray(value)
        if array.dtype.kind in "cmM":  # a missing date would silently become a huge number
            raise ValueError("some are complex" if array.dtype.kind == "c" else "these are times")
        return np.asarray(array, dtype=float)
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"{name} must hold only real numbers: {error}.") from None


def _not_finite(name: str, array: Array) -> ValueError:
    index = tuple(np.argwhere(~np.isfinite(array))[0])
    cause = "NaN" if np.isnan(array[index]) else "infinity"
    where = f" in row {index[0]}" if index else ""
    return ValueError(f"{name} must be finite, but it has {cause}{where}.")


def _array(*dimensions: int, wanted: str = "", flatten: bool = False) -> Read:
    """Finite numbers, with one of these numbers of dimensions if any are given.

    `flatten` makes an (m, 1) column flat, so that it cannot broadcast to m × m.
    """

    def read(name: str, array: Any) -> Array:
        if type(array) is not np.ndarray or array.dtype is not FLOAT:
            array = _as_floats(name, array)
        if flatten and array.ndim == 2 and array.shape[1] == 1:
            array = array[:, 0]
        # Every step of every loop comes here, and a sum of squares is the quickest test.
        flat = array if array.ndim == 1 else array.ravel("K")
        if not math.isfinite(np.vdot(flat, flat)) and not np.isfinite(flat).all():
            raise _not_finite(name, array)
        if dimensions and not array.size:
            raise ValueError(f"{name} is empty: it has no {'columns' if len(array) else 'rows'}.")
        if dimensions and array.ndim not in dimensions:
            raise ValueError(f"{name} must {wanted}, but its shape is {array.shape}.")
        return array

    return read


numbers = _array()
values = _array(flatten=True)
vector = _array(1, wanted="be a single column of numbers", flatten=True)
table = _array(1, 2, wanted="have shape (m,) or (m, n)", flatten=True)
matrix = _array(2, wanted="be an m × n matrix (features.add_intercept(x) makes one)")
points = _array(1, 2, wanted="have shape (k,) or (k, n)")
grid = _array(2, wanted="have rows and columns")


def labels(name: str, value: Any) -> Vector:
    array = vector(name, value)
    if np.count_nonzero(array * array != array):  # Only 0 and 1 are their own squares.
        stray = array[(array != 0) & (array != 1)][0]
        raise ValueError(f"{name}: labels must be 0 and 1, but one of them is {stray:g}.")
    return array


def both_classes(name: str, value: Any) -> Vector:
    array = labels(name, value)
    if array.sum() in (0, len(array)):
        raise PlainError(
            f"{name} has only one class (every label is {array[0]:g}), but a fit needs both."
        )
    return array


def class_numbers(name: str, value: Any) -> NDArray[np.intp]:
    array = vector(name, value)
    whole = array.clip(0, 2**31 - 1).astype(np.intp)
    if (whole != array).any():
        stray = array[whole != array][0]
        raise ValueError(f"{name}: classes must be 0, 1, 2 and so on, but one is {stray:g}.")
    return whole


def every_class(name: str, value: Any) -> NDArray[np.intp]:
    array = class_numbers(name, value)
    counts = np.bincount(array.clip(max=len(array)), minlength=2)
    if not counts.all():
        raise PlainError(
            f"{name} has no example of class {counts.argmin()}, but a fit needs two classes or "
            "more, numbered from 0 with none left out."
        )
    return array


def words(name: str, value: Any) -> list[Any]:
    """One column of words, or of anything else that names a group, such as numbers."""
    array = np.asarray(value, dtype=object)
    if array.shape[1:] == (1,):
        array = array[:, 0]
    if array.ndim != 1:
        raise ValueError(f"{name} must be a single column, but its shape is {array.shape}.")
    if not array.size:
        raise ValueError(f"{name} is empty: it has no rows.")
    return array.tolist()


def levels(name: str, value: Any) -> list[Any]:
    listed = words(name, value)
    word, times = Counter(listed).most_common(1)[0]
    if times > 1:
        raise ValueError(f"{name} must all differ, but {word!r} is there {times} times.")
    return listed


def line(name: str, value: Any) -> Vector:
    array = vector(name, value)
    if len(array) != 2:
        raise ValueError(f"{name} needs an intercept and a slope, but it has {len(array)} entries.")
    return array


def chances(name: str, value: Any) -> Vector:
    array = vector(name, value)
    if array.min() < 0:
        raise ValueError(f"{name} cannot be negative, but it has {array.min():g}.")
    return array


def probabilities(name: str, value: Any) -> Array:
    p = values(name, value)
    if ((p < 0) | (p > 1)).any():
        raise ValueError(f"{name} must be between 0 and 1, but spans {p.min():g} to {p.max():g}.")
    return p


def shares(name: str, value: Any) -> Vector:
    array = vector(name, value)
    if array.min() <= 0 or not np.isclose(array.sum(), 1):
        raise ValueError(f"{name} must be positive and add up to 1, but they are {array}.")
    return array


def _scalar(wanted: str, holds: Callable[[float], bool], kind: type = float) -> Read:
    def read(name: str, value: Any) -> float:
        if not (isinstance(value, (int, float)) and abs(value) < 1e308):
            array = numbers(name, value)
            if array.ndim:
                raise ValueError(f"{name} must be one number, but its shape is {array.shape}.")
            value = float(array)
        if not holds(value):
            raise ValueError(f"{name} must be {wanted}, but it is {value:g}.")
        return kind(value)

    return read


number = _scalar("a number", lambda v: True)
positive = _scalar("positive", lambda v: v > 0)
non_negative = _scalar("zero or more", lambda v: v >= 0)
probability = _scalar("between 0 and 1", lambda v: 0 <= v <= 1)
label = _scalar("0 or 1", lambda v: v in (0, 1))
count = _scalar("a whole number, 0 or more", lambda v: v >= 0 and v % 1 == 0, int)
size = _scalar("a whole number, 1 or more", lambda v: v >= 1 and v % 1 == 0, int)


def rate(name: str, value: Any) -> float:
    """A probability, or nan for one that is undefined."""
    if isinstance(value, float | np.floating) and math.isnan(value):
        return math.nan
    return probability(name, value)


def query(name: str, value: Any) -> Any:
    """One number, or a column of them that broadcasts against a flat x."""
    if np.shape(value)[1:] == (1,):
        return numbers(name, value)
    return number(name, value)


def optional(read: Read) -> Read:
    return lambda name, value: None if value is None else read(name, value)
