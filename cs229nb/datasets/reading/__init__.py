"""From a learner's table to a Dataset. A file takes each step once, in this order:

1. `files` opens it, and `delimited` or `workbook` makes it a grid of cells.
2. `header` and `layout` find the columns in the grid. A DataFrame starts from here.
3. `choosing` picks x and y, and finds the identifiers.
4. `convert` reads each column, through `numerals`, `dates` or `words`.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from cs229nb._types import PlainError
from cs229nb.datasets.dataset import Dataset, Origin
from cs229nb.datasets.inputs import Input
from cs229nb.datasets.names import as_list, fold, listing, nearest, position
from cs229nb.datasets.reading.cells import NOTHING, TOP, Column, text, tidy, title
from cs229nb.datasets.reading.choosing import choose, every_input, find_identifiers, find_sources
from cs229nb.datasets.reading.convert import as_words, read_again, read_input, read_target
from cs229nb.datasets.reading.files import read_grid
from cs229nb.datasets.reading.form import Form
from cs229nb.datasets.reading.layout import from_grid
from cs229nb.datasets.reading.numerals import survey

__all__ = ["Form", "read", "read_new"]


def _is_words(cells: pd.Series, typed: bool) -> bool:
    """Is it a category, or digits that were made text on purpose?"""
    digits = (isinstance(c, str) and c.isdecimal() for c in map(tidy, cells) if c not in NOTHING)
    return cells.dtype == "category" or (typed and cells.dtype.kind == "O" and all(digits))


def _frame_columns(frame: pd.DataFrame, form: Form) -> list[Column]:
    """The columns of a DataFrame, with any level of its index that is asked for."""
    if frame.empty:
        raise PlainError("The DataFrame is empty.")
    found = [(title(name) or f"column {j}", cells) for j, (name, cells) in enumerate(frame.items())]
    for k, label in enumerate(frame.index.names):
        name = title(label) or "index"
        level = pd.Series(frame.index.get_level_values(k), frame.index)
        if len(found) == 1 and not isinstance(frame.index, pd.RangeIndex):
            found.insert(0, (name, level))
        elif fold(name) in form.wanted - {fold(other) for other, _ in found}:
            found.append((name, level))
    form = survey(form, ([*map(tidy, c.iloc[:TOP])] for _, c in found if c.dtype.kind == "O"))
    # A frame that holds nothing but text, even for its decimals, says nothing by its types.
    typed = not form.marks or any(cells.dtype.kind != "O" for _, cells in found)
    typed = typed and not form.date_format
    return [Column(name, cells, form, words=_is_words(cells, typed)) for name, cells in found]


def _columns(source: object, form: Form, notes: list[str]) -> list[Column]:
    form.check()
    if isinstance(source, str | PathLike):
        return from_grid(read_grid(str(source), form, notes), notes)
    if isinstance(source, pd.DataFrame | pd.Series):
        return _frame_columns(pd.DataFrame(source, copy=True), form)
    advice = "For arrays, use datasets.Dataset(x, y)."
    raise PlainError(f"Give a file or a DataFrame, not a {type(source).__name__}. {advice}")


def _declared(columns: Iterable[Column], form: Form, titles: list[str]) -> Iterator[Column]:
    """The columns, with what `words=` and `gaps=` say of each."""
    words = [titles[position(name, titles)] for name in as_list(form.words)]
    codes = dict.fromkeys(titles, form.gaps)
    if isinstance(form.gaps, Mapping):
        codes = {titles[position(name, titles)]: code for name, code in form.gaps.items()}
    for column in columns:
        gaps = column.gaps + tuple(fold(text(tidy(c))) for c in as_list(codes.get(column.name)))
        yield replace(column, words=column.words or column.name in words, gaps=gaps)


def read(source: Any, x: object, y: object, form: Form) -> Dataset:
    """The work behind `datasets.read`."""
    x, notes = x if x is None or x is ... else as_list(x), list[str]()
    asked = [name for some in (x, y, form.words, form.identifiers) for name in as_list(some)]
    wanted = frozenset(fold(name) for name in asked if isinstance(name, str))
    columns = _columns(source, form._replace(wanted=wanted), notes)
    titles = [column.name for column in columns]
    try:
        columns = list(_declared(columns, form, titles))
        shared, ids = find_identifiers(columns, form.identifiers)
        chosen, target = choose(columns, x, y, ids)
    except PlainError as error:
        nameless = "No row of names was found: choose by position, as in x=0, or pass header=."
        hints = [nameless] if titles[-1].startswith("column ") else notes
        raise PlainError(" ".join([str(error), *hints])) from None
    inputs, left_out = every_input(chosen, ids) if x is ... else ([*map(read_input, chosen)], {})
    outcome, answers, firsts = read_target(target)
    if not shared and form.identifiers is None:
        shared = find_sources(columns[:30], target)

    notes += [column.form.note for column in (*inputs, outcome) if column.form.note]
    others = [column.name for column in columns if column not in (*chosen, target)]
    if others and (x is None or y is None):
        notes.append(f"Not used: {listing(others, 12)}. Choose with x= and y=.")
    known = ~outcome.gaps if outcome.gaps.any() else slice(None)
    data = Dataset.from_inputs(
        [column.rows(known) for column in inputs],
        outcome.rows(known),
        identifiers=tuple(as_words(c).rows(known) for c in shared if c is not target),
        classes=outcome.words or None,
        title="DataFrame" if isinstance(source, pd.DataFrame | pd.Series) else Path(source).name,
        dropped=int(outcome.gaps.sum()),
        notes=tuple(notes),
        left_out=left_out,
        origin=Origin(titles, target.name, target.form, answers, firsts),
    )
    return data if x is ... else data.without_gaps()


def _as_frame(row: Any) -> pd.DataFrame:
    """A dict of lists. A single value holds for every row."""
    lengths = {len(cells) for _, cells in row.items() if np.ndim(cells)} or {1}
    if len(lengths) > 1:
        raise PlainError(f"The lists must be equally long, not {listing(sorted(lengths))}.")
    lists = {name: list(cells) if np.ndim(cells) else cells for name, cells in row.items()}
    return pd.DataFrame(lists, range(lengths.pop()))


def _by_position(found: list[str], like: Dataset, origin: Origin) -> list[str]:
    """The names of new columns, for a table that had none. A DataFrame's labels are positions."""
    if found[0] != "column 0":
        return [f"column {name}" if name.isdecimal() else name for name in found]
    choices = origin.titles, [t for t in origin.titles if t != origin.y], like.x_names
    orders = {tuple(order) for order in choices if len(order) == len(found)}
    if len(orders) != 1:
        raise PlainError(
            f"With no names, it is not clear which of the table's columns these {len(found)} are. "
            f"Give all {len(origin.titles)} in the table's order, with y's empty."
        )
    return list(orders.pop())


def read_new(rows: Any, like: Dataset, form: Form) -> tuple[Input, ...]:
    """The work behind `datasets.read_new`."""
    origin, notes = like.origin or Origin(list(like.x_names), "", Form()), list[str]()
    if isinstance(rows, list) and all(isinstance(row, Mapping) for row in rows):
        rows = pd.DataFrame(rows)
    if isinstance(rows, Mapping) or (isinstance(rows, pd.Series) and like.x_names[0] in rows):
        rows = _as_frame(rows)
    form = form._replace(wanted=frozenset(map(fold, like.x_names)), table=origin.form)
    columns = _columns(rows, form, notes)
    found = [column.name for column in columns]
    found = _by_position(found, like, origin) if origin.titles[0] == "column 0" else found
    if missing := [name for name in like.x_names if fold(name) not in map(fold, found)]:
        raise PlainError(
            f"The new rows lack {listing(missing, 12)}.{nearest(missing[0], found)} "
            "Give every column of x, with None or an empty cell where there is no value."
        )
    columns = [replace(columns[position(name, found)], name=name) for name in like.x_names]
    declared = _declared(_declared(columns, origin.form, origin.titles), form, origin.titles)
    for note in notes:
        print(note)
    return tuple(map(read_again, declared, like.inputs))
