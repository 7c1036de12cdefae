"""One sheet of a workbook as a grid, with each cell as the sheet shows it."""

import re
import warnings
from contextlib import closing
from itertools import islice, pairwise
from pathlib import Path
from typing import Any

import openpyxl
import pandas as pd

from cs229nb._types import PlainError
from cs229nb.datasets.names import fold, listing, no_such
from cs229nb.datasets.reading.cells import TOP, UNSAVED, Cell, Grid, text, tidy
from cs229nb.datasets.reading.form import Form
from cs229nb.datasets.reading.kinds import kinds
from cs229nb.datasets.reading.numerals import with_marks

_FAR = 50  # empty columns, beyond which a cell is no part of the table


def _shown(cell: Any) -> Cell:
    value = {"e": "#N/A", "f": UNSAVED}.get(cell.data_type) or tidy(cell.value)
    if isinstance(value, float) and re.search(r'(?<!["\\])%', cell.number_format):
        return re.sub(r"(\.\d{3})$", r"\g<1>0", text(value * 100)) + "%"  # 1.234 is no thousand.
    return value


def _cells(sheet: Any, rows: int | None = None) -> dict[tuple[int, int], Cell]:
    """Each cell that stores something, by its row and column."""
    sheet.reset_dimensions()  # Or one stray cell would make every row as long as its own.
    cells = (cell for row in islice(sheet.rows, rows) for cell in row)
    stored = (cell for cell in cells if cell.value is not None or cell.data_type != "n")
    return {(cell.row, cell.column - 1): _shown(cell) for cell in stored}


def sheet_grid(path: Path, form: Form, notes: list[str]) -> Grid:
    """The sheet asked for; or the first visible one with the wanted names; or with numbers."""

    def promise(name: str) -> tuple[bool, int, bool]:
        top = list(_cells(book[name], 50).values())
        named = len(form.wanted & set(map(fold, map(text, top))))
        return book[name].sheet_state == "visible", named, kinds(top).count("number") > 2

    quietly = warnings.catch_warnings(action="ignore")
    with quietly, closing(openpyxl.load_workbook(path, read_only=True)) as book:
        names, asked = [sheet.title for sheet in book.worksheets], form.sheet
        found = [n for k, n in enumerate(names) if asked in (None, k) or fold(n) == fold(asked)]
        if not found:
            raise no_such("sheet", asked, names)
        cells = _cells(book[name := max(found, key=promise)])
        if UNSAVED in cells.values():
            with closing(openpyxl.load_workbook(path, read_only=True, data_only=True)) as results:
                cells |= _cells(results[name])
    if len(found) > 1:
        notes.append(f'Read sheet "{name}" of {listing(names)}; sheet= chooses another.')
    if not (cells := {place: cell for place, cell in cells.items() if cell != ""}):
        raise PlainError(f'Sheet "{name}" is empty.')
    frame, used = pd.Series(cells, dtype=object).unstack(), sorted({j for _, j in cells})
    width = next((j for j, k in pairwise(used) if k - j > _FAR), used[-1]) + 1
    if width <= used[-1]:
        notes.append("Skipped the cells far to the right of the table.")
    frame = frame.reindex(columns=range(width)).dropna(how="all")
    top = {n: list(map(tidy, row)) for n, *row in frame[:TOP].itertuples()}
    frame = frame.reindex(range(1, frame.index[-1] + 1))
    widths, form = pd.Series(width, frame.index), with_marks(form, zip(*top.values(), strict=True))
    return Grid(top, lambda n: (frame.iloc[n:], widths.iloc[n:]), form)
