"""Plain relations between a wrong result and the right one, for mistakes that have no name."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from cs229nb._types import Array
from cs229nb.exercises.display import Finding
from cs229nb.exercises.exercise import Exercise
from cs229nb.exercises.trials import NEAR, Function, Tolerance, Trial

Pair = tuple[Array, Array]

_EQUAL = Tolerance(of_entry=1e-7, of_largest=0)

# What was got, as a function of what was expected.
_FROM_EXPECTED: dict[str, Callable[[Array], ArrayLike]] = {
    "is the expected one with the opposite sign.": np.negative,
    "is the expected one transposed: its rows should be columns.": np.transpose,
    "has the expected entries in reverse order.": np.flip,
    "has the expected entries, but in another shape.": np.ravel,
    "is the sum of the expected entries: something is added up once too often.": np.sum,
    "is the mean of the expected entries: something is averaged once too often.": np.mean,
    "is the expected one without its signs.": np.abs,
    "is 1 minus the expected one.": lambda expected: 1 - expected,
    "is 1 divided by the expected one.": np.reciprocal,
    "is the square of the expected one.": np.square,
    "is the square root of the expected one.": np.sqrt,
    "is the log of the expected one.": np.log,
    "is the expected one cut down to whole numbers: is an integer array or `//` involved?": (
        np.trunc
    ),
}
# Which entries, from the array of their indices.
_PARTS: dict[str, Function] = {
    "its first entry": lambda at: (at == 0).all(axis=0),
    "its last entry": lambda at: at.sum(axis=0) == at.sum(axis=0).max(),
    "its first column": lambda at: at[-1] == 0,
    "its last column": lambda at: at[-1] == at[-1].max(),
    "its first row": lambda at: at[0] == 0,
    "its last row": lambda at: at[0] == at[0].max(),
    "its diagonal": lambda at: at[0] == at[-1],
    "the entries off its diagonal": lambda at: at[0] != at[-1],
}
_POWERS = {1: "times {}", -1: "divided by {}", 2: "times {} squared", -2: "divided by {} squared"}
# What was expected, as a function of what was got.
_FROM_GOT: dict[str, Callable[[Array], ArrayLike]] = {
    "has the expected entries, but in another shape.": np.squeeze,
    "has entries that add up to the expected one: a sum is missing.": np.sum,
    "has entries whose mean is the expected one: an average is missing.": np.mean,
}


def find(exercise: Exercise, trials: Sequence[Trial]) -> list[Finding]:
    """The simplest relation that holds in every trial, if there is one."""
    pairs = [(trial.got, trial.expected) for trial in trials if trial.got is not None]
    if len(pairs) < len(trials) or not all(got.size and np.isfinite(got).all() for got, _ in pairs):
        return []
    if exercise.parts and any(got.shape != (len(exercise.parts),) for got, _ in pairs):
        return [Finding("", f"Return both numbers, as a pair: ({', '.join(exercise.parts)}).")]
    parts = {
        name: [(got[index], expected[index]) for got, expected in pairs]
        for index, name in enumerate(exercise.parts)
    }
    by_part = [_on_part(name, entries) for name, entries in parts.items()]
    if any(map(_is_right, parts.values())):
        return by_part
    if relation := _relation(pairs):
        return [Finding("", f"Your answer {relation}")]
    if relation := _by_size(exercise, trials, pairs):
        return [Finding("", f"Your answer {relation}")]
    return by_part if any(map(_relation, parts.values())) else []


def _by_size(exercise: Exercise, trials: Sequence[Trial], pairs: Sequence[Pair]) -> str | None:
    """A factor or an offset that is fixed within each trial, and what it follows between them."""
    if len(pairs) < 3 or any(got.shape != right.shape or not got.size for got, right in pairs):
        return None
    factors = np.array([got.ravel() @ right.ravel() / np.sum(right**2) for got, right in pairs])
    offsets = np.array([np.mean(got - right) for got, right in pairs])
    scaled = all(
        _EQUAL.close(got, c * right) for (got, right), c in zip(pairs, factors, strict=True)
    )
    moved = all(
        _EQUAL.close(got, right + c) for (got, right), c in zip(pairs, offsets, strict=True)
    )
    for words, values in _sizes(exercise, trials).items():
        for power, how in _POWERS.items() if scaled else ():
            if constant := _one_value(factors / values**power):
                times = "" if np.isclose(constant, 1) else f", times {constant:.6g}"
                return f"is the expected one {how.format(words)}{times}."
        if moved and (constant := _one_value(offsets / values)):
            return f"is off by {constant:.6g} × {words}: a term is missing, or should not be there."
    if scaled and factors.all() and min(right.size for _, right in pairs) > 1:
        return "has the right proportions, but every entry is off by the same factor."
    if moved and min(right.size for _, right in pairs) > 1:
        return "has the right differences, but every entry is off by the same amount."
    return None


def _sizes(exercise: Exercise, trials: Sequence[Trial]) -> dict[str, Array]:
    """Each single number, and each length of an array, that differs between the trials."""
    sizes: dict[str, Any] = {}
    for name, *args in zip(exercise.parameters, *(trial.case for trial in trials), strict=False):
        if all(isinstance(arg, int | float) for arg in args):
            sizes[f"`{name}`"] = args
        for axis, words in enumerate(["`len({})`", "`{}.shape[1]`"]):
            if all(np.ndim(arg) > axis for arg in args):
                sizes[words.format(name)] = [np.shape(arg)[axis] for arg in args]
    return {words: np.array(each, float) for words, each in sizes.items() if len(set(each)) > 1}


def _one_value(values: Array) -> float:
    """The value that all the entries share, or else 0."""
    same = np.isfinite(values[0]) and _EQUAL.close(values, np.full_like(values, values[0]))
    return float(values[0]) if same else 0.0


def _is_right(pairs: Sequence[Pair]) -> bool:
    return all(_EQUAL.close(*pair) for pair in pairs)


def _on_part(name: str, pairs: Sequence[Pair]) -> Finding:
    if _is_right(pairs):
        return Finding("", f"Your {name} is right.")
    return Finding("", f"Your {name} {_relation(pairs) or 'is not right yet.'}")


def _relation(pairs: Sequence[Pair]) -> str | None:
    """The simplest relation, as the end of a sentence."""
    return next(_relations(pairs), None)


def _relations(pairs: Sequence[Pair]) -> Iterator[str]:
    if all(NEAR.close(*pair) for pair in pairs):
        yield (
            "is close, but further off than floating-point error: "
            "is something rounded, or a small constant added?"
        )
    for decimals in (1, 2, 3):
        if all(
            _EQUAL.close(got, expected.round(decimals)) and got.all() for got, expected in pairs
        ):
            yield f"is the expected one rounded to the nearest {10**-decimals:g}: do not round it."
    if len(np.unique(np.concatenate([expected for _, expected in pairs], axis=None))) < 2:
        return  # Any two single numbers are related somehow.
    for text, change in _FROM_EXPECTED.items():
        if all(_EQUAL.close(got, change(expected)) for got, expected in pairs):
            yield text
    for text, change in _FROM_GOT.items():
        if all(got.ndim and _EQUAL.close(change(got), expected) for got, expected in pairs):
            yield text
    if all(got.shape == expected.shape for got, expected in pairs):
        got, expected = (np.concatenate(side, axis=None) for side in zip(*pairs, strict=True))
        yield from _constant(got, expected)
        if all(_EQUAL.close(*np.sort(np.reshape(pair, (2, -1)))) for pair in pairs):
            yield "has the expected entries, but in another order."
        yield from _only_in_part(pairs)
        off = ~np.isclose(got, expected, rtol=1e-7, atol=0)
        if not off.all() and len(set(got[off])) == 1 < len(set(expected[off])):
            yield f"stays at {got[off][0]:.5g} wherever it is wrong."


def _only_in_part(pairs: Sequence[Pair]) -> Iterator[str]:
    """The one part of the result that is wrong in every trial."""
    wrong = [~np.isclose(*pair, rtol=1e-7, atol=0) for pair in pairs if pair[0].size > 1]
    for words, part in _PARTS.items() if len(wrong) > 2 else ():
        masks = [part(np.indices(each.shape)) for each in wrong]
        if all(
            w.any() and not (w & ~m).any() and not m.all()
            for w, m in zip(wrong, masks, strict=True)
        ):
            yield f"is right but for {words}."


def _constant(got: Array, expected: Array) -> Iterator[str]:
    largest = np.argmax(np.abs(expected))
    factor, offset = got[largest] / expected[largest], got[largest] - expected[largest]
    if factor and _EQUAL.close(got, factor * expected):
        yield f"is {factor:.6g} times the expected one: look for a constant factor."
    if _EQUAL.close(got - expected, np.full_like(got, offset)):
        direction = "more" if offset > 0 else "less"
        yield f"is {abs(offset):.6g} {direction} than the expected one: look for a constant offset."
