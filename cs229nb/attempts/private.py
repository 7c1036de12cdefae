"""Let a learner's function run on copies of their variables, and on random numbers of its own."""

import contextlib
import copy
import dis
import inspect
import random
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache, partial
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
            case type():
                if type(value) is not type or not _is_learners(value):
                    return value
                bases = tuple(map(self.of, value.__bases__))
                return self._filled(type(value.__name__, bases, {}), value)
            case _ if _is_learners(type(value)) or _is_learners(value):
                return self._filled(object.__new__(self.of(type(value))), value)
            case _ if type(value) in (list, tuple) and any(map(callable, value)):
                return type(value)(map(self.of, value))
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
            for name in _globals_of(original.__code__):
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
    """Is it a function that they wrote, or a wrapper or a plain class that holds one?"""
    if not callable(value) or hasattr(value, "__slots__"):
        return False
    functions = filter(inspect.isfunction, [value, *getattr(value, "__dict__", {}).values()])
    return any(is_learners(each.__code__) for each in functions)


@lru_cache(256)
def _globals_of(code: CodeType) -> list[str]:
    names = [step.argval for step in dis.get_instructions(code) if step.opname.endswith("_GLOBAL")]
    inner = (each for each in code.co_consts if isinstance(each, CodeType))
    return names + [name for each in inner for name in _globals_of(each)]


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
