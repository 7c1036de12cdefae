"""Call a learner's function without harm, and say in one sentence what went wrong."""

import copy
import dis
import functools
import sys
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from cs229nb._types import Array
from cs229nb.attempts import errors, limits
from cs229nb.attempts.errors import AskedForInput, AttemptError, Endless, NoReturn, NotAttempted
from cs229nb.attempts.quiet import quietly
from cs229nb.attempts.results import bounded, conform, numbers

__all__ = ["AttemptError", "NotAttempted", "bounded", "call", "conform", "numbers", "run"]

# A call may take so many steps, and so many more for each number that it is given, up to a most.
STEPS, STEPS_A_NUMBER, MOST_NUMBERS = 200_000, 1_000, 2_000
_A_CALL = 12  # the effort of making a call and looking at its result, if its input is small
ENDLESS = (
    "Your function went on for so long that it was stopped. Either a loop never meets its "
    "condition to end, or it does far more work than this input needs."
)


def run(function: Callable[..., Any], *args: Any, like: ArrayLike) -> Array:
    """`function(*args)` as a float array shaped like `like`, and finite wherever `like` is."""
    expected = np.asarray(like, dtype=float)
    return conform(numbers(call(function, *args)), expected)


def call(
    function: Callable[..., Any], *args: Any, printed: list[str] | None = None, steps: int = 0
) -> Any:
    """What `function` returns for copies of `args`, given `steps` more than they would earn it."""
    require_function(function)
    watch = limits.current()
    printed = [] if printed is None else printed
    size = min(sum(map(_size, args)), MOST_NUMBERS)
    steps += STEPS + STEPS_A_NUMBER * size
    watch.effort += _A_CALL + size // 10
    try:
        result = None if watch.stopped else _call(function, args, watch, printed, steps)
    except AskedForInput:
        raise
    except (Exception, SystemExit, limits.Overrun) as error:
        if not watch.stopped:
            raise errors.from_exception(error) from error
    if watch.stopped:
        raise Endless(ENDLESS)
    if result is ... or result is NotImplemented or result is NotImplementedError:
        raise NotAttempted("This exercise is not attempted yet: it returns a placeholder.")
    if result is None and _does_nothing(function):
        raise NotAttempted(
            "This exercise is not attempted yet: the function does nothing and returns None. "
            "Write your answer and `return` it."
        )
    if result is None:
        raise NoReturn("Your function returned None: it must reach a `return` with its answer.")
    return bounded(result)


def _call(
    function: Callable[..., Any],
    args: tuple[Any, ...],
    watch: limits.Watch,
    printed: list[str],
    steps: int,
) -> Any:
    given, watch.last = copies(args), args
    figures: list[Any] = []
    try:
        with quietly(printed, waits=False) as figures:
            return watch.run(functools.partial(function, *given), steps)
    finally:
        watch.printed = watch.printed or "".join(printed)
        watch.changed |= {i for i, arg in enumerate(args) if _differs(arg, given[i])}
        for figure in figures:  # Left open, each would be shown when the cell ends.
            sys.modules["matplotlib.pyplot"].close(figure)


def copies(args: Iterable[Any]) -> list[Any]:
    """Arguments that a function may change without harm."""
    return [arg if callable(arg) else copy.deepcopy(arg) for arg in args]


def _differs(arg: Any, given: Any) -> bool:
    is_array = isinstance(arg, np.ndarray) and arg.dtype != object
    return is_array and (arg.shape, arg.tobytes()) != (given.shape, given.tobytes())


def _size(arg: Any) -> int:
    """How many numbers it holds. A whole number may be a count of rows or of steps."""
    if isinstance(arg, list | tuple):
        return len(arg)
    return abs(arg) if isinstance(arg, int) else getattr(arg, "size", 1)


def require_function(function: object) -> None:
    """Refuse anything that cannot be called, such as the result of calling the function."""
    if not callable(function):
        raise AttemptError(
            f"Expected a function, but got a value of type {type(function).__name__}. "
            "Pass your function's name alone, with no quotes and no brackets after it."
        )


def _does_nothing(function: Callable[..., Any]) -> bool:
    """Does it use no name at all, as with a body of `pass`? Such a function forgot no `return`."""
    if not (code := getattr(function, "__code__", None)):
        return False
    uses_names = {*dis.hasname, *dis.haslocal, *dis.hasfree}
    return not any(step.opcode in uses_names for step in dis.get_instructions(code))
