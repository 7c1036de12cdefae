"""Plain relations between a wrong result and the right one, for mistakes that have no name."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from cs229nb._types import Array
from cs229nb.exercises.diagnosis.inquiry import Inquiry
from cs229nb.exercises.display import Finding
from cs229nb.exercises.exercise import Exercise
from cs229nb.exercises.trials import NEAR, Function, Tolerance, Trial

Pair = tuple[Array, Array]
Relation = tuple[str, str]  # its short name, and the end of a sentence

_EQUAL = Tolerance(of_entry=1e-7, of_largest=0)

# What was got, as a function of what was expected.
_FROM_EXPECTED: dict[Function, str] = {
    np.negative: "is the expected one with the opposite sign.",
    np.transpose: "is the expected one transposed: its rows should be columns.",
    np.flip: "has the expected entries in reverse order.",
    np.ravel: "has the expected entries, but in another shape.",
    np.sum: "is the sum of the expected entries: something is added up once too often.",
    np.mean: "is the mean of the expected entries: something is averaged once too often.",
    np.abs: "is the expected one without its signs.",
    lambda expected: 1 - expected: "is 1 minus the expected one.",
    np.reciprocal: "is 1 divided by the expected one.",
    np.square: "is the square of the expected one.",
    np.sqrt: "is the square root of the expected one.",
    np.log: "is the log of the expected one.",
    np.trunc: "is the expected one cut down to whole numbers: is an integer array or `//` used?",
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
_FROM_GOT: dict[Function, str] = {
    np.squeeze: "has the expected entries, but in another shape.",
    np.sum: "has entries that add up to the expected one: a sum is missing.",
    np.mean: "has entries whose mean is the expected one: an average is missing.",
}


def relation(inquiry: Inquiry) -> list[Finding]:
    """The simplest one that holds in every trial; or else at the usual size, or in the example."""
    nearby = inquiry.usual or ([inquiry.example] if inquiry.example else [])
    return _find(inquiry.exercise, inquiry.all_sizes) or _find(inquiry.exercise, nearby)


def _find(exercise: Exercise, trials: Sequence[Trial]) -> list[Finding]:
    pairs = [(trial.got, trial.expected) for trial in trials if trial.got is not None]
    usable = [got.size and np.isfinite(got).all() for got, _ in pairs]
    if not trials or sum(usable) < len(trials):
        return []
    if exercise.parts and any(got.shape != (len(exercise.parts),) for got, _ in pairs):
        text = f"Return both numbers, as a pair: ({', '.join(exercise.parts)})."
        return [Finding("", text, "pair")]
    parts = {
        name: [(got[index], expected[index]) for got, expected in pairs]
        for index, name in enumerate(exercise.parts)
    }
    by_part = {name: next(_relations(entries), None) for name, entries in parts.items()}
    if not any(map(_is_right, parts.values())):
        found = next(_relations(pairs), None) or next(_by_size(exercise, trials, pairs), None)
        if found or not any(by_part.values()):
            return [_said("answer", found)] if found else []
    return [_said(name, found or ("wrong", "is not right yet.")) for name, found in by_part.items()]


def _said(subject: str, relation: Relation) -> Finding:
    return Finding("", f"Your {subject} {relation[1]}", relation[0])


def _by_size(
    exercise: Exercise, trials: Sequence[Trial], pairs: Sequence[Pair]
) -> Iterator[Relation]:
    """A factor or an offset that is fixed within each trial, and what it follows between them."""
    if len(pairs) < 3 or any(got.shape != right.shape for got, right in pairs):
        return
    factors = np.array([got.ravel() @ right.ravel() / np.sum(right**2) for got, right in pairs])
    offsets = np.array([np.mean(got - right) for got, right in pairs])
    scaled = _is_right([(a, c * b) for (a, b), c in zip(pairs, factors, strict=True)])
    moved = _is_right([(a, b + c) for (a, b), c in zip(pairs, offsets, strict=True)])
    for size, values in _sizes(exercise, trials).items():
        for power, how in _POWERS.items() if scaled else ():
            if constant := _one_value(factors / values**power):
                times = "" if np.isclose(constant, 1) else f", times {constant:.6g}"
                words = how.format(f"`{size}`")
                yield f"factor {size}^{power}", f"is the expected one {words}{times}."
        if moved and (constant := _one_value(offsets / values)):
            words = f"is off by {constant:.6g} × `{size}`: a term is missing, or is one too many."
            yield f"offset {size}", words
    if min(right.size for _, right in pairs) > 1:
        if scaled and factors.all():
            yield "factor", "has the right proportions, but every entry is off by the same factor."
        if moved:
            yield "offset", "has the right differences, but every entry is off by the same amount."


def _sizes(exercise: Exercise, trials: Sequence[Trial]) -> dict[str, Array]:
    """Each single number, and each length of an array, that differs between the trials."""
    sizes: dict[str, Any] = {}
    for name, *args in zip(exercise.parameters, *(trial.case for trial in trials), strict=False):
        if all(isinstance(arg, int | float) for arg in args):
            sizes[name] = args
        for axis, words in enumerate(["len({})", "{}.shape[1]"]):
            if all(np.ndim(arg) > axis for arg in args):
                sizes[words.format(name)] = [np.shape(arg)[axis] for arg in args]
    return {words: np.array(each, float) for words, each in sizes.items() if len(set(each)) > 1}


def _one_value(values: Array) -> float:
    """The value that all the entries share, or else 0."""
    same = np.isfinite(values[0]) and _EQUAL.close(values, np.full_like(values, values[0]))
    return float(values[0]) if same else 0.0


def _is_right(pairs: Sequence[Pair]) -> bool:
    return all(_EQUAL.close(*pair) for pair in pairs)


def _relations(pairs: Sequence[Pair]) -> Iterator[Relation]:
    """The simplest first."""
    if _is_right(pairs):
        yield "right", "is right."
    if all(NEAR.close(*pair) for pair in pairs):
        yield "close", "is close, but further off than floating-point error would put it."
    for decimals in (1, 2, 3):
        if all(got.all() and _EQUAL.close(got, right.round(decimals)) for got, right in pairs):
            yield "rounded", f"is the expected one rounded to the nearest {10**-decimals:g}."
    if len(np.unique(np.concatenate([expected for _, expected in pairs], axis=None))) < 2:
        return  # Any two single numbers are related somehow.
    for change, text in _FROM_EXPECTED.items():
        if all(_EQUAL.close(got, change(expected)) for got, expected in pairs):
            yield change.__name__, text
    for change, text in _FROM_GOT.items():
        if all(got.ndim and _EQUAL.close(change(got), expected) for got, expected in pairs):
            yield f"needs {change.__name__}", text
    if all(got.shape == expected.shape for got, expected in pairs):
        got, expected = (np.concatenate(side, axis=None) for side in zip(*pairs, strict=True))
        yield from _constant(got, expected)
        if all(_EQUAL.close(*np.sort(np.reshape(pair, (2, -1)))) for pair in pairs):
            yield "order", "has the expected entries, but in another order."
        yield from _only_in_part(pairs)
        off = ~np.isclose(got, expected, rtol=1e-7, atol=0)
        if not off.all() and len(set(got[off])) == 1 < len(set(expected[off])):
            yield "stuck", f"stays at {got[off][0]:.5g} wherever it is wrong."


def _only_in_part(pairs: Sequence[Pair]) -> Iterator[Relation]:
    """The one part of the result that is wrong in every trial."""
    wrong = [~np.isclose(*pair, rtol=1e-7, atol=0) for pair in pairs if pair[0].size > 1]
    for words, part in _PARTS.items() if len(wrong) > 2 else ():
        masks = [part(np.indices(each.shape)) for each in wrong]
        if all(w.any() and m[w].all() and not m.all() for w, m in zip(wrong, masks, strict=True)):
            yield words, f"is right but for {words}."


def _constant(got: Array, expected: Array) -> Iterator[Relation]:
    largest = np.argmax(np.abs(expected))
    factor, offset = got[largest] / expected[largest], got[largest] - expected[largest]
    if factor and _EQUAL.close(got, factor * expected):
        words = f"is {factor:.6g} times the expected one: look for a constant factor."
        yield f"factor {factor:.6g}", words
    if _EQUAL.close(got - expected, np.full_like(got, offset)):
        amount = f"{abs(offset):.6g} {'more' if offset > 0 else 'less'}"
        words = f"is {amount} than the expected one: look for a constant term."
        yield f"offset {offset:.6g}", words
