"""The part that each column plays: x, y, an identifier, or none."""

import re
from itertools import product

import numpy as np
import pandas as pd

from cs229nb._types import Indices, PlainError
from cs229nb.datasets import names
from cs229nb.datasets.dataset import Input
from cs229nb.datasets.reading.cells import Column
from cs229nb.datasets.reading.convert import kind_of, read, read_words

Columns = list[Column]
FEWEST_SOURCES = 6  # one to test on, and five folds
# A name only makes a column a suspect: NO may be a gas, and "subject" may be maths.
_ID = re.compile(r"(.*[ _.])?(uu)?id|(?-i:.*[a-z]I[dD])", re.I).fullmatch
_PERSON = re.compile(r"(subject|patient|participant)[\W_]*(id|no|nr|number)?\.?", re.I).fullmatch
_ROW = r"#|index|unnamed: \d+|row[ _.]?(names?)?|(row|s|sl|sr|serial)?[ _.]*(no|nr|num|number)\.?"
_COUNTS_TIME = re.compile(r"day|week|month|year|time|hour|minute|second|period|step|^[tx]$", re.I)


def _glance(column: Column) -> Input:
    """Its first rows. A fault in them is for later, and only if the column is used."""
    try:
        return read(column.head(2000))
    except PlainError:
        return read_words(column.head(2000))


def _can_name(top: Input) -> bool:
    """Does it hold words, or whole numbers?"""
    return top.kind != "date" and not top.gaps.all() and not (top.numbers % 1 > 0).any()


def identifiers(columns: Columns, named: object) -> tuple[Columns, Columns]:
    """The columns that say which rows have one source; and those that are no features."""
    if named is not None:
        found = [columns[names.position(n, columns[0].form.titles)] for n in names.as_list(named)]
        return found, found
    shared, distinct = [], []
    for column in columns:
        suspect = _ID(name := column.name) or _PERSON(name) or re.fullmatch(_ROW, name, re.I)
        if suspect and _can_name(top := _glance(column)):
            coded = _PERSON(name) and all(re.search(r"\d", word) for word in top.words)
            if pd.Index(column.raw.dropna()).is_unique:
                distinct.append(column)
            elif (_ID(name) or coded) and column.raw.nunique() >= FEWEST_SOURCES:
                shared.append(column)
    return shared, shared + distinct


def _pairs(one: Indices, other: Indices) -> int:
    """How many pairs of rows agree in both of these columns, whose gaps are −1."""
    counts = np.bincount(pd.factorize((one * len(one) + other)[(one >= 0) & (other >= 0)])[0])
    return int(counts @ (counts - 1)) // 2


def _is_trait(source: Input, other: Input) -> bool:
    """Is it a number that goes up and down from source to source, as the square of one does not?"""
    steps = np.diff(other.numbers[source.numbers.argsort()])
    return not other.words and any(steps < 0) and any(steps > 0)


def sources(columns: Columns, y: Column) -> Columns:
    """The column, if any, whose values behave as the patients do in a table of visits.

    Against the odds, rows that share a patient never share a visit, or always share a height.
    """
    codes = {column: pd.factorize(column.raw.iloc[:2000])[0] for column in columns}
    m, found = len(codes[columns[0]]), []
    many = [c for c in columns if c is not y and 10 <= codes[c].max() + 1 <= m / 2]
    pairs = {column: _pairs(codes[column], codes[column]) for column in columns if many}
    for a, b in product(many, columns):
        both, chance = _pairs(codes[a], codes[b]), pairs[b] / (m * m / 2)
        visit = not both and pairs[a] * chance > 10
        trait = a is not b and both > 0.9 * pairs[a] > 20 and chance < 0.1
        if (visit or (trait and _is_trait(_glance(a), _glance(b)))) and _can_name(_glance(a)):
            found.append(a)
    return sorted(found, key=lambda c: (kind_of(c) == "word", codes[c].max()))[-1:]


def x_and_y(columns: Columns, x: object, y: object, ids: Columns) -> tuple[Columns, Column]:
    """Unasked, y is the last column of numbers, dates or two words, and x the first."""
    if len(titles := columns[0].form.titles) == 1:
        raise PlainError(f'The table has one column, "{titles[0]}". For more, pass separator=.')
    fit = {
        j: kind
        for j, column in enumerate(columns if x is None or y is None else [])
        if column not in ids and (kind := kind_of(column)) != "gap"
        if kind != "word" or len(_glance(column).words) == 2
    }
    if y is None:
        taken = [] if x is None or x is ... else names.positions(x, titles)
        y = max(fit.keys() - taken, key=lambda j: (fit[j] != "date", j), default=None)
    if x is None and y is not None:
        rest = fit.keys() - names.positions(y, titles)
        x = min(rest, key=lambda j: (fit[j] == "word", j), default=None)
    if x is None or y is None:
        raise PlainError(f"Too few columns hold numbers. Choose x and y: {names.listing(titles)}.")
    inputs, target = names.x_and_y(x, y, titles)
    return [columns[j] for j in inputs], columns[target]


def _is_numbering(column: Input) -> bool:
    """1, 2, 3 … or 1001, 1002 … in any order, unless the name says that they count time."""
    values, first = column.numbers, column.numbers.min()
    if column.kind != "number" or _COUNTS_TIME.search(column.name) or len(values) < 10:
        return False
    starts = first in (0, 1) or (first >= 1000 and not 1500 < first < 2200)
    return starts and values.max() - first + 1 == len(values) == len(np.unique(values // 1))


def usable(columns: Columns, ids: Columns) -> tuple[list[Input], dict[str, str]]:
    """The columns that can be learnt from, and the reason against each of the others."""
    inputs, reasons = [], {}
    for column in columns:
        if column in ids or (kind := kind_of(column)) == "gap":
            reasons[column.name] = "an identifier" if column in ids else "empty"
            continue
        unlike = kind == "word" and len(column.head(1000).filled) > 990  # The rest need no reading.
        if unlike or len((found := read(column)).words) > max(2, (~found.gaps).sum() / 2):
            reasons[column.name] = "names or free text, different in most rows"
        elif len(found.words) == 1 and not found.gaps.any():
            reasons[column.name] = "the same in every row"
        else:
            inputs.append(found)
    unsaid = len(inputs) > 1 and columns[0].form.identifiers is None
    if unsaid and (numbering := next(filter(_is_numbering, inputs), None)):
        inputs.remove(numbering)
        reasons[numbering.name] = "an identifier, which only numbers the rows"
    if not inputs:
        why = "; ".join(f'"{name}" is {reason}' for name, reason in list(reasons.items())[:6])
        raise PlainError(f"No column is left to predict from: {why}. Name one with x=.")
    return inputs, reasons
