"""Named columns, from a DataFrame or from a file's grid less its titles, units and totals."""

import re
import unicodedata
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from cs229nb.datasets.cells import Cell, Column, text, tidy
from cs229nb.datasets.files import Grid
from cs229nb.datasets.header import Top, kinds, line
from cs229nb.datasets.names import fold
from cs229nb.errors import PlainError

_SUMMARY = re.compile(
    r"(grand |sub-?)?totals?\b.*|(sum|summe|gesamt|totale|totaal|итого|合计|合計|average|avg|mean"
    r"|median|count|std|min|max|minimum|maximum):?",
    re.I,
)
_UNNAMED = re.compile(r"(Unnamed: \d+)?")


@dataclass
class Table:
    """Columns of raw cells, the unit written under each name, and what was left out."""

    columns: list[Column]
    title: str
    separator: str | None = None
    units: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


def _name(cell: object) -> str:
    words = cell if isinstance(cell, str) else text(tidy(cell))
    return unicodedata.normalize("NFC", " ".join(words.replace("\ufeff", "").split()))


def _columns(names: list[str], cells: pd.DataFrame, wanted: set[str]) -> list[Column]:
    """An unnamed first column of row numbers or names is an index: it counts only if asked for."""
    columns = [Column(name, cells.iloc[:, j]) for j, name in enumerate(names)]
    if len(names) > 2 and _UNNAMED.fullmatch(names[0]) and names[1]:
        top = [text(tidy(cell)) for cell in cells.iloc[:200, 0]]
        counts = all(map(str.isdigit, top)) and not all(1800 < int(n) < 2200 for n in top)
        index = Column("index", columns.pop(0).raw)
        if not counts and set(kinds(top)) != {"word"}:
            columns.insert(0, index)
        elif "index" in wanted - set(map(fold, names)):
            columns.append(index)
    return [Column(column.name or f"column {j}", column.raw) for j, column in enumerate(columns)]


def from_frame(frame: pd.DataFrame, wanted: set[str]) -> Table:
    """The frame's columns, then any level of its index that is asked for by name."""
    names = [
        " ".join(map(_name, name)).strip() if isinstance(name, tuple) else _name(name)
        for name in frame.columns.tolist()
    ]
    columns = _columns(names, frame, wanted)
    for level, label in enumerate(frame.index.names):
        name = _name(label) or "index"
        index = Column(name, pd.Series(frame.index.get_level_values(level), index=frame.index))
        if len(columns) == 1 and not isinstance(frame.index, pd.RangeIndex):
            columns.insert(0, index)
        elif fold(name) in wanted - set(map(fold, names)):
            columns.append(index)
    return Table(columns, "DataFrame")


def _without_blanks(cells: pd.DataFrame) -> pd.DataFrame:
    """Only the rows and the columns that hold something."""
    blank = np.arange(len(cells))
    used = [j for j in cells if any(tidy(cell) != "" for cell in cells[j].to_numpy())]
    for j in used:
        blank = blank[[tidy(cell) == "" for cell in cells[j].to_numpy()[blank]]]
    return cells[used].drop(cells.index[blank])


def _is_footer(row: list[Cell], body: pd.DataFrame) -> bool:
    """A lone remark, or a row that starts with a word such as "Total" found nowhere above it."""
    filled = [j for j, cell in enumerate(row) if cell != ""]
    first = row[filled[0]]
    if kinds([first]) != ["word"] or (body.iloc[:-1, filled[0]] == first).any():
        return False
    return filled == [0] or bool(_SUMMARY.fullmatch(text(first)) and first != "Max")


