"""From a table's columns, with their words and gaps, to a matrix of numbers.

All that is learnt here comes from the rows given to `learn`, and is then applied to any others.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from cs229nb import features
from cs229nb._types import Array, Matrix, Vector
from cs229nb.datasets import Input

MOST_WORDS = 50


@dataclass(frozen=True)
class Recipe:
    """How one column of the table becomes columns of numbers, and the same in words."""

    encode: Callable[[Array], Matrix]
    says: str


def for_numbers(seen: Vector) -> Recipe:
    """Fill gaps with the median, pull in wild values, and standardise."""
    gaps = int(np.isnan(seen).sum())
    known = seen[~np.isnan(seen)] if gaps < len(seen) else np.zeros(1)
    median, reach = np.median(known), np.ptp(known)
    low, high = known.min() - reach, known.max() + reach
    mean, spread = features.mean_and_spread(np.nan_to_num(seen, nan=median))

    def encode(values: Vector) -> Matrix:
        z = (np.nan_to_num(values, nan=median).clip(low, high) - mean) / spread
        return np.column_stack([z, np.isnan(values)] if gaps else [z])

    filled = f"; gaps ({gaps:,}) filled with {median:.6g}, and marked" if gaps else ""
    return Recipe(encode, "standardised" + filled)


def for_words(seen: Array) -> Recipe:
    """A column of 0 and 1 for each common word. A gap, "", counts as a word."""
    counts = Counter(seen)
    levels = [word for word, rows in counts.most_common(MOST_WORDS) if rows > 1]
    rare = len(counts) - len(levels)
    if len(levels) == 2 and not rare:  # One column tells two words apart.
        levels = levels[1:]

    def encode(values: Array) -> Matrix:
        return features.one_hot(values, levels) if levels else np.zeros((len(values), 1))

    named = ", ".join(word or "(gap)" for word in levels[:4]) + (", …" if levels[4:] else "")
    says = f"one-hot: {named or 'no word is repeated'}"
    return Recipe(encode, says + (f"; rare words ({rare:,}) get all 0" if rare else ""))


def learn(inputs: Sequence[Input]) -> list[Recipe]:
    """A recipe for each column, from these rows alone."""
    return [(for_words if c.kind == "word" else for_numbers)(c.values) for c in inputs]


def blocks(recipes: Sequence[Recipe], inputs: Sequence[Input]) -> list[Matrix]:
    """For each column of the table, the columns of numbers that its recipe makes."""
    return [recipe.encode(column.values) for recipe, column in zip(recipes, inputs, strict=True)]


def apply(recipes: Sequence[Recipe], inputs: Sequence[Input]) -> Matrix:
    """x for these rows: all the blocks, side by side."""
    return np.hstack(blocks(recipes, inputs))


def width(inputs: Sequence[Input]) -> int:
    """How many columns x will have."""
    return apply(learn(inputs), [column.rows([0]) for column in inputs]).shape[1]


def describe(inputs: Sequence[Input]) -> str:
    """A line for each column: how many columns of x it becomes, and how."""
    room = min(max(len(column.name) for column in inputs), 30)
    lines = [
        f"{column.name:<{room}} → {recipe.encode(column.values[:1]).size:>2}  {recipe.says}"
        for column, recipe in zip(inputs, learn(inputs), strict=True)
    ]
    return "\n".join(lines)


def usual_row(inputs: Sequence[Input]) -> dict[str, object]:
    """A made-up case: each column's commonest word or middle number. A date is left as a gap."""

    def usual(column: Input) -> object:
        known = column.values[~column.gaps]
        if column.kind == "word":
            return Counter(known).most_common(1)[0][0]
        if column.kind == "date":
            return None
        middle = np.sort(known)[len(known) // 2]
        short = float(f"{middle:.6g}" if middle % 1 else middle)
        return short if known.min() <= short <= known.max() else float(middle)

    return {column.name: usual(column) for column in inputs}
