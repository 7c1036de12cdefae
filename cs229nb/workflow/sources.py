"""Rows that belong together: a patient's visits, or one case entered twice.

Such rows are one *source*. A model that has met one of them finds the others easy, so every split
here deals out whole sources.
"""

from __future__ import annotations

import copy

import numpy as np

from cs229nb import validation
from cs229nb._types import Array, Indices, PlainError
from cs229nb.datasets import Dataset, Input


def _numbered(values: Array | Indices) -> Indices:
    return np.unique(values, return_inverse=True)[1]


def _named_by(identifier: Input) -> Indices:
    """Rows with one value get one number. A row with a gap gets a number of its own."""
    return np.unique(identifier.numbers, return_inverse=True, equal_nan=False)[1]


def _pairs(values: Indices) -> float:
    counts = np.bincount(_numbered(values))
    return float(counts @ (counts - 1) / 2)


def _copies(data: Dataset) -> Indices:
    """Equal rows get one number, unless they are so usual that fresh rows would equal them too."""
    m, rng = len(data), np.random.default_rng(0)
    columns = [data.y, *(column.numbers for column in data.inputs)]
    marks = [rng.integers(2**62, size=m)[_numbered(values)] for values in columns]
    whole = np.sum(marks, axis=0)  # Equal rows, and only they, have equal sums.
    equal = _pairs(whole)

    def by_chance(mark: Indices) -> float:
        """How many equal pairs to expect, from the pairs that differ in this column alone."""
        agree = min(_pairs(mark) / (m * (m - 1) / 2), 0.9)
        return (_pairs(whole - mark) - equal) * agree / (1 - agree)

    if not equal or max(map(by_chance, marks)) > max(equal / 2, m):  # a table of few values
        return np.arange(m)
    copy_of = _numbered(whole)
    usual = np.bincount(copy_of)[copy_of] > max(m / 20, 4)  # such as a row of zeros
    return _numbered(np.where(usual, m + np.arange(m), copy_of))


def _joined(a: Indices, b: Indices) -> Indices:
    """For each row, the first row that it is linked to, through equal numbers in a or in b."""
    first = np.arange(len(a))
    while True:
        before = first
        for numbers in (a, b):
            lowest = np.full(len(a), len(a))
            np.minimum.at(lowest, numbers, first)
            first = first[lowest[numbers]]
        if np.array_equal(first, before):
            return first


def mark(data: Dataset) -> Dataset:
    """`data` with one identifier, which numbers its sources. Prints which rows belong together."""
    finest_first = sorted(data.identifiers, key=lambda column: -_named_by(column).max())
    links = {f'Rows with the same "{column.name}"': _named_by(column) for column in finest_first}
    links["Repeated rows"] = _copies(data)
    source = np.arange(len(data))
    said: list[str] = []
    for rows, link in links.items():
        joined = _joined(source, link)
        # Customers and shops together can tie the whole table into one source.
        if said and np.bincount(joined).max() > max(len(data) / 2, np.bincount(source).max()):
            said.append(f"{rows} cannot also be kept together, so the score may flatter.")
        elif link.max() < len(data) - 1:
            source = joined
            said.append(f"{rows} stay on one side of every split: {len(set(source)):,} sources.")
    if len(set(source)) < 3:
        raise PlainError(
            f"{said[0]} It takes 3 to fit, choose and test. To split by row instead, add "
            "identifiers=[] to datasets.read."
        )
    print(*said or ["No identifier is shared, and no row is repeated except by chance."], sep="\n")
    marked = copy.copy(data)
    vars(marked)["identifiers"] = (Input("source", "source", source.astype(float)),)
    return marked


def of(marked: Dataset) -> Indices:
    """Each row's source: 0, 1, ... `marked` is what `mark` returns, or some of its rows."""
    return _named_by(marked.identifiers[0]) if marked.identifiers else np.arange(len(marked))


def one_each(marked: Dataset) -> Dataset:
    """A random row of each source. A first visit would not be a typical one."""
    order = np.random.default_rng(0).permutation(len(marked))
    return marked.rows(order[np.unique(of(marked)[order], return_index=True)[1]])


def _rows(source: Indices, chosen: Indices) -> Indices:
    return np.flatnonzero(np.isin(source, chosen))


def split(marked: Dataset) -> list[Indices]:
    """The rows to train on, and those of a fifth of the sources (of each class) to test on."""
    y = one_each(marked).y
    if marked.classes:  # A class with one source cannot be on both sides, so it joins the largest.
        counts = np.bincount(y.astype(int))
        y = np.where(counts[y.astype(int)] > 1, y, counts.argmax())
    parts = validation.split(y, [0.8, 0.2], stratify=bool(marked.classes))
    return [_rows(of(marked), part) for part in parts]


def folds(marked: Dataset, k: int) -> list[tuple[Indices, Indices]]:
    """`validation.folds`, of sources. With fewer than k sources, each is a fold."""
    source = of(marked)
    count = source.max() + 1
    dealt = validation.folds(count, min(k, count))
    return [(_rows(source, seen), _rows(source, unseen)) for seen, unseen in dealt]


def early_and_late(marked: Dataset, order: Indices) -> tuple[Dataset, Dataset]:
    """The first four fifths of the rows in `order`, and the last fifth.

    A source with rows in both loses its late ones. If most do, one in five loses its early ones.
    """
    source = of(marked)
    early, late = np.split(order, [len(order) * 4 // 5])
    both = np.intersect1d(source[early], source[late])
    if len(both) > len(set(source[late])) / 2:
        early = early[~np.isin(source[early], both[::5])]
    return marked.rows(early), marked.rows(late[~np.isin(source[late], source[early])])
