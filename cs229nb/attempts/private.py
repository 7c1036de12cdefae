"""Let a learner's function run on copies of their variables, and on random numbers of its own."""

import contextlib
import copy
import inspect
import random
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from types import CellType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any

import numpy as np

from cs229nb.attempts.limits import is_learners


class _Copier:
    def __init__(self, instead: Mapping[CodeType, CodeType], given: Mapping[str, Any]) -> None:
        self.originals: list[FunctionType] = []
        self._instead, self._given = instead, given
        self._made: dict[int, Any] = {}  # by the id of the original, as `deepcopy` keeps them

    def of(self, value: Any) -> Any:
        """As `deepcopy`, which would leave the learner's functions and classes as they are."""
        if id(value) not in self._made:
            try:
                self._made[id(value)] = self._new(value)
            except Exception:  # An open file, say, has no copy.
                self._made[id(value)] = value
        return self._made[id(value)]

    def _new(self, value: Any) -> Any:
        match value:
            case ModuleType():
                return value
            case {"__builtins__": _}:  # A notebook's names are copied as its functions need them.
                return {**value, **self._given}
            case FunctionType():
                return self._function(value) if _is_learners(value) else value
            case MethodType():
                return MethodType(self.of(value.__func__), self.of(value.__self__))
            case partial():
                return partial(self.of(value.func), *self.of(value.args), **self.of(value.keywords))
            case type() if _is_learners(value):
                bases = tuple(map(self.of, value.__bases__))
                return self._filled(type(value.__name__, bases, {}), value)
            case _ if _is_learners(type(value)) or _is_learners(value):
                return self._filled(object.__new__(self.of(type(value))), value)
            case [*entries] if type(value) in (list, tuple) and any(map(callable, entries)):
                return type(value)(map(self.of, entries))
        return copy.deepcopy(value, self._made)

    def _filled(self, made: Any, original: Any) -> Any:
        self._made[id(original)] = made
        for name, value in vars(original).items():
            if not inspect.isgetsetdescriptor(value):
                setattr(made, name, self.of(value))
        return made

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
                value = cell.cell_contents  # A library's wrapper keeps what is its own.
                is_theirs = is_learners(code) or _is_learners(value) or isinstance(value, dict)
                cells[name].cell_contents = self.of(value) if is_theirs else value
        made.__defaults__ = tuple(map(self.of, original.__defaults__ or ()))
        made.__kwdefaults__ = self.of(original.__kwdefaults__)
        return self._filled(made, original)


def _is_learners(value: Any) -> bool:
    """Is it a function that they wrote, something that wraps one, or a plain class with one?"""
    if isinstance(value, type):
        is_plain = type(value) is type and not hasattr(value, "__slots__")
        methods = (each for each in vars(value).values() if inspect.isfunction(each))
        return is_plain and any(map(_is_learners, methods))
    wrappers = (value, inspect.unwrap(value)) if callable(value) else ()
    return any(inspect.isfunction(each) and is_learners(each.__code__) for each in wrappers)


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
