"""Call a learner's function without harm, and say in one sentence what went wrong."""

import copy
import dis
import linecache
import sys
import textwrap
import traceback
from collections.abc import Callable, Iterable
from types import FrameType
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from cs229nb._types import Array, PlainError
from cs229nb.attempts import limits as _limits
from cs229nb.attempts.quiet import Unanswered, quietly

_IDLE_INSTRUCTIONS = {"RESUME", "NOP", "LOAD_CONST", "RETURN_CONST", "RETURN_VALUE"}
TOO_SLOW = (
    f"Your function was still running after {_limits.SECONDS:g} seconds, so it was stopped. Either "
    "a loop never meets its condition to end, or it does far more work than this input needs."
)


class AttemptError(PlainError):
    """The learner's function gave no usable answer. If it raised, `__cause__` is the exception."""


class NotAttempted(AttemptError):
    """The function is still a stub."""


class NoReturn(AttemptError):
    """The function did some work and returned None."""


class AskedForInput(AttemptError):
    """The function called `input`, `getpass` or `breakpoint`."""


class Ragged(AttemptError):
    """The function returned a list or a tuple, of type `kind`, that makes no array of numbers."""

    def __init__(self, kind: type) -> None:
        super().__init__(
            f"Your function returned a {kind.__name__} whose entries are not numbers, "
            "or differ in shape."
        )
        self.kind = kind


def run(function: Callable[..., Any], *args: Any, like: ArrayLike) -> Array:
    """`function(*args)` as a float array shaped like `like`, and finite wherever `like` is."""
    expected = np.asarray(like, dtype=float)
    return conform(numbers(call(function, *args)), expected)


def call(function: Callable[..., Any], *args: Any, printed: list[str] | None = None) -> Any:
    """What `function` returns for copies of `args`. What it prints goes to `printed`."""
    require_function(function)
    given = copies(args)
    figures: list[Any] = []
    allowance = _limits.allowance()
    printed = [] if printed is None else printed
    try:
        with quietly(printed) as figures:
            result = allowance.run(function, *given)
    except _limits.Overrun:
        allowance.spent_on = allowance.spent_on or args
        raise AttemptError(TOO_SLOW) from None
    except Unanswered as error:
        raise AskedForInput(str(error)) from None
    except NotImplementedError as error:
        frames = _own_frames(error)  # The stub may be an earlier answer that this one calls.
        where = f" in `{frames[-1][0].f_code.co_name}`" if len(frames) > 1 else ""
        raise NotAttempted(
            "This exercise is not attempted yet: "
            f"replace `raise NotImplementedError`{where} with your answer."
        ) from error
    except (Exception, SystemExit) as error:
        raise AttemptError(_report(error)) from error
    finally:
        allowance.printed = allowance.printed or "".join(printed)
        for figure in figures:  # Left open, each would be shown when the cell ends.
            sys.modules["matplotlib.pyplot"].close(figure)
    if result is ... or result is NotImplemented or result is NotImplementedError:
        raise NotAttempted("This exercise is not attempted yet: it returns a placeholder.")
    if result is None and _does_nothing(function):
        raise NotAttempted(
            "This exercise is not attempted yet: the function does nothing and returns None. "
            "Write your answer and `return` it."
        )
    if result is None:
        raise NoReturn("Your function returned None: it needs a `return` to hand its answer back.")
    return result


def copies(args: Iterable[Any]) -> list[Any]:
    """Arguments that a function may change without harm."""
    return [arg if callable(arg) else copy.deepcopy(arg) for arg in args]


def require_function(function: object) -> None:
    """Refuse anything that cannot be called, such as the result of calling the function."""
    if not callable(function):
        raise AttemptError(
            f"Expected a function, but got a value of type {type(function).__name__}. "
            "Pass your function's name alone, with no quotes and no brackets after it."
        )


def numbers(result: Any) -> Array:
    """A returned value as a float array of whatever shape it has."""
    try:
        array = np.asarray(result)
        if array.dtype.kind == "c":
            raise AttemptError("Your function returned complex numbers instead of real ones.")
        if array.dtype.kind in "biufO":
            return array.astype(float)
    except AttemptError:
        raise
    except (TypeError, ValueError, OverflowError):
        pass
    if isinstance(result, list | tuple):
        raise Ragged(type(result))
    kind = type(result).__name__
    advice = ""
    if callable(result):
        advice = " Are the brackets that call it missing?"
    elif isinstance(result, Iterable) and not isinstance(result, str):
        advice = " Return them in an array, a list or a tuple."
    raise AttemptError(f"Your function returned a value of type {kind} instead of numbers.{advice}")


def conform(got: Array, expected: Array) -> Array:
    """`got`, if it has the shape of `expected` and is finite wherever that is."""
    if got.size == expected.size == 1:
        got = got.reshape(expected.shape)
    if got.shape != expected.shape:
        raise AttemptError(
            f"Your function returned {_shape(got)}, but the answer should be {_shape(expected)}."
        )
    broken = got[~np.isfinite(got) & np.isfinite(expected)]
    if np.isnan(broken).any():
        raise AttemptError("Your function returned NaN (not a number).")
    if broken.size:
        raise AttemptError("Your function returned infinity.")
    return got


def _shape(array: Array) -> str:
    return f"an array of shape {array.shape}" if array.ndim else "one number"


def _does_nothing(function: Callable[..., Any]) -> bool:
    """Is the body only a docstring, `pass` or `...`? Such a function forgot no `return`."""
    code = getattr(function, "__code__", None)
    return code is not None and {i.opname for i in dis.get_instructions(code)} <= _IDLE_INSTRUCTIONS


def _own_frames(error: BaseException) -> list[tuple[FrameType, int]]:
    """The frames and line numbers of the traceback that are in no library, outermost first."""
    return [
        (frame, number)
        for frame, number in traceback.walk_tb(error.__traceback__)
        if not str(frame.f_globals.get("__file__")).startswith(_limits.LIBRARIES)
    ]


def _report(error: BaseException) -> str:
    """The exception, with the last line of the learner's own code that led to it."""
    text = str(error)
    if isinstance(error, ImportError):
        text = text.replace(f" ({error.path})", "")
    what = textwrap.shorten(f"{type(error).__name__}: {text}", 240, placeholder=" …").rstrip(".: ")
    own = _own_frames(error)
    if not own:
        return f"Calling your function raised {what}."
    frame, number = own[-1]
    line = linecache.getline(frame.f_code.co_filename, number).strip()
    return f"Line {number} of your code{f', `{line}`,' if line else ''} raised {what}."
