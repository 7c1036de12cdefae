"""Signs that a score or a prediction is less trustworthy than it looks."""

from __future__ import annotations

import re
import textwrap
from collections import Counter
from collections.abc import Sequence

import numpy as np

from cs229nb._types import Indices, PlainError
from cs229nb.datasets import Dataset, Input
from cs229nb.datasets.names import listing
from cs229nb.workflow import sources

# No plurals: "years" is how long, and "year" is when.
TIME = re.compile(r"(decimal[ _.]?)?(year|yr|date|day|week|time|timestamp|period)", re.IGNORECASE)


def unexplained(column: Input, data: Dataset) -> float:
    """How y differs between neighbours in this column's order: 1 as by chance, 0 not at all."""
    order = np.random.default_rng(0).permutation(len(data))[:5000]  # Ties fall in random order.
    y = data.y[order[np.argsort(column.values[order], kind="stable")]]
    if len(y) < 8 or not np.ptp(y):
        return 1.0
    if not data.classes:
        return float(np.mean(np.diff(y) ** 2) / (2 * y.var()))
    counts = np.unique(y, return_counts=True)[1]
    changes = np.count_nonzero(np.diff(y)) - (len(counts) - 1)  # So many cannot be avoided.
    return float(changes / (len(y) - counts @ counts / len(y)))


def clock(data: Dataset) -> Input | None:
    """The column that tells the time: a date, or a number with a name such as "year"."""
    dates = [column for column in data.inputs if column.kind == "date"]
    named = [c for c in data.inputs if c.kind == "number" and TIME.fullmatch(c.name)]
    return min(dates + named, key=lambda column: column.gaps.sum(), default=None)


def time_order(data: Dataset) -> Indices | None:
    """The rows from earliest to latest, less the undated; or None if nothing suggests an order."""
    if (column := clock(data)) and (dated := np.sum(~column.gaps)) >= 5:
        return np.argsort(column.values, kind="stable")[:dated]  # Gaps sort last.
    steps = np.diff(sources.one_each(data).y)  # A source's rows are alike, in time order or not.
    is_sorted = (steps >= 0).all() or (steps <= 0).all()
    drifts = not data.classes and np.mean(steps**2) < 0.6 * data.y.var()  # By chance it is 2.
    return np.arange(len(data)) if drifts and not is_sorted else None


def _say(remark: str) -> None:
    print(textwrap.fill(remark, 100, subsequent_indent="  "))


def _names_sources(column: Input) -> bool:
    """Whether it has many words with several rows each, as a column of patients or shops has."""
    known = column.values[~column.gaps]
    return column.kind == "word" and 30 <= len(set(known)) <= len(known) / 3


def review(data: Dataset) -> None:
    """Print a remark on a column that gives y away, a wild y, shared sources, and time order."""
    single = sources.one_each(data)  # Any column would seem to tell y from a row's own copy.
    time, remarks = clock(single), []
    limit = min(0.05, unexplained(time, single) / 2 if time else 1)  # To follow time is no leak.
    telling = [column.name for column in single.inputs if unexplained(column, single) < limit]
    if telling:
        remarks.append(
            f'"{data.y_label}" is all but given away by {listing(telling, 6)}, taken alone. If you '
            "will not know that when you need a prediction, it is leakage: leave it out of x."
        )
    squares = (data.y - data.y.mean()) ** 2
    if not data.classes and len(data) >= 30 and squares.max() > squares.sum() / 2:
        remarks.append(
            f'One row has "{data.y_label}" = {data.y[squares.argmax()]:,.12g}, and outweighs all '
            "the others together in a squared error. If it is a mistake, mend it first."
        )
    if many := [column.name for column in single.inputs if _names_sources(column)]:
        remarks.append(
            f"There are many words in {listing(many, 6)}, with several rows each. If each is a "
            "source, such as a patient, and you will predict for new ones, name the column in "
            "datasets.read with identifiers=."
        )
    if time_order(data) is not None:
        sign = f'"{time.name}" looks like a time' if time else "y changes little from row to row"
        remarks.append(
            f"The rows may be in time order: {sign}. A random split tests filling in, and flatters "
            'a forecast. See "Time order" below.'
        )
    for remark in remarks or ["No column gives y away alone, and nothing suggests time order."]:
        _say(remark)


def unfamiliar(new: Sequence[Input], data: Dataset) -> None:
    """Print a remark on new rows that hold a word, a number or a gap unlike any in `data`."""
    words, numbers, gaps = [], [], []
    for column, known in zip(new, data.inputs, strict=True):
        values, seen = column.values[~column.gaps], known.values[~known.gaps]
        if column.gaps.any() and not known.gaps.any():
            gaps.append(column.name)
        if column.kind == "word":
            counts = Counter(known.values)
            unseen = [f"{column.name} = {word}" for word in sorted(set(values) - set(seen))]
            if unseen and len(counts) == 2:  # All 0 is then the commoner word.
                usual = counts.most_common(1)[0][0] or "(gap)"
                _say(f'Never seen, so taken as "{usual}": {listing(unseen, 6)}.')
            else:
                words += unseen
        elif ((values < seen.min(initial=np.inf)) | (values > seen.max(initial=-np.inf))).any():
            numbers.append(column.name)
    if words:
        _say(f"Never seen, so all 0 in the one-hot columns: {listing(words, 6)}.")
    if numbers:
        _say(
            f"Beyond the table's range: {listing(numbers, 6)}. The score does not cover this, and "
            "a value more than one whole range beyond is pulled in to there."
        )
    if gaps:
        _say(
            f"No value for {listing(gaps, 6)}, where the table has no gaps. A number or date gets "
            "the median, and a word counts as never seen. The score does not cover this."
        )


def same_table(data: Dataset, part: Dataset) -> None:
    """Stop unless `part` was cut from `data`, and not from a table that it has replaced."""
    names = [(rows.x_names, rows.y_label, rows.classes) for rows in (data, part)]
    if part.origin is not data.origin or names[0] != names[1] or not np.isin(part.y, data.y).all():
        raise PlainError(
            "`data` has been read again or changed, and this needs results that are from before. "
            "Choose Run ▸ Run All Cells."
        )
