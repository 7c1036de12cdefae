"""Read one column as an input, as y, or as new rows of an input."""

import re
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from cs229nb._types import Array, PlainError
from cs229nb.datasets.inputs import Input
from cs229nb.datasets.names import fold, listing
from cs229nb.datasets.reading.cells import Column, Misfit, text
from cs229nb.datasets.reading.dates import coded, read_times
from cs229nb.datasets.reading.kinds import kind_of, kinds
from cs229nb.datasets.reading.numerals import read_numbers
from cs229nb.datasets.reading.words import positive_last, read_words

FEW = 20  # so many different values may be a category, even if some are numbers
_CALLED_DATE = re.compile(r"(^|[\W_])(date|datum|fecha)($|[\W_])|^day$", re.I).search


def _label(name: str, unit: str) -> str:
    said = not unit or re.search(rf"(?<![^\W_]){re.escape(unit)}(?![^\W_])", name, re.I)
    return name if said else f"{name} ({unit})"


def _remark(name: str, values: Array) -> str:
    """On numbers that may be a spreadsheet's dates, or a code for "no value" such as −999."""
    low, high = float(np.nanmin(values)), float(np.nanmax(values))
    if low > 36_526 and high < 51_136:  # the years 2000 to 2040
        day = f"{int(low)} is {pd.Timestamp('1899-12-30') + pd.Timedelta(days=low):%Y-%m-%d}"
        return f'If "{name}" holds spreadsheet dates ({day}), put the word "date" in its name.'
    some = values[:: len(values) // 5000 + 1]
    for end in (low, high):
        least = 1 if re.fullmatch(r"-?9[9.]+", text(end)) else 3 if end < 0 else 0
        if least and (rows := np.count_nonzero(values == end)) >= least:
            rest = some[(some > end) | (some < end)]
            varied = len(set(rest[:1000])) > 4
            if varied and (end < 0 <= rest.min() or abs(rest - end).min() > np.ptp(rest) / 2):
                advice = f'If that stands for no value, pass gaps={{"{name}": {text(end)}}}.'
                return f'"{name}" is {text(end)} in {rows:,} of {len(values):,} rows. {advice}'
    return ""


def _as_words(column: Column, note: str = "") -> Input:
    places, words = read_words(column)
    return Input(column.name, column.name, places, "word", words, column.form._replace(note=note))


def _as_dates(column: Column, note: str = "") -> Input:
    values, form = read_times(column)
    label = _label(column.name, form.unit)
    return Input(column.name, label, values, "date", form=form._replace(note=note))


def read_input(column: Column, named: bool = True) -> Input:
    """A column as whatever it holds. A few codes such as 1Room, 2Room and Loft are words."""
    if (kind := kind_of(column)) in ("time", "word"):
        return _as_dates(column) if kind == "time" else _as_words(column)
    name = column.name
    try:
        values, form = read_numbers(column)
    except Misfit:
        if len(column.filled) > min(FEW, len(column.raw) / 2):
            raise
        if named and column.spread(np.array(kinds(column.filled)) == "word", False).sum() < 2:
            raise  # A single word among numbers is a slip.
        return _as_words(column, f'"{name}" mixes numbers and words, so each is taken as a word.')
    if np.isnan(values).all():
        raise Misfit(f'Column "{name}" is empty.')
    if not form.unit and (days := coded(values, bool(_CALLED_DATE(name)))) is not None:
        return _as_dates(replace(column, raw=days), f'The numbers in "{name}" were read as dates.')
    form = form._replace(note=_remark(name, values))
    return Input(name, _label(name, form.unit), values, form=form)


def read_again(column: Column, like: Input) -> Input:
    """New rows of a column, in the spellings, the unit and the calendar that `like` has."""
    if form := like.form:
        form = form._replace(decimal=None, mark=form.mark or form.decimal, new=True)
        column = replace(column, form=form)
    if like.kind == "word":
        places, words = read_words(column, like.words)
        return replace(like, numbers=places, words=words)
    if (kind := kind_of(column)) != "gap" and like.kind == "date":
        days = coded(read_numbers(column)[0], True) if kind == "number" else None
        values, _ = read_times(column if days is None else replace(column, raw=days))
    else:
        values, form = read_numbers(column)
        if _label(like.label, form.unit) != like.label:
            raise PlainError(f'"{like.name}" is in {form.unit}, but the table has "{like.label}".')
    return replace(like, numbers=values)


def read_target(column: Column) -> tuple[Input, tuple[str, ...] | None]:
    """y, as a quantity or as 0, 1, 2, … with the names of those classes."""
    y, classes, positive = read_input(column), column.form.classes, column.form.positive
    if y.words and classes is False:
        raise PlainError(f'classes=False, but "{y.name}" holds words: {listing(y.words, 6)}.')
    quantity = not (y.words or classes or positive is not None)
    if quantity and (classes is False or y.form.unit or len(np.unique(y.numbers[:99])) > 3):
        return y, None
    codes, levels = pd.factorize(y.numbers, sort=True)
    found = list(y.words or map(text, levels))
    names = found[::-1] if len(y.words) == 2 else sorted(y.words, key=fold) or found
    digits = len(codes) > 3 and len(names) == len("".join(names)) == 2
    if quantity and not (digits or names in (["0", "1"], ["-1", "1"])):
        return y, None
    has = f'"{y.name}" has {len(names):,} different values, {listing(names, 6)}'
    if len(names) == 1:
        raise PlainError(f'Column "{y.name}" is "{names[0]}" throughout: a label needs two values.')
    if len(names) > 2 and positive is not None:
        raise PlainError(f"positive= needs a y with two values, but {has}.")
    if len(names) > max(FEW, len(codes) / 2):
        raise PlainError(f"{has}: too many to be classes. Choose another y.")
    names = names if positive is None else positive_last(y.name, names, positive)
    values = np.array([*pd.Index(names).get_indexer(pd.Index(found)), np.nan])[codes]
    return replace(y, numbers=values), tuple(names)


def own_values(column: Column, y: Input, classes: tuple[str, ...]) -> Any:
    """The classes as the table has them: numbers, True and False, words, or a category."""
    if column.raw.dtype.kind in "biuf" or (
        column.form.separator is None and column.raw.dtype == "category"
    ):
        cells = column.raw.iloc[[int(np.argmax(y.numbers == k)) for k in range(len(classes))]]
        return cells.array if cells.dtype == "category" else np.array(cells.tolist())
    if {fold(name) for name in classes} == {"true", "false"}:
        return np.array([fold(name) == "true" for name in classes])
    return np.array(classes, object) if y.words else pd.to_numeric(list(classes))
