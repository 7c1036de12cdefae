"""From a learner's table to a Dataset. A file takes each step once, in this order:

1. `files` opens it, and `delimited` or `workbook` makes it a grid of cells.
2. `header` and `layout` find the columns in the grid. A DataFrame starts from here.
3. `choosing` picks x and y.
4. `convert` reads each column, through `numerals`, `dates` or `words`.
"""

from collections.abc import Mapping
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from cs229nb._types import PlainError
from cs229nb.datasets.dataset import Dataset
from cs229nb.datasets.inputs import Input
from cs229nb.datasets.names import as_list, fold, listing, nearest, position
from cs229nb.datasets.reading import identifiers
from cs229nb.datasets.reading.cells import TOP, Column, text, tidy, title
from cs229nb.datasets.reading.choosing import choose, every_input
from cs229nb.datasets.reading.convert import own_values, read_again, read_input, read_target
from cs229nb.datasets.reading.files import read_grid
from cs229nb.datasets.reading.form import Form
from cs229nb.datasets.reading.layout import from_grid
from cs229nb.datasets.reading.numerals import with_marks

__all__ = ["Form", "read", "read_new"]


def _columns(source: object, form: Form, notes: list[str]) -> list[Column]:
    """The columns of a file; or of a DataFrame, with any level of its index that is asked for."""
    if isinstance(source, str | PathLike):
        return from_grid(read_grid(str(source), form, notes), notes)
    if not isinstance(source, pd.DataFrame | pd.Series):
        advice = "For arrays, use datasets.Dataset(x, y)."
        raise PlainError(f"Give a file or a DataFrame, not a {type(source).__name__}. {advice}")
    if (frame := pd.DataFrame(source, copy=True)).empty:
        raise PlainError("The DataFrame is empty.")
    found = [(title(name) or f"column {j}", cells) for j, (name, cells) in enumerate(frame.items())]
    for k, label in enumerate(frame.index.names):
        name = title(label) or "index"
        level = pd.Series(frame.index.get_level_values(k), frame.index)
        if len(found) == 1 and not isinstance(frame.index, pd.RangeIndex):
            found.insert(0, (name, level))
        elif fold(name) in form.wanted - {fold(other) for other, _ in found}:
            found.append((name, level))
    form = with_marks(form, (map(tidy, c.iloc[:TOP]) for _, c in found if c.dtype.kind == "O"))
    return [Column(name, cells, form) for name, cells in found]


def _with_gaps(columns: list[Column], gaps: object, titles: list[str]) -> list[Column]:
    """The columns, each with the learner's codes for "no value" in it."""
    codes = dict.fromkeys(titles, () if gaps is None else gaps)
    if isinstance(gaps, Mapping):
        codes = {titles[position(key, titles)]: gaps[key] for key in gaps}
    each = {name: tuple(fold(text(tidy(code))) for code in as_list(codes[name])) for name in codes}
    return [replace(column, gaps=each.get(column.name, ())) for column in columns]


def read(source: Any, x: object, y: object, form: Form, named: object) -> Dataset:
    """The work behind `datasets.read`."""
    form.check()
    x, notes = x if x is None or x is ... else as_list(x), list[str]()
    wanted = frozenset(fold(name) for name in as_list(x) + as_list(y) if isinstance(name, str))
    columns = _columns(source, form._replace(wanted=wanted), notes)
    titles = [column.name for column in columns]
    try:
        chosen, target = choose(columns, x, y)
    except PlainError as error:
        nameless = "No row of names was found: choose by position, as in x=0, or pass header=."
        hints = [nameless] if titles[-1].startswith("column ") else notes
        raise PlainError(" ".join([str(error), *hints])) from None
    columns = _with_gaps(columns, form.gaps, titles)
    if named is None:
        shared, no_features = identifiers.find([c for c in columns if c is not columns[target]])
    else:
        shared = no_features = [columns[position(name, titles)] for name in as_list(named)]
    picked = [columns[j] for j in chosen if x is not ... or columns[j] not in no_features]
    inputs, left_out = every_input(picked) if x is ... else (list(map(read_input, picked)), {})
    outcome, classes = read_target(columns[target])

    notes += [column.form.note for column in (*inputs, outcome) if column.form.note]
    others = [name for j, name in enumerate(titles) if j not in (*chosen, target)]
    if others and (x is None or y is None):
        notes.append(f"Not used: {listing(others, 12)}. Choose with x= and y=.")
    known = ~outcome.gaps if outcome.gaps.any() else slice(None)
    data = Dataset.from_inputs(
        [column.rows(known) for column in inputs],
        outcome.rows(known),
        classes=classes,
        title="DataFrame" if isinstance(source, pd.DataFrame | pd.Series) else Path(source).name,
        dropped=int(outcome.gaps.sum()),
        notes=tuple(notes),
        left_out=left_out | {c.name: "an identifier" for c in no_features if c not in picked},
        identifiers=tuple(identifiers.as_identifier(column).rows(known) for column in shared),
        _class_values=classes and own_values(columns[target], outcome, classes),
        origin=(titles, target, form),
    )
    return data if x is ... else data.without_gaps()


def read_new(rows: Any, like: Dataset, options: dict[str, Any]) -> tuple[Input, ...]:
    """The work behind `datasets.read_new`."""
    titles, target, form = like.origin or ([*like.x_names, ""], -1, Form())
    if isinstance(rows, list) and all(isinstance(row, Mapping) for row in rows):
        rows = pd.DataFrame(rows)
    if isinstance(rows, Mapping) or (isinstance(rows, pd.Series) and like.x_names[0] in rows):
        lengths = {len(cells) for cells in dict(rows).values() if np.ndim(cells)} or {1}
        if len(lengths) > 1:
            raise PlainError(f"The lists must be equally long, not {listing(sorted(lengths))}.")
        lists = {name: list(cells) if np.ndim(cells) else cells for name, cells in rows.items()}
        rows = pd.DataFrame(lists, range(lengths.pop()))  # A single value holds for every row.
    wanted = frozenset(map(fold, like.x_names))
    form = form._replace(sheet=None, header=None, wanted=wanted, new=True)._replace(**options)
    columns = _columns(rows, form, [])
    found = [column.name for column in columns]
    if titles[0] == "column 0" and found[0] in ("column 0", "0") and found[-1] != titles[-1]:
        # With no names, the columns are the table's own less y, or else just those of x.
        choices = like.x_names, titles[:target] + titles[target + 1 :], titles
        found = next((list(order) for order in choices if len(order) == len(found)), [])
    if missing := [name for name in like.x_names if fold(name) not in map(fold, found)]:
        raise PlainError(
            f"The new rows lack {listing(missing, 12)}.{nearest(missing[0], found)} "
            "Give every column of x, with None or an empty cell where there is no value."
        )
    columns = [replace(columns[position(name, found)], name=name) for name in like.x_names]
    return tuple(map(read_again, _with_gaps(columns, form.gaps, titles), like.inputs))
