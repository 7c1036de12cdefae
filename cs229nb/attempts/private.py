"""Let a learner's function run on copies of their variables, and on random numbers of its own."""

import contextlib
import copy
import inspect
import random
from collections.abc import Callable, Iterator, Mapping
from types import CellType, CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from cs229nb.attempts.limits import is_learners


class _Copier:
    def __init__(self, instead: Mapping[CodeType, CodeType], given: Mapping[str, Any]) -> None:
        self.originals: list[FunctionType] = []
        self._instead, self._given = instead, given
        self._made: dict[int, Any] = {}  # by the id of the original, as `deepcopy` keeps them

    def of(self, value: Any) -> Any:
        if id(value) in self._made or isinstance(value, ModuleType):
            return self._made.get(id(value), value)
        if isinstance(value, dict) and "__builtins__" in value:  # a notebook's own names
            return self._made.setdefault(id(value), {**value, **self._given})
        if callable(value):
            inner = getattr(inspect.unwrap(value), "func", inspect.unwrap(value))
            if isinstance(inner, FunctionType) and is_learners(inner.__code__):
                if isinstance(value, FunctionType):
                    return self._function(value)
                self.of(inner)  # The copy of a `partial`, say, then holds this copy.
        try:
            return copy.deepcopy(value, self._made)
        except Exception:  # An open file, say, has no copy.
            self._made[id(value)] = value
            return value

    def _function(self, original: FunctionType) -> FunctionType:
        code = self._instead.get(original.__code__, original.__code__)
        names = self.of(original.__globals__)
        outer = dict(zip(original.__code__.co_freevars, original.__closure__ or (), strict=True))
        cells = {name: self._made.setdefault(id(cell), CellType()) for name, cell in outer.items()}
        made = FunctionType(code, names, closure=tuple(cells[name] for name in code.co_freevars))
        self._made[id(original)] = made
        if is_learners(original.__code__):
            self.originals.append(original)
            for name in _names_in(original.__code__):
                if name in original.__globals__:
                    names[name] = self.of(original.__globals__[name])
        for name, cell in outer.items():
            with contextlib.suppress(ValueError):  # It has no value yet.
                cells[name].cell_contents = self.of(cell.cell_contents)
        made.__defaults__ = tuple(map(self.of, original.__defaults__ or ()))
        made.__kwdefaults__ = self.of(original.__kwdefaults__)
        vars(made).update(self.of(vars(original)))
        return made


def _names_in(code: CodeType) -> list[str]:
    inner = (_names_in(each) for each in code.co_consts if isinstance(each, CodeType))
    return [*code.co_names, *(name for names in inner for name in names)]


def functions_in(function: Callable[..., Any]) -> list[FunctionType]:
    """The learner's own functions that `function` can reach, itself first."""
    copier = _Copier({}, {})
    copier.of(function)
    return copier.originals


def fresh(
    function: Callable[..., Any], instead: Mapping[CodeType, CodeType] | None = None, **given: Any
) -> Callable[..., Any]:
    """A copy of `function` and of all that it can name. Call this within `own_randomness`.

    Random numbers start again, so each copy does just as the last did. A function runs any code
    that `instead` holds for its own, and such code can also use the names that are `given`.
    """
    random.seed(0)
    np.random.seed(0)  # noqa: NPY002
    return _Copier(instead or {}, given).of(function)


@contextlib.contextmanager
def own_randomness() -> Iterator[None]:
    """After this block, the learner's random numbers go on as if it had not run."""
    seeds: Any = np.random.bit_generator
    before: Any = random.getstate(), np.random.get_state(legacy=False), seeds.randbits  # noqa: NPY002
    seeds.randbits = random.getrandbits  # A generator that is given no seed takes one from here.
    try:
        yield
    finally:
        random.setstate(before[0])
        np.random.set_state(before[1])  # noqa: NPY002
        seeds.randbits = before[2]
