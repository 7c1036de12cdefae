"""The ways in which a learner's function gives no usable answer, each told in one sentence."""

import linecache
import re
import textwrap
import traceback
from types import FrameType

from cs229nb._types import PlainError
from cs229nb.attempts.limits import is_learners


class AttemptError(PlainError):
    """The learner's function gave no usable answer. If it raised, `__cause__` is the exception."""


class NotAttempted(AttemptError):
    """The function is still a stub."""


class NoReturn(AttemptError):
    """The function did some work and returned None."""


class Endless(AttemptError):
    """The function was stopped."""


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


def own_lines(error: BaseException | None) -> list[tuple[FrameType, int, str]]:
    """The learner's frames that led to `error`, outermost first, each with its number and code."""
    return [
        (frame, number, linecache.getline(frame.f_code.co_filename, number).strip())
        for frame, number in traceback.walk_tb(getattr(error, "__traceback__", None))
        if is_learners(frame.f_code)
    ]


def from_exception(error: BaseException) -> AttemptError:
    """The exception, with the last line of the learner's own code that led to it."""
    own = own_lines(error)
    if isinstance(error, NotImplementedError):  # The stub may be an earlier answer that this calls.
        where = f" in `{own[-1][0].f_code.co_name}`" if len(own) > 1 else ""
        return NotAttempted(
            "This exercise is not attempted yet: "
            f"replace `raise NotImplementedError`{where} with your answer."
        )
    # A path or an address would differ from one machine to the next.
    text = re.sub(" at 0x[0-9a-fA-F]+", "", str(error))
    text = text.replace(f" ({getattr(error, 'path', '?')})", "")
    what = textwrap.shorten(f"{type(error).__name__}: {text}", 240, placeholder=" …").rstrip(".: ")
    if not own:
        return AttemptError(f"Calling your function raised {what}.")
    _, number, line = own[-1]
    quoted = f", `{line}`," if line else ""
    return AttemptError(f"Line {number} of your code{quoted} raised {what}.")
