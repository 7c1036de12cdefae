"""From a learner's table to a Dataset: choose the columns, read each, and drop the gaps."""

import os
import re
from pathlib import Path

import numpy as np
import pandas as pd

from cs229nb._arguments import Array
from cs229nb._errors import PlainError
from cs229nb.datasets import files, labels, names, numerals
from cs229nb.datasets.cells import Column, tidy
from cs229nb.datasets.convert import kind_of, read_x, read_y
from cs229nb.datasets.dataset import Dataset
from cs229nb.datasets.layout import from_grid
from cs229nb.datasets.options import Options
from cs229nb.datasets.table import Table, from_frame

_IDENTIFIER = re.compile(
    r"(.*[ _])?id|(?-i:.*[a-z]I[dD])|#|no\.?|nr\.?|row|index|rownames|unnamed: \d+", re.I
)


def _table(source: object, wanted: set[str], options: Options) -> Table:
    if isinstance(source, pd.DataFrame | pd.Series):
        if source.empty:
            raise PlainError("The DataFrame is empty.")
        return from_frame(source if isinstance(source, pd.DataFrame) else source.to_frame(), wanted)
    if not isinstance(source, str | os.PathLike):
        raise PlainError(
            f"The source must be a path or a pandas DataFrame, not a {type(source).__name__}. "
            "For arrays, use datasets.Dataset(x, y)."
        )
    if re.match(r"\w\w+://", str(source)):
        raise PlainError(
            f'"{source}" is a web address, and nothing is downloaded here. Save the file beside '
            "the notebook, or open it with pandas and pass the DataFrame."
        )
    grid = files.read_grid(Path(source).expanduser(), options, wanted)
    return from_grid(grid, options.header, wanted)


def _is_usable(column: Column) -> bool:
    """Could this column be chosen unasked? Identifiers and free text cannot."""
    two_valued = len(labels.spellings(Column(column.name, column.raw.iloc[:5_000]))) == 2
    return not _IDENTIFIER.fullmatch(column.name) and (
        two_valued or kind_of(column) in ("number", "time")
    )


def _choose(table: Table, x: object, y: object) -> tuple[list[int], int]:
    """The positions of x and y. Unasked, y is the last usable column and x the first."""
    titles = [column.name for column in table.columns]
    if len(titles) == 1:
        raise PlainError(
            f'"{table.title}" has one column, "{titles[0]}", and x and y need one each. '
            "If the file has more, pass separator=."
        )
    guessing = x is None or x is ... or y is None
    free = [j for j, column in enumerate(table.columns) if guessing and _is_usable(column)]
    if y is None:
        taken = [] if x is None or x is ... else names.positions(x, titles)
        free = [j for j in free if j not in taken]
        values = [j for j in free if kind_of(table.columns[j]) != "time"]
        y = max(values or free, default=None)
    target = -1 if y is None else names.target_position(y, titles)
    free = [j for j in free if j != target]
    if y is None or ((x is None or x is ...) and not free):
        raise PlainError(
            f'Too few columns of "{table.title}" hold numbers, dates or two-valued labels. '
            f"Choose with x= and y= from {names.listing(titles)}."
        )
    if x is None:
        x = min(free, key=lambda j: kind_of(table.columns[j]) == "word")
    return names.input_positions(free if x is ... else x, target, titles), target


def _hint(table: Table) -> str:
    """Why the names of the columns may not be the ones that the learner expects."""
    if not table.has_names:
        return " No row of names was found: choose by position, as in x=0, or pass header=."
    if table.separator and not all(column.name.isascii() for column in table.columns):
        return ' If the names look garbled, give the encoding, as in encoding="cp1251".'
    return ""


def _habits(table: Table, decimal: str | None) -> numerals.Habits:
    """What the top of every column shows of the decimal mark."""
    tops = (map(tidy, column.raw.iloc[:200]) for column in table.columns[:200])
    marks = {mark for top in tops for mark in numerals.decimal_marks(top, table.separator)}
    return numerals.Habits(decimal, table.separator, marks)


def _label(name: str, unit: str) -> str:
    said = re.search(rf"(?<![^\W_]){re.escape(unit)}(?![^\W_])", name, re.I)
    return name if not unit or said else f"{name} ({unit})"


def _ends_in_totals(values: Array) -> bool:
    """Is the last row the sum of those above, in every column, whatever it is called?"""
    above, last = values[:-1], values[-1]
    totals = np.isclose(np.nansum(above, axis=0), last, rtol=1e-9, atol=0) & (last != 0)
    return len(above) > 4 and bool(totals.all()) and not (above == last).any()


def read(source: object, x: object, y: object, options: Options) -> Dataset:
    """The work behind `datasets.read`."""
    x = x if x is None or x is ... else names.as_list(x)
    asked = [*names.as_list(x), *names.as_list(y)]
    table = _table(source, {names.fold(name) for name in asked if isinstance(name, str)}, options)
    try:
        inputs, target = _choose(table, x, y)
    except PlainError as error:
        raise PlainError(f"{error}{_hint(table)}") from None
    chosen = [table.columns[j] for j in (*inputs, target)]
    habits = _habits(table, options.decimal)
    readings = [read_x(column, habits, options) for column in chosen[:-1]]
    outcome, classes = read_y(chosen[-1], habits, options)
    readings.append(outcome)

    values = np.column_stack([reading.values for reading in readings])
    notes = [*table.notes, *(note for reading in readings for note in reading.notes)]
    if not isinstance(source, pd.DataFrame) and _ends_in_totals(values):
        values = values[:-1]
        notes.append(f"Skipped row {chosen[0].raw.index[-1]}: it is the total of the rows above.")
    gaps = np.isnan(values).any(axis=1)
    if gaps.all():
        raise PlainError(f"Every row has a gap in {names.listing(c.name for c in chosen)}.")
    others = [c.name for j, c in enumerate(table.columns) if j not in (*inputs, target)]
    if others and (x is None or x is ... or y is None):
        notes.append(f"Not used: {names.listing(others, 12)}. Choose with x= and y=.")
    *x_labels, y_label = (
        _label(column.name, reading.unit or table.units.get(column.name, ""))
        for column, reading in zip(chosen, readings, strict=True)
    )
    return Dataset(
        values[~gaps, :-1],
        values[~gaps, -1],
        x_labels=x_labels,
        y_label=y_label,
        classes=classes,
        x_names=[column.name for column in chosen[:-1]],
        title=table.title,
        dropped=int(gaps.sum()),
        notes=notes,
    )
