"""One call of a learner's function, beside what the solution gives for the same input."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from cs229nb import attempts
from cs229nb._arguments import Array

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
        largest = np.abs(wanted[np.isfinite(wanted)]).max(initial=0)
        floor = self.of_largest * largest + self.absolute
        return np.allclose(got, wanted, rtol=self.of_entry, atol=floor, equal_nan=True)


NEAR = Tolerance(of_entry=1e-3, of_largest=0)
_SINGLE_PRECISION = Tolerance(of_entry=1e-6, of_largest=0, absolute=1e-37)


@dataclass(frozen=True)
class Trial:
    """`got` is None when no numbers came back; `error` says why a result is unusable."""

    case: Case
    expected: Array
    got: Array | None
    error: attempts.AttemptError | None
    printed: str
    passed: bool

    @classmethod
    def of(cls, function: Function, reference: Function, case: Case, tolerance: Tolerance) -> Self:
        expected = np.asarray(reference(*case), dtype=float)
        printed: list[str] = []
        got = error = None
        try:
            result = attempts.call(function, *case, printed=printed)
            got = attempts.numbers(result)
            got = attempts.conform(got, expected)
            if np.asarray(result).dtype == np.float32:
                tolerance = _SINGLE_PRECISION
        except attempts.AttemptError as problem:
            error = problem
        passed = got is not None and error is None and tolerance.close(got, expected)
        return cls(case, expected, got, error, "".join(printed), passed)

    @property
    def raised(self) -> str:
        """The type and text of the exception that the function raised; empty if there was none."""
        exception = self.error and self.error.__cause__
        return "" if exception is None else f"{type(exception).__name__}: {exception}"

    @property
    def near(self) -> bool:
        """Is the result right to about three digits, whether or not it passed?"""
        return self.got is not None and NEAR.close(self.got, self.expected)
