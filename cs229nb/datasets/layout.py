"""The table inside a file's grid: less its titles, units, remarks, totals and empty space."""

import re

import numpy as np
import pandas as pd

from cs229nb._errors import PlainError
from cs229nb.datasets.cells import Column, text, tidy
from cs229nb.datasets.display import counted
from cs229nb.datasets.files import Grid
from cs229nb.datasets.header import Row, Top, kinds, line
from cs229nb.datasets.names import fold
from cs229nb.datasets.table import Table, column_name

_SUMMARY = re.compile(
    r"(grand |sub-?)?totals?( ?\(.*| \d.*)?:?|(sum|summe|gesamt|totale|totaal|итого|合计|合計"
    r"|average|avg|mean|median|count|std|min|(?-i:max|MAX)|minimum|maximum):?",
    re.I,
)


def _row(cells: pd.DataFrame, n: int) -> Row:
    return list(map(tidy, cells.loc[n]))


def _is_empty(column: pd.Series) -> bool:
    return all(tidy(cell) == "" for cell in column.to_numpy())


def _without_blanks(cells: pd.DataFrame) -> pd.DataFrame:
    """Only the rows that hold something, and no empty columns at either side."""
    used = [j for j in range(cells.shape[1]) if not _is_empty(cells[j])]
    blank = np.arange(len(cells))
    for j in used:
        blank = blank[Column("", cells[j].iloc[blank]).cells == ""]
    sides = slice(min(used, default=0), max(used, default=0) + 1)
    return cells.iloc[np.delete(np.arange(len(cells)), blank), sides]


def _units(top: Top, n: int) -> Row:
    """Row n if it holds units: words over the columns of values, and too many to be a stray one."""
    if n not in top.rows or top.values[n] or not top.words[n]:
        return []
    elsewhere = any(cell != "" for j, cell in enumerate(top.rows[n]) if j not in top.numeric)
    bracketed = all(re.fullmatch(r"([(\[].*[)\]])?", text(cell)) for cell in top.rows[n])
    return top.rows[n] if top.words[n] > 1 or bracketed or not elsewhere else []


def _footer(body: pd.DataFrame, top: Top) -> list[int]:
    """The last rows, if each is a lone remark or starts with a word such as "Total"."""
    found = []
    for n in body.index[:-100:-1]:
        (j, first), *others = [(j, text(c)) for j, c in enumerate(_row(body, n)) if c != ""]
        # A short name in a column of names is an example with gaps, and no remark.
        name = 0 not in top.numeric and n - 1 in body.index and re.fullmatch(r"[\w' -]{,20}", first)
        remark = j == 0 and not others and not name and kinds([first]) == ["word"]
        # A word that is used higher up is a category, like any other in its column.
        if not (remark or _SUMMARY.fullmatch(first)) or (body.iloc[:, j] == first).sum() > 1:
            break
        found.append(n)
    return found


def _remarks(body: pd.DataFrame, names: Row) -> list[int]:
    """Comments, totals among the rows, and the header again where two files were joined."""
    first = body.iloc[:, 0]
    marks = re.compile(r"#(?!N/A)|sub-?total|(grand )?total:?$", re.I)
    marked = body[first.isin([*filter(marks.match, map(str, first.to_numpy())), *names[:1]])]
    totals = marked.iloc[:, 0].astype(str).str.lower().eq("total").sum()
    found = []
    for n, *cells in marked.itertuples():
        row = list(map(tidy, cells))
        comment = text(row[0]).startswith("#") and not {"number", "time"} & set(kinds(row))
        total = (
            "total" in fold(row[0])
            and row[0] not in names
            and (totals < 2 or "sub" in fold(row[0]))
        )
        if comment or total or row == names:
            found.append(n)
    return found


def _has_row_names(grid: Grid, body: pd.DataFrame, header: int) -> bool:
    """R and pandas print each row after a name or a number for which the header has no cell."""
    if grid.widths is None or grid.separator == "," or body.shape[1] != grid.widths[header] + 1:
        return False
    first = body.iloc[:200, 0].tolist()
    counts = [[str(k + start) for k in range(len(first))] for start in (0, 1)]
    named = first in counts or set(kinds(first)) == {"word"}
    return named and bool((grid.widths[body.index] == body.shape[1]).all())


