"""Stop a function that does too much work. No clock is read, so every machine stops it alike.

It needs no thread, process or signal, so it works in a browser too.
"""

import contextlib
import dis
import functools
import math
import os
import sys
import sysconfig
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from dataclasses import dataclass, field
from types import CodeType, FrameType
from typing import Any

import numpy as np

_PACKAGE = os.path.dirname(os.path.dirname(__file__)) + os.sep
_LIBRARIES = (
    _PACKAGE,
    "<frozen ",
    os.path.dirname(contextlib.__file__) + os.sep,  # In a browser, this is inside a zip file.
    sysconfig.get_path("purelib") + os.sep,
    os.path.dirname(np.__path__[0]) + os.sep,
)
# `while True: pass` on one line jumps to itself, and so never starts a line that could be counted.
_SPIN = bytes([dis.opmap["JUMP_BACKWARD"], 1])
_INLINED = ("<listcomp>", "<setcomp>", "<dictcomp>")  # Python 3.11 alone starts a line for these.


def is_learners(code: CodeType) -> bool:
    return not code.co_filename.startswith(_LIBRARIES)


class Overrun(BaseException):
    """Raised inside the running function. `except Exception` does not catch it."""

    def __init__(self, caller: FrameType) -> None:
        self._caller = caller

    def __del__(self) -> None:
        """If a bare `except:` has swallowed it, raise it again from the line that follows."""
        frame = sys._getframe().f_back
        while frame := frame and frame.f_back:
            if frame is self._caller:
                raise_in_handler(Overrun(frame), frame)


def raise_in_handler(error: BaseException, caller: FrameType) -> None:
    """Raise `error` from the next line that runs within `caller`'s call, such as an `except`."""

    def trace(frame: FrameType, event: str, argument: Any) -> Any:
        if event == "line":
            raise error  # This also ends the tracing.
        return trace

    frame: FrameType | None = sys._getframe()
    while frame and frame is not caller:
        if not frame.f_code.co_filename.startswith(os.path.dirname(__file__)):
            frame.f_trace = trace
        frame = frame.f_back
    sys.settrace(lambda *_: None)


@dataclass
class Watch:
    """What some calls did.

    A step is a line of the learner's that runs, or a call into any library. `effort` counts only
    their lines and the calls into this package, which no version of numpy or Python changes.
    """

    most_effort: float = math.inf
    first_effort: float = math.inf  # the most for the first call
    effort: int = 0
    steps: int = 0
    lines: set[int] = field(default_factory=set)
    entered: set[CodeType] = field(default_factory=set)  # the package's functions
    changed: set[int] = field(default_factory=set)  # the places of arguments changed in place
    printed: str = ""  # by the first call that printed
    last: tuple[Any, ...] = ()  # the arguments of the latest call
    stopped: bool = False

    def run(self, function: Callable[[], Any], most_steps: float) -> Any:
        """`function()`, or else `Overrun`. An import costs nothing, and a debugger still works."""
        caller, debugger, importing = sys._getframe(), sys.gettrace(), False
        last_step = self.steps + most_steps
        most_effort = self.most_effort if self.steps else min(self.most_effort, self.first_effort)

        def step() -> None:
            self.steps += 1
            if self.steps > last_step or self.effort > most_effort:
                self.stopped = True
                raise Overrun(caller)

        def in_import(frame: FrameType, event: str, argument: Any) -> Any:
            nonlocal importing
            importing = event != "return"
            return in_import

        def in_own_code(theirs: Any, frame: FrameType, event: str, argument: Any) -> Any:
            if event == "line":
                self.effort += 1
                self.lines.add(frame.f_lineno)
            if event in ("line", "opcode"):
                step()
            if theirs:
                return functools.partial(in_own_code, theirs(frame, event, argument) or theirs)

        def on_call(frame: FrameType, event: Any, argument: Any) -> Any:
            nonlocal importing
            code, theirs = frame.f_code, debugger and debugger(frame, event, argument)
            if debugger and sys.gettrace() is not on_call:
                sys.settrace(on_call)
            if importing or frame.f_globals is globals():
                return theirs
            if is_learners(code):
                self.effort -= code.co_name in _INLINED
                frame.f_trace_opcodes = _SPIN in code.co_code
                return functools.partial(in_own_code, theirs)
            if code.co_name == "_find_and_load":
                importing = True
                return in_import
            if code.co_filename.startswith(_PACKAGE) and code.co_name not in _INLINED:
                self.effort += 1
                self.entered.add(code)
            step()  # A library is watched at its calls alone, which keeps it quick.
            return theirs

        sys.settrace(on_call)
        try:
            return function()
        finally:
            sys.settrace(debugger)


_watch: ContextVar[Watch | None] = ContextVar("what calls report to", default=None)


def current() -> Watch:
    return _watch.get() or Watch()


@contextlib.contextmanager
def watched(most_effort: float = math.inf, first_effort: float = math.inf) -> Iterator[Watch]:
    """One watch for all the calls in this block. Once one is stopped, no other starts."""
    token = _watch.set(watch := Watch(most_effort, first_effort))
    # The limit may be met in a finaliser, which cannot raise. `Overrun` then raises itself anew.
    report = sys.unraisablehook
    sys.unraisablehook = lambda lost: lost.exc_type is Overrun or report(lost)
    try:
        yield watch
    finally:
        sys.unraisablehook = report
        _watch.reset(token)
