"""Decide whether a column holds numbers, times or labels, and read it as such."""

from itertools import islice

import pandas as pd

from cs229nb._errors import PlainError
from cs229nb.datasets import dates, labels, numerals
from cs229nb.datasets.cells import Column, Reading, is_gap, text, tidy
from cs229nb.datasets.header import Kind, kinds
from cs229nb.datasets.options import Options


def kind_of(column: Column) -> Kind:
    """What most cells are; a tie goes to numbers, so that a stray word is reported."""
    if column.raw.dtype.kind in "mM" or isinstance(column.raw.dtype, pd.PeriodDtype):
        return "time" if column.raw.count() else "gap"
    filled = (cell for cell in map(tidy, column.raw) if not is_gap(cell))
    found = kinds(list(islice(filled, 1_000)))
    order: tuple[Kind, ...] = ("gap", "time", "number", "word")
    return max(order, key=found.count)


def _has_format(column: Column, date_format: str | None) -> bool:
    first = next(text(cell) for cell in map(tidy, column.raw) if not is_gap(cell))
    return bool(date_format) and pd.notna(pd.to_datetime(first, "coerce", format=date_format))


def _filled_kind(column: Column) -> Kind:
    if (kind := kind_of(column)) == "gap":
        raise PlainError(f'Column "{column.name}" is empty.')
    return kind


def read_x(column: Column, habits: numerals.Habits, options: Options) -> Reading:
    """An input. The unit of a two-valued one says which value is 1."""
    kind = _filled_kind(column)
    if kind == "time" or _has_format(column, options.date_format):
        return dates.read_times(column, options.dayfirst, options.date_format)
    if kind == "word":
        values, (zero, one) = labels.read_labels(column)
        return Reading(values, f"1 = {one}, 0 = {zero}")
    reading = numerals.read_numbers(column, habits)
    return reading if reading.unit else dates.coded_dates(column.name, reading.values) or reading


def read_y(
    column: Column, habits: numerals.Habits, options: Options
) -> tuple[Reading, labels.Classes | None]:
    """The target, and the names of 0 and 1 if it is a label."""
    kind = _filled_kind(column)
    if kind == "word":
        values, classes = labels.read_labels(column, options.positive)
        return Reading(values), classes
    if kind == "time":
        return dates.read_times(column, options.dayfirst, options.date_format), None
    reading = numerals.read_numbers(column, habits)
    measured = reading.unit and options.positive is None
    if not measured and (coded := labels.numeric_labels(column, reading.values, options.positive)):
        return Reading(coded[0]), coded[1]
    return reading, None
