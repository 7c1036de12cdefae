"""One sheet of a workbook as a grid, with each cell as the sheet shows it."""

import re
from contextlib import closing, suppress
from itertools import islice, pairwise
from pathlib import Path
from typing import Any

import numpy as np
import openpyxl
import pandas as pd
from openpyxl.utils import range_boundaries

from cs229nb._types import PlainError
from cs229nb.datasets.names import fold, listing, no_such
from cs229nb.datasets.reading.cells import FAR, TOP, UNSAVED, Cell, Column, Form, text, tidy
from cs229nb.datasets.reading.convert import kinds
from cs229nb.datasets.reading.layout import Layout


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


def _open(path: Path, results: bool = False) -> Any:
    with suppress(TypeError):
        if (book := openpyxl.load_workbook(path, read_only=True, data_only=results)).worksheets:
            return closing(book)
        book.close()
    advice = "Open it in a spreadsheet program, and save it as an ordinary .xlsx or as CSV."
    raise ValueError(f"it is in the format Strict Open XML, or its styles are malformed. {advice}")


def columns(path: Path, form: Form) -> list[Column]:
    """The sheet asked for; or the first visible one with the wanted names; or with numbers."""

    def promise(sheet: Any) -> tuple[bool, int, bool]:
        top = list(_cells(sheet, 50).values())
        named = len(form.wanted & set(map(fold, map(text, top))))
        return sheet.sheet_state == "visible", named, kinds(top).count("number") > 2

    with _open(path) as book:
        names, asked = [sheet.title for sheet in book.worksheets], form.sheet
        found = [n for k, n in enumerate(names) if asked in (None, k) or fold(n) == fold(asked)]
        if not found:
            raise no_such("sheet", asked, names)
        promises = {name: promise(book[name]) for name in found}
        name = max(found, key=promises.__getitem__)
        alike = [other for other in found if promises[other][:2] == promises[name][:2]]
        if form.table and len(alike) > 1:
            raise PlainError(f"The new rows could be on {listing(alike)}. Choose one with sheet=.")
        cells = _cells(book[name])
        with book[name]._get_source() as xml:  # A read-only sheet leaves out its merged blocks.
            merged = re.findall(rb'mergeCell ref="(\w+:\w+)"', xml.read())
        if UNSAVED in cells.values():
            with _open(path, results=True) as results:
                cells |= _cells(results[name])
    if len(found) > 1:
        form.notes.append(f'Read sheet "{name}" of {listing(names)}; sheet= chooses another.')
    if not (cells := {place: cell for place, cell in cells.items() if cell != ""}):
        raise PlainError(f'Sheet "{name}" is empty.')
    used = sorted({j for _, j in cells})
    width = next((j for j, k in pairwise(used) if k - j > FAR), used[-1]) + 1
    if width <= used[-1]:
        form.notes.append("Skipped the cells far to the right of the table.")
    near = {(n, j): cell for (n, j), cell in cells.items() if j < width}
    frame = pd.Series(near, dtype=object).unstack().reindex(columns=range(width)).astype(object)
    for left, first, _, last in (range_boundaries(block.decode()) for block in merged):
        if (first, left - 1) in near:
            frame.loc[first:last, left - 1] = near[first, left - 1]
    top = {n: list(map(tidy, row)) for n, *row in frame.iloc[:TOP].itertuples()}
    rows = range(1, frame.index[-1] + 1)
    widths = pd.Series(np.broadcast_to(width, len(rows)), rows, copy=False)
    return Layout(top, form).columns(lambda n, _: (frame.loc[n + 1 :], widths.iloc[n:]))