def _check_widths(grid: Grid, body: pd.DataFrame, header: int | None) -> None:
    """A row with a cell too many or too few has its values under the wrong names."""
    if grid.widths is None:
        return
    widths = grid.widths[body.index]
    width = grid.widths[header] if header else widths.mode()[0]
    extra = body.loc[:, body.columns >= width].map(tidy).ne("").any(axis=1)
    short = widths < min(width, body.columns[-1] + 1)
    if (extra | short).any():
        n = (extra | short).idxmax()
        row = list(map(tidy, body.loc[n]))
        cause = "Put quotes round any cell that contains the separator"
        raise PlainError(
            f'Row {n} ("{line(row)}") has {widths[n]} cells where '
            f"{'the header has' if header else 'the other rows have'} {width}, so its values "
            f"cannot be matched to columns. {cause if extra[n] else 'Write NA for a missing value'}"
            f", or pass separator= if it is not {grid.separator!r}."
        )


def from_grid(grid: Grid, header: int | None, wanted: set[str]) -> Table:
    """The table inside a grid. `header` is a row number, False for no names, or None to find it."""
    cells = _without_blanks(grid.cells)
    if cells.empty:
        raise PlainError(f'"{grid.title}" is empty.')
    if header and header not in cells.index:
        raise PlainError(f'header={header}, but row {header} of "{grid.title}" is empty.')
    top = Top(cells.loc[header:] if header else cells)
    start = next((n for n in top.rows if top.values[n] or not top.numeric), top.start)
    header = top.header(wanted) if header is None else int(header) or None
    skipped = list(cells.index[cells.index < (header or start)])
    body = cells.loc[header + 1 if header else start :]

    units: list[Cell] = []
    if header and len(body) > 1 and (n := body.index[0]) in top.rows and not top.values[n]:
        others = [cell for j, cell in enumerate(top.rows[n]) if j not in top.numeric]
        if top.words[n] > 1 or (top.words[n] and not any(others)):
            units, body = top.rows[n], body.iloc[1:]
    while len(body) and len(skipped) < 1_000 and _is_footer(list(map(tidy, body.iloc[-1])), body):
        skipped.append(body.index[-1])
        body = body.iloc[:-1]
    if body.empty:
        raise PlainError(f'"{grid.title}" has column names, but no rows of data under them.')
    first = body.iloc[:, 0]
    remarks = first.isin(
        {c for c in first.unique() if str(c).lower().startswith(("# ", "subtotal"))}
    )
    if header:
        again = body[first == cells.loc[header].iloc[0]].eq(cells.loc[header]).all(axis=1)
        remarks |= body.index.isin(again.index[again])
    skipped += list(body.index[remarks])
    body = body[~remarks]

    names = [_name(cell) for cell in cells.loc[header]] if header else [""] * cells.shape[1]
    names[0] = re.sub(r"^# (?!of )", "", names[0])
    if header and _has_row_names(grid, body, header):
        names = ["", *names[:-1]]
    else:
        _check_widths(grid, body, header)
    used = [j for j, name in enumerate(names) if name or any(map(text, map(tidy, body.iloc[:, j])))]
    columns = _columns([names[j] for j in used], body.iloc[:, used], wanted)
    notes = [
        f'Skipped row {n}: "{line(list(map(tidy, cells.loc[n])))}".' for n in sorted(skipped)[:3]
    ]
    if len(skipped) > 3:
        notes.append(f"Skipped {len(skipped) - 3:,} more of the rows that are not examples.")
    if units:
        notes.append(f'Took the row under the names as units: "{line(units)}".')
    named = {name: text(unit).strip("()[]") for name, unit in zip(names, units, strict=False)}
    return Table(columns, grid.title, grid.separator, named, [*grid.notes, *notes])


def _has_row_names(grid: Grid, body: pd.DataFrame, header: int) -> bool:
    """R's write.table starts each row with a name or a number for which the header has no cell."""
    if grid.widths is None or grid.separator == "," or body.shape[1] != grid.widths[header] + 1:
        return False
    first = body.iloc[:200, 0].tolist()
    named = set(kinds(first)) == {"word"} or first == [str(k + 1) for k in range(len(first))]
    return named and bool((grid.widths[body.index] == body.shape[1]).all())
