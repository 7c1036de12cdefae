"""One call of a learner's function, beside what the solution gives for the same input."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from cs229nb import attempts
from cs229nb._types import Array

Case = tuple[Any, ...]
Function = Callable[..., Any]


class Tolerance(NamedTuple):
    """How far rounding may move an entry of a right answer. The three allowances add up."""

    of_entry: float = 1e-8
    of_largest: float = 1e-10
    absolute: float = 0.0

    def close(self, got: ArrayLike, wanted: ArrayLike) -> bool:
        """Do these have one shape and equal entries, with any NaN or infinity in one place?"""
        got, wanted = np.asarray(got, dtype=float), np.asarray(wanted, dtype=float)
        if got.shape != wanted.shape and not got.size == wanted.size == 1:
            return False
        sizes = np.abs(np.where(np.isfinite(wanted), wanted, 0))
        room = self.of_entry * sizes + self.of_largest * sizes.max(initial=0) + self.absolute
        with np.errstate(all="ignore"):
            near = np.abs(got - wanted) <= room
        return bool((near | (got == wanted) | (np.isnan(got) & np.isnan(wanted))).all())


NEAR = Tolerance(of_entry=1e-3, of_largest=0)
# As far as an added ε, or a clip, moves an ordinary result.
_GUARDED = Tolerance(of_entry=1e-5, of_largest=1e-7)


def is_extreme(case: Case) -> bool:
    """Is some argument tiny or huge throughout, so that a fixed ε or "infinity" would spoil it?"""
    sizes = [np.abs(arg).max(initial=0) for arg in case if np.asarray(arg).dtype.kind == "f"]
    return any(0 < size <= 1e-4 or size >= 1e4 for size in sizes)


@dataclass(frozen=True)
class Trial:
    """`got` is None when no numbers came back; `error` says why a result is unusable."""

    case: Case
    expected: Array
    got: Array | None
    error: attempts.AttemptError | None
    printed: str
    passed: bool

    @property
    def raised(self) -> str:
        """The type and text of the exception that the function raised; empty if there was none."""
        exception = self.error and self.error.__cause__
        return "" if exception is None else f"{type(exception).__name__}: {exception}"

    @functools.cached_property
    def fair(self) -> bool:
        """Has it passed, or missed by no more than a guard against dividing by 0 would cause?"""
        usable = self.got is not None and self.error is None
        return self.passed or (usable and _GUARDED.close(np.asarray(self.got), self.expected))

    @property
    def size(self) -> int:
        """How many numbers the input holds."""
        return sum(map(np.size, self.case))

    @property
    def near(self) -> bool:
        """Is the result right to about three digits, whether or not it passed?"""
        return self.got is not None and NEAR.close(self.got, self.expected)
