"""Silence warnings and prints on the calling thread only.

Widgets call a learner's function on one thread while cells run on another. The standard
`catch_warnings` and `redirect_stdout` would silence both, and can restore the wrong state when two
threads overlap.
"""

import contextlib
import sys
import threading
import warnings
from collections.abc import Iterator
from contextvars import ContextVar
from typing import Any

import numpy as np

_KEPT_WRITES = 200
_printed: ContextVar[list[str] | None] = ContextVar("printed while quiet", default=None)


class _MatchesWhileQuiet(type):
    def __subclasscheck__(cls, subclass: type) -> bool:
        return _printed.get() is not None


class _QuietWarning(Warning, metaclass=_MatchesWhileQuiet):
    """As a filter's category, this matches every warning of a quiet thread and no other."""


class _Stdout:
    """Stands in for `sys.stdout` while any thread is quiet."""

    def __init__(self) -> None:
        self._stream: Any = None
        self._users = 0
        self._lock = threading.Lock()

    def __enter__(self) -> None:
        with self._lock:
            if not self._users and sys.stdout is not self:
                self._stream, sys.stdout = sys.stdout, self
            self._users += 1

    def __exit__(self, *exception: object) -> None:
        with self._lock:
            self._users -= 1
            if not self._users and sys.stdout is self:
                sys.stdout = self._stream

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        printed = _printed.get()
        if printed is None:
            return self._stream.write(text)
        if len(printed) < _KEPT_WRITES:
            printed.append(text)
        return len(text)


_stdout = _Stdout()
_IGNORE = ("ignore", None, _QuietWarning, None, 0)


@contextlib.contextmanager
def quietly(printed: list[str]) -> Iterator[None]:
    """Ignore this thread's warnings, and collect the start of what it prints in `printed`."""
    filters: Any = warnings.filters
    token = _printed.set(printed)
    filters.insert(0, _IGNORE)
    try:
        with _stdout, np.errstate(all="ignore"):
            yield
    finally:
        _printed.reset(token)
        with contextlib.suppress(ValueError):  # gone already if the filters were reset meanwhile
            filters.remove(_IGNORE)
