"""Columns that name the rows, or the sources of the rows, and measure nothing."""

import re
from itertools import permutations

import numpy as np
import pandas as pd

from cs229nb._types import Indices
from cs229nb.datasets.inputs import Input
from cs229nb.datasets.reading.cells import Column, text
from cs229nb.datasets.reading.kinds import kind_of
from cs229nb.datasets.reading.words import read_words

FEWEST_SOURCES = 6  # one to test on, and five folds
_CALLED_ID = re.compile(
    r"(.*[\W_])?((uu)?id|(subject|patient|participant)[\W_]*(id|no|nr|number)?)\W*"
    r"|(?-i:.*[a-z]I[dD])",
    re.I,
).fullmatch


def as_identifier(column: Column) -> Input:
    places, words = read_words(column)
    return Input(column.name, column.name, places, "word", words)


def _can_name(column: Column) -> bool:
    """Does it hold words or whole numbers, and more than a few different ones?"""
    kind, cells = kind_of(column), column.filled
    whole = kind == "number" and not any(re.search(r"[.,]\d*[1-9]", text(c)) for c in cells)
    return len(cells) >= FEWEST_SOURCES and (kind == "word" or whole)


def _pairs(codes: Indices) -> int:
    """How many pairs of rows have the same value."""
    counts = np.bincount(pd.factorize(codes)[0])
    return int(counts @ (counts - 1)) // 2


def _measured_again(columns: list[Column]) -> list[Column]:
    """The column, if any, whose values behave as patients do in a table of visits.

    Rows that share a patient never share a visit, or always share a measurement such as height,
    where chance would have it otherwise.
    """
    tops = {column: column.head(2000) for column in columns[:30]}
    codes = {column: top.factors[0] for column, top in tops.items()}
    m, found = len(codes[columns[0]]), []
    many = [c for c, top in tops.items() if 10 <= len(top.filled) <= m / 2 and _can_name(top)]
    for source, other in permutations(tops, 2):
        if source not in many:
            continue
        known = codes[source] >= 0
        a, b = codes[source][known], codes[other][known]
        together, chance = _pairs(a * (m + 1) + b), _pairs(b) / max(_pairs(0 * a), 1)
        visits = not together and _pairs(a) * chance > 10
        trait = together == _pairs(a) > 20 and chance < 0.1 and kind_of(tops[other]) == "number"
        if visits or (trait and not pd.Series(b[np.argsort(a)]).is_monotonic_increasing):
            found.append(source)
    return sorted(found, key=lambda c: (kind_of(c) == "word", len(tops[c].filled)))[-1:]


def find(columns: list[Column]) -> tuple[list[Column], list[Column]]:
    """The columns that say which rows belong together; and those of them that are no features."""
    called = [c for c in columns if _CALLED_ID(c.name) and _can_name(c.head(5000))]
    shared = [c for c in called if c.raw.dropna().duplicated().any()]
    return shared or _measured_again(columns), shared
