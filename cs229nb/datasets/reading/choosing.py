"""Which columns are x and y, where the learner has not named them all."""

import re

import numpy as np

from cs229nb._types import PlainError
from cs229nb.datasets import names
from cs229nb.datasets.inputs import Input
from cs229nb.datasets.reading.cells import Column, Misfit
from cs229nb.datasets.reading.convert import read_input
from cs229nb.datasets.reading.kinds import kind_of
from cs229nb.datasets.reading.words import read_words

_IDENTIFIER = re.compile(
    r"(.*[ _.])?(uu)?id|(?-i:.*[a-z]I[dD])|#|n[or]\.?|index|unnamed: \d+"
    r"|row[ _.]?(names?|number|num|no|)|(s|sl|sr|serial)[ _.]*(no\.?|number)",
    re.I,
)
_COUNTS_TIME = re.compile(r"day|week|month|year|time|hour|minute|second|period|step|^[tx]$", re.I)
_FREE_TEXT = "names or free text, different in most rows"


def _is_numbering(column: Input) -> bool:
    """1, 2, 3 … or 1001, 1002 … in any order, unless the name says that they count time."""
    values, first = column.numbers, column.numbers.min()
    if column.kind != "number" or _COUNTS_TIME.search(column.name) or len(values) < 10:
        return False
    starts = first in (0, 1) or (first >= 1000 and not 1500 < first < 2200)
    return starts and values.max() - first + 1 == len(values) == len(np.unique(values // 1))


def _input_or_reason(column: Column) -> Input | str:
    if _IDENTIFIER.fullmatch(column.name):
        return "an identifier"
    if (kind := kind_of(column)) == "gap":
        return "empty"
    if kind == "word" and len(column.head(1000).filled) > 990:
        return _FREE_TEXT
    try:
        found = read_input(column, named=False)
    except Misfit as error:
        return f"a code, or mistyped. {error}".removesuffix(".")
    if len(found.words) == 1 and not found.gaps.any():
        return "the same in every row"
    return _FREE_TEXT if len(found.words) > max(2, (~found.gaps).sum() / 2) else found


def every_input(columns: list[Column]) -> tuple[list[Input], dict[str, str]]:
    """The columns that can be learnt from, and the reason against each of the others."""
    found = [_input_or_reason(column) for column in columns]
    inputs = [one for one in found if isinstance(one, Input)]
    reasons = {c.name: why for c, why in zip(columns, found, strict=True) if isinstance(why, str)}
    if len(inputs) > 1 and (numbering := next(filter(_is_numbering, inputs), None)):
        inputs.remove(numbering)
        reasons[numbering.name] = "an identifier, which only numbers the rows"
    if not inputs:
        why = "; ".join(f'"{name}" is {reason}' for name, reason in list(reasons.items())[:6])
        raise PlainError(f"No column is left to predict from: {why}. Name one with x=.")
    return inputs, reasons


def choose(columns: list[Column], x: object, y: object) -> tuple[list[int], int]:
    """The positions of x and y. Unasked, y is the last usable column and x the first."""
    titles = [column.name for column in columns]
    if len(titles) == 1:
        raise PlainError(f'The table has one column, "{titles[0]}". For more, pass separator=.')
    # Numbers, dates and pairs of words are usable.
    usable = {
        j: kind
        for j, column in enumerate(columns if x is None or y is None else [])
        if not _IDENTIFIER.fullmatch(column.name) and (kind := kind_of(column)) != "gap"
        if kind != "word" or len(read_words(column.head(5000))[1]) == 2
    }
    if y is None:
        taken = [] if x is None or x is ... else names.positions(x, titles)
        y = max(usable.keys() - taken, key=lambda j: (usable[j] != "time", j), default=None)
    target = -1 if y is None else names.y_position(y, titles)
    if x is None:
        x = min(usable.keys() - {target}, key=lambda j: (usable[j] == "word", j), default=None)
    if x is None or y is None:
        raise PlainError(f"Too few columns hold numbers. Choose x and y: {names.listing(titles)}.")
    return names.x_positions(x, target, titles), target
