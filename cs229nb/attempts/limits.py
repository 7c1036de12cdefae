"""Stop a function that runs too long. It needs no thread or process, so it works in a browser."""

import contextlib
import dis
import os
import signal
import sys
import sysconfig
import time
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from dataclasses import dataclass
from types import FrameType
from typing import Any

import numpy as np

from cs229nb.attempts.quiet import raise_in_handler

SECONDS = 3.0
# `while True: pass` on one line jumps to itself, and so never starts a line that could be watched.
_SPIN = bytes([dis.opmap["JUMP_BACKWARD"], 1])
LIBRARIES = tuple(
    folder + os.sep
    for folder in (
        os.path.dirname(contextlib.__file__),  # In a browser, the standard library is a zip file.
        sysconfig.get_path("purelib"),
        os.path.dirname(np.__path__[0]),
        os.path.dirname(os.path.dirname(__file__)),
    )
)


class Overrun(BaseException):
    """Raised inside the running function. `except Exception` does not catch it."""

    def __init__(self, allowance: "Allowance") -> None:
        self._allowance = allowance

    def __del__(self) -> None:
        """A bare `except:` has swallowed it, so raise it again from the line that follows."""
        allowance = self._allowance
        if allowance.caller and allowance.is_running(sys._getframe().f_back):
            raise_in_handler(Overrun(allowance), allowance.caller)


@dataclass
class Allowance:
    """The seconds that are left to some calls.

    It also notes the arguments of the call that used them up, and the first prints of any call.
    """

    seconds: float = SECONDS
    spent_on: tuple[Any, ...] | None = None
    printed: str = ""
    caller: FrameType | None = None
    deadline: float = 0.0

    def is_running(self, frame: FrameType | None) -> bool:
        """Is `frame` within the call? Anywhere else, nothing would catch an `Overrun`."""
        while frame := frame and frame.f_back:
            if frame is self.caller:
                return True
        return False

    def run(self, function: Callable[..., Any], *args: Any) -> Any:
        """`function(*args)`, with a look at the clock before each line of Python."""
        clock, tracer = time.monotonic, sys.gettrace()
        deadline = self.deadline = clock() + self.seconds

        def watch(frame: FrameType, event: str, argument: Any) -> Any:
            if clock() > deadline and frame.f_globals is not globals():
                raise Overrun(self)
            if event == "call":
                if frame.f_code.co_filename.startswith(LIBRARIES):
                    return None  # A library is watched at its calls alone, which keeps it quick.
                frame.f_trace_opcodes = _SPIN in frame.f_code.co_code
            return watch

        self.caller = sys._getframe()
        sys.settrace(watch)
        try:
            return function(*args)
        finally:
            sys.settrace(tracer)
            self.caller = None
            self.seconds = deadline - clock()


_shared: ContextVar[Allowance | None] = ContextVar("the time that calls share", default=None)


def allowance() -> Allowance:
    """The time for the next call: what is left of a shared allowance, or else a fresh one."""
    return _shared.get() or Allowance()


@contextlib.contextmanager
def shared(seconds: float = SECONDS) -> Iterator[Allowance]:
    """Let all the calls in this block share `seconds`."""
    token = _shared.set(left := Allowance(seconds))
    # Time may run out inside a finaliser, which cannot raise. `Overrun` then raises itself anew.
    report = sys.unraisablehook
    sys.unraisablehook = lambda lost: lost.exc_type is Overrun or report(lost)
    try:
        with _alarm(left):
            yield left
    finally:
        sys.unraisablehook = report
        _shared.reset(token)


@contextlib.contextmanager
def _alarm(left: Allowance) -> Iterator[None]:
    """Also end a wait that runs no Python, such as `time.sleep`, where there are timer signals."""

    def ring(number: int, frame: FrameType | None) -> None:
        if left.is_running(frame) and time.monotonic() > left.deadline:
            raise Overrun(left)

    with contextlib.ExitStack() as undo:
        with contextlib.suppress(Exception):  # on Windows, in a browser, or off the main thread
            if signal.getitimer(signal.ITIMER_REAL) == (0, 0):
                undo.callback(signal.signal, signal.SIGALRM, signal.signal(signal.SIGALRM, ring))
                undo.callback(signal.setitimer, signal.ITIMER_REAL, 0)
                signal.setitimer(signal.ITIMER_REAL, left.seconds * 1.1, left.seconds / 5)
        yield
