"""The table inside a file's grid: less its titles, units, remarks, totals and empty space."""

import re
from collections import defaultdict
from contextlib import suppress

import numpy as np
import pandas as pd

from cs229nb._types import PlainError
from cs229nb.datasets.display import counted
from cs229nb.datasets.names import fold
from cs229nb.datasets.reading.cells import Column, Grid, Row, line, text, tidy
from cs229nb.datasets.reading.form import Form
from cs229nb.datasets.reading.header import Top
from cs229nb.datasets.reading.kinds import kinds
from cs229nb.datasets.reading.numerals import read_numbers

_SUMMARY = (
    r"(grand |sub-?)?totals?|sums?|summe|gesamt|totale|totaal|итого|合计|合計|averages?|avg\.?"
    r"|means?|medians?|count|st(d|andard)?\.? ?dev(iations?|\.)?|std|variance"
    r"|min|(?-i:max|MAX)|minimum|maximum"
)
_IS_SUMMARY = re.compile(rf"({_SUMMARY})( ?\(.*| \d.*)?:?", re.I).fullmatch
_HAS_SUMMARY = re.compile(rf"\b({_SUMMARY}|all|overall)\b", re.I).search
_ANYWHERE = re.compile(r"#(?![A-Z/0]+[!?A]$)|sub-?total|(grand )?total:?$", re.I).match


def _row(body: pd.DataFrame, n: int) -> Row:
    return list(map(tidy, body.loc[n]))


