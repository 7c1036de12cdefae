"""Read one column as an input, as y, or as new rows of an input."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from cs229nb._types import Array, Indices, PlainError
from cs229nb.datasets.inputs import Input
from cs229nb.datasets.names import fold, listing
from cs229nb.datasets.reading.cells import GAPS, NOTHING, Column, Misfit, text
from cs229nb.datasets.reading.dates import as_times, coded, read_times
from cs229nb.datasets.reading.form import Form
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


def as_words(column: Column, note: str = "") -> Input:
    places, words = read_words(column)
    return Input(column.name, column.name, places, "word", words, column.form._replace(note=note))


def _as_dates(column: Column, note: str = "") -> Input:
    values, form = read_times(column)
    label = _label(column.name, form.unit)
    return Input(column.name, label, values, "date", form=form._replace(note=note))


def _are_codes(column: Column) -> bool:
    """Are the words among its numbers too many to be slips, as in 1, 2, Loft or in tickets?"""
    cells = column.filled
    words = np.array(kinds(cells)) == "word"
    if len(cells) <= min(FEW, len(column.raw) / 2):
        return column.spread(words, False).sum() > 1
    whole = not any(re.fullmatch(r"-?\d*[.,]\d+", text(cell)) for cell in cells)
    return whole and words.sum() > max(2, len(cells) / 20)


def read_input(column: Column) -> Input:
    """A column as whatever it holds."""
    if (kind := kind_of(column)) in ("time", "word"):
        return _as_dates(column) if kind == "time" else as_words(column)
    name = column.name
    try:
        values, form = read_numbers(column)
    except Misfit:
        if not _are_codes(column):
            raise
        return as_words(column, f'"{name}" mixes numbers and words, so each is taken as a word.')
    if np.isnan(values).all():
        raise PlainError(f'Column "{name}" is empty.')
    if not form.unit and (days := coded(values, bool(_CALLED_DATE(name)))) is not None:
        return _as_dates(replace(column, raw=days), f'The numbers in "{name}" were read as dates.')
    form = form._replace(note=_remark(name, values))
    return Input(name, _label(name, form.unit), values, form=form)


def read_again(column: Column, like: Input) -> Input:
    """New rows of a column. What their own cells and arguments leave open is as `like` has it."""
    own, old = column.form, like.form or Form()
    if like.kind == "word":
        form = own._replace(blanks=own.blanks | old.blanks)
        places, words = read_words(replace(column, form=form), like.words)
        return replace(like, numbers=places, words=words)
    column = replace(column, words=False, form=own._replace(table=old))
    if like.kind == "date" and kind_of(column) != "gap":
        form = column.form._replace(date_format=own.date_format or old.date_format)
        column = replace(column, form=form._replace(unit=old.unit, start=old.start))
        days = coded(read_numbers(column)[0], True) if kind_of(column) == "number" else None
        values, _ = read_times(column if days is None else replace(column, raw=days))
    else:
        values, form = read_numbers(column)
        if _label(like.label, form.unit) != like.label:
            raise PlainError(f'"{like.name}" is in {form.unit}, but the table has "{like.label}".')
    return replace(like, numbers=values)


def _own_values(column: Column, y: Input, names: list[str], rows: Indices) -> Any:
    """The classes as the table has them: a category, numbers, True and False, or words."""
    cells = column.raw.iloc[rows]
    if column.words and cells.dtype == "category":
        return cells.array
    if cells.dtype.kind in "biufmM" and not column.form.separator:
        return np.array(cells.tolist())
    if not column.words and sorted(map(fold, names)) == ["false", "true"]:
        return np.array([fold(name) == "true" for name in names])
    return np.array(names, object) if y.kind == "word" else pd.to_numeric(names)


def read_target(column: Column) -> tuple[Input, Callable[[Any], Any], tuple[str, ...]]:
    """y, as a quantity or as 0, 1, 2, … with those classes as its words; and as `Origin` has it."""
    classes, positive = column.form.classes, column.form.positive
    y = read_input(replace(column, words=False) if classes is False else column)
    if y.words and classes is False:
        raise PlainError(f'classes=False, but "{y.name}" holds words: {listing(y.words, 6)}.')
    as_it_is = y, partial(as_times, y.form) if y.kind == "date" else np.asarray, ()
    quantity = not (y.words or classes or positive is not None)
    if quantity and (classes is False or y.form.unit or len(np.unique(y.numbers[:99])) > 3):
        return as_it_is
    codes, levels = pd.factorize(y.numbers, sort=True)
    found = list(y.words or map(text, levels))
    in_order = sorted(y.words, key=lambda word: word.zfill(20) if word.isdigit() else fold(word))
    names = found[::-1] if len(y.words) == 2 else in_order or found
    digits = len(codes) > 3 and len(names) == len("".join(names)) == 2
    if quantity and not (digits or names in (["0", "1"], ["-1", "1"])):
        return as_it_is
    has = f'"{y.name}" has {len(names):,} different values, {listing(names, 6)}'
    if len(names) == 1:
        raise PlainError(f'Column "{y.name}" is "{names[0]}" throughout: a label needs two values.')
    if len(names) > max(FEW, len(codes) / 2):
        raise PlainError(f"{has}: too many to be classes. Choose another y, or pass classes=False.")
    if len(names) == 2 and positive is not None:
        names = positive_last(y.name, names, positive)
    values = np.array([*pd.Index(names).get_indexer(pd.Index(found)), np.nan])[codes]
    _, rows, counts = (some[: len(names)] for some in np.unique(values, True, False, True))
    firsts = tuple(
        f'"{name}" in row {n}' for name, n in zip(names, column.raw.index[rows], strict=True)
    )
    if len(names) > 2 and positive is not None:
        rarest = f"The rarest is {firsts[counts.argmin()]}."
        raise PlainError(f"positive= needs a y with two values, but {has}. {rarest}")
    note = y.form.note
    if y.words and not column.words and (doubts := GAPS & set(column.factors[1]) - NOTHING):
        word = min(doubts)
        note = f'"{word}" is a class. If it stands for no value, pass gaps="{word}".'
        if word not in names:
            note = f'"{word}" is taken as no value. If it is a class, pass words="{y.name}".'
    y = replace(y, numbers=values, words=tuple(names), form=y.form._replace(note=note))
    return y, _own_values(column, y, names, rows).take, firsts