def _starts_with_index(columns: list[Column]) -> bool:
    """Has pandas or R put row numbers or names in front? Years and dates there are data."""
    if len(columns) < 3 or columns[0].name not in ("", "Unnamed: 0") or not columns[1].name:
        return False
    top = [text(tidy(cell)) for cell in columns[0].raw.iloc[:200]]
    if all(cell.isdecimal() for cell in top if cell):
        return not all(1800 < int(cell) < 2200 for cell in top if cell)
    return set(kinds(top)) <= {"word", "gap"}


def _short_rows(grid: Grid, body: pd.DataFrame, header: int | None, top: Top) -> pd.Index:
    """The few rows that lack a value, we cannot tell which. Any other misfit is an error."""
    if grid.widths is None:
        return body.index[:0]
    widths = grid.widths[body.index]
    width = grid.widths[header] if header else widths.mode()[0]
    places = body.columns.to_numpy()
    extra = body.iloc[:, places >= width].map(tidy).ne("").any(axis=1)
    # A remark in the last column may be left off, unless only spaces hold the columns apart.
    last = places[-1 if grid.separator == " " or not top.numeric else top.numeric[-1]]
    short = widths < min(width, last + 1)
    if extra.any() or short.mean() > 1 / 2:
        n = body.index[extra if extra.any() else short][0]
        raise PlainError(
            f'Row {n} ("{line(_row(body, n))}") has {counted(widths[n], "cell")} where '
            f"{'the header has' if header else 'the other rows have'} {width}, so its values "
            "cannot be matched to columns. Put quotes round any name or cell that contains "
            f"{grid.separator!r}, or pass separator= if that is not what parts the cells."
        )
    return body.index[short]


def _notes(cells: pd.DataFrame, skipped: list[int], units: Row, short: pd.Index) -> list[str]:
    notes = [f'Skipped row {n}: "{line(_row(cells, n))}".' for n in sorted(skipped)[:3]]
    if len(skipped) > 3:
        notes.append(f"Skipped {counted(len(skipped) - 3, 'more row')} of the same kind.")
    if units:
        notes.append(f'Took the row under the names as units: "{line(units)}".')
    if len(short):
        notes.append(f"A row with too few cells, such as row {short[0]}, counts as a gap.")
    return notes


def from_grid(grid: Grid, header: int | None, wanted: set[str]) -> Table:
    """The table inside a grid. `header` is a row number, False for no names, or None to find it."""
    cells = _without_blanks(grid.cells)
    if cells.empty:
        raise PlainError(f'"{grid.title}" is empty.')
    if header and header not in cells.index:
        raise PlainError(f'header={header}, but row {header} of "{grid.title}" is empty.')
    top = Top(cells.loc[header:] if header else cells)
    header = top.header(wanted) if header is None else int(header) or None
    start = header or next((n for n in top.rows if top.values[n]), min(top.rows))
    body = cells.loc[start:].iloc[1 if header else 0 :]
    units = _units(top, body.index[0]) if header and len(body) > 1 else []
    body = body.iloc[1 if units else 0 :]
    asides = list({*_footer(body, top), *_remarks(body, _row(cells, header) if header else [])})
    body = body.drop(asides)
    if body.empty:
        raise PlainError(f'"{grid.title}" has no rows of data, only "{line(_row(cells, start))}".')

    names = list(map(column_name, cells.loc[header])) if header else [""] * cells.shape[1]
    names[0] = re.sub(r"^# (?!of )", "", names[0])
    if header and _has_row_names(grid, body, header):
        names, short = ["", *names[:-1]], body.index[:0]
    else:
        short = _short_rows(grid, body, header, top)
    if len(short):
        body = body.copy()
        body.loc[short] = ""
    used = [j for j, name in enumerate(names) if name or not _is_empty(body.iloc[:, j])]
    columns = [Column(names[j], body.iloc[:, j]) for j in range(used[0], used[-1] + 1)]
    notes = _notes(cells, [*cells.index[cells.index < start], *asides], units, short)
    if _starts_with_index(columns):
        index = Column("index", columns.pop(0).raw)
        columns += [index] if "index" in wanted - set(map(fold, names)) else []
        notes.append(
            'The unnamed first column is an index: it has no position, but x="index" finds it.'
        )
    return Table(
        columns,
        grid.title,
        grid.separator,
        {n: text(u).strip("()[]-") for n, u in zip(names, units, strict=False)},
        [*grid.notes, *notes],
    )