def _adds_up(rows: pd.DataFrame, top: Top, form: Form, labelled: bool) -> bool:
    """Is the last row the sum of those above, give or take rounding; or, if labelled, the mean?"""
    agree = 0
    for j in top.numeric:
        with suppress(PlainError):
            values = read_numbers(Column("", rows[j], form))[0]
            above, last = values[:-1][~np.isnan(values[:-1])], values[-1]
            miss, room = abs(above.sum() - last), abs(last) / 100
            agree += miss < (room if labelled else min(room, 0.51)) and last not in above
            agree += labelled and len(above) > 1 and abs(above.mean() - last) < room
    # Among many columns, a few add up by chance.
    return agree >= max(len(top.numeric) // 10, 1 if labelled or tidy(rows.iat[-1, 0]) == "" else 2)


def _footer(body: pd.DataFrame, top: Top, form: Form) -> list[int]:
    """The last rows, if each is a lone remark or sums up the rest."""
    sure: dict[int, bool] = {}
    for n in body.index[:-100:-1]:
        filled = [(j, cell) for j, cell in enumerate(_row(body, n)) if cell != ""]
        if not filled or kinds([filled[0][1]]) != ["word"]:
            break
        j, first = filled[0][0], text(filled[0][1])
        in_values = top.margin + j in top.numeric
        # A short name in a column of names is an example with gaps, and no remark.
        name = not in_values and n - 1 in body.index and re.fullmatch(r"[\w' -]{,20}", first)
        remark = j == 0 and len(filled) == 1 and not name
        # A word that is used higher up is a category, like any other in its column.
        if not (remark or _HAS_SUMMARY(first)) or (body.iloc[:, j] == first).sum() > 1:
            break
        sure[n] = remark or in_values or bool(_IS_SUMMARY(first))
    data = body.index[: len(body) - len(sure)]
    bare = not form.new and 5 < len(data) < 10_000 and _adds_up(body.loc[data], top, form, False)
    # "Total sales" and "Total Recall" are told apart by their numbers.
    found = [n for n in sure if sure[n] or _adds_up(body.loc[[*data, n]], top, form, True)]
    return [*found, data[-1]] if bare else found


def _remarks(body: pd.DataFrame, names: Row) -> list[int]:
    """Comments, totals among the rows, and the header again where two files were joined."""
    if (first := body.iloc[:, 0]).dtype.kind != "O":
        return []
    starts = [cell for cell in first.unique() if _ANYWHERE(str(cell)) or [cell] == names[:1]]
    rows = {n: list(map(tidy, row)) for n, *row in body[first.isin(starts)].itertuples()}
    category = sum(fold(row[0]) == "total" for row in rows.values()) > 1

    def is_remark(row: Row) -> bool:
        if (start := fold(row[0])).startswith("#"):
            return not {"number", "time"} & set(kinds(row))
        return row[0] not in names and ("sub" in start or not category)

    return [n for n, row in rows.items() if row == names or is_remark(row)]


def _is_index(cells: pd.Series) -> bool:
    """Are these the row numbers or names that pandas and R write? Years and dates are data."""
    top = [text(tidy(cell)) for cell in cells.iloc[:200].dropna()]
    if all(map(str.isdecimal, top)):
        return not all(1800 < int(cell) < 2200 for cell in top)
    return set(kinds(top)) == {"word"}


def _short(body: pd.DataFrame, widths: pd.Series, width: int, top: Top, mark: object) -> pd.Index:
    """The few rows that lack a value, we cannot tell which. Any other misfit is an error."""
    extra = body.loc[widths > width, width:].dropna(how="all").index
    # A remark in the last column may be left off, unless only spaces hold the columns apart.
    needed = width if mark == " " or not top.numeric else min(width, top.numeric[-1] + 1)
    short = body.index[widths < needed]
    if len(extra) or len(short) > len(body) / 2:
        n = (extra if len(extra) else short)[0]
        raise PlainError(
            f'Row {n} ("{line(_row(body, n))}") has {counted(widths[n], "cell")} where the table '
            f"has {width}, so its values cannot be matched to columns. Put quotes round any name "
            f"or cell that contains {mark!r}, or pass separator= if that does not part the cells."
        )
    return short


def _columns(
    body: pd.DataFrame, names: list[str], units: list[str], form: Form, notes: list[str]
) -> list[Column]:
    """The columns less any empty ones at the sides, and less an index unless it is asked for."""
    name, unit = defaultdict(str, enumerate(names)), defaultdict(str, enumerate(units))
    used = [j for j in map(int, body.columns) if name[j] or body[j].count()]
    places, index = range(used[0], used[-1] + 1), []
    unnamed = len(places) > 2 and name[used[0]] in ("", "Unnamed: 0") and name[places[1]]
    if unnamed and _is_index(body[used[0]]):
        notes.append('The unnamed first column is an index, with no position. x="index" finds it.')
        places, asked = places[1:], "index" in form.wanted - set(map(fold, names))
        index = [Column("index", body[used[0]], form)] if asked else []
    return [
        Column(name[j] or f"column {k}", body[j], form._replace(unit=unit[j].strip("()[]-")))
        for k, j in enumerate(places)
    ] + index


def from_grid(grid: Grid, notes: list[str]) -> list[Column]:
    """The columns inside a grid. Among new rows, a row of empty cells is kept."""
    form, header = grid.form, grid.form.header
    if not grid.top:
        raise PlainError("The file is empty.")
    if header and header not in grid.top:
        raise PlainError(f"header={header}, but row {header} is empty or too far down.")
    top = Top({n: row for n, row in grid.top.items() if n >= (header or 0) - 1})
    header = top.header(form.wanted) if header is None else int(header)
    start = header or min(top.rows if form.new else top.values or top.rows)
    names, end = top.names(header) if header else ([], start - 1)
    if units := top.units(end + 1) if header else []:
        notes.append(f'Took the row under the names as units: "{line([*units])}".')
    body, widths = grid.below(end + bool(units))
    body, width = body.loc[:, top.margin :], len(grid.top[header]) if header else 0
    blank = widths < min(2, width) if form.new else body.iloc[:, 0].isna()
    if blank.any():
        body = body.drop(body[blank].index[body[blank].isna().all(axis=1)].difference([*grid.top]))
    again = top.rows[header][top.margin :] if header else []
    asides = {*_footer(body, top, form), *_remarks(body, again)}
    skipped = sorted([n for n in grid.top if n < start] + list(asides))
    notes += [f'Skipped row {n}: "{line(grid.top.get(n) or _row(body, n))}".' for n in skipped[:3]]
    if len(skipped) > 3:
        notes.append(f"Skipped {counted(len(skipped) - 3, 'more row')} of the same kind.")
    if (body := body.drop(list(asides)) if asides else body).empty:
        raise PlainError(f'The file has no rows of data, only "{line(top.rows[start])}".')

    widths = widths.reindex(body.index)
    width = width or widths.mode()[0]
    one_more = header and form.separator != "," and widths.min() > width and body[width].count()
    if one_more and _is_index(body[top.margin]):
        names, width = ["", *names], width + 1  # R's header has no cell for the rows' names.
    if (widths != width).any() and len(short := _short(body, widths, width, top, form.separator)):
        body = body.drop(short).reindex(body.index)
        notes.append(f"A row with too few cells, such as row {short[0]}, counts as a gap.")
    return _columns(body, names, units, form, notes)
