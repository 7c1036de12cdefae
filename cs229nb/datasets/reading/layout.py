"""The table inside a file's grid: less its titles, units, remarks, totals and empty space."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise
from typing import Any

import pandas as pd

from cs229nb._types import PlainError
from cs229nb.datasets.display import counted
from cs229nb.datasets.names import fold
from cs229nb.datasets.reading.cells import FAR, GAPS, Column, Form, Row, line, text, tidy
from cs229nb.datasets.reading.convert import kinds
from cs229nb.datasets.reading.header import Top
from cs229nb.datasets.reading.summaries import summaries


def _remarks(body: Any, widths: pd.Series, top: Top, names: Row, new: bool) -> set[int]:
    """Footnotes, lines such as "# checked", and the names again where two files were joined."""
    found, first = set(), body[top.margin]
    for n, above in pairwise(body.index[:-100:-1]):
        if len(filled := [cell for cell in map(tidy, body.loc[n]) if cell != ""]) != 1:
            break
        word, apart = kinds(filled) == ["word"] and (first == filled[0]).sum() == 1, n - above > 1
        sentence = word and not re.fullmatch(r"[\w' -]{,20}", text(filled[0]))
        if new:  # Each row needs an answer, so it takes more to show that this is none.
            footnote = sentence and len(body.columns) > 1 and (apart or widths[n] == 1)
        else:
            footnote = sentence or (word and (apart or top.margin in top.numeric))
        if not footnote and n - above <= FAR:
            break
        found.add(n)
    if first.dtype.kind == "O" and len(body.columns) > 1:
        starts = [cell for cell in first.unique() if str(cell)[:1] == "#" or [cell] == names[:1]]
        for n, *cells in body[first.isin(starts)].itertuples():
            row = list(map(tidy, cells))
            shaped = widths[n] < len(row) or (text(row[0]).startswith("# ") and not new)
            if row == names or (shaped and row[0] not in GAPS and {*kinds(row)} <= {"word", "gap"}):
                found.add(n)
    return found


def _is_index(cells: pd.Series) -> bool:
    """Are these the row numbers or names that pandas and R write? Years and dates are data."""
    top = [text(tidy(cell)) for cell in cells.iloc[:200].dropna()]
    if all(map(str.isdecimal, top)):
        return not all(1800 < int(cell) < 2200 for cell in top)
    return set(kinds(top)) == {"word"} and len(set(top)) == len(top)


def _short(body: pd.DataFrame, widths: pd.Series, width: int, top: Top, form: Form) -> pd.Index:
    """The few rows that lack a value, we cannot tell which. Any other misfit is an error."""
    mark = form.separator
    extra = body.loc[widths > width, width:].dropna(how="all").index
    # A remark in the last column may be left off, unless only spaces hold the columns apart.
    needed = width if mark == " " or not top.numeric else min(width, top.numeric[-1] + 1)
    short = body.index[widths < needed]
    if len(extra) or len(short) > (0 if form.table else len(body) / 2):
        n = (extra if len(extra) else short)[0]
        raise PlainError(
            f'Row {n} ("{line(body.loc[n])}") has {counted(widths[n], "cell")} where the table '
            f"has {width}, so its values cannot be matched to columns. Put quotes round any name "
            f"or cell that contains {mark!r}, or pass separator= if that does not part the cells."
        )
    return short


def _named(body: pd.DataFrame, names: list[str], units: list[str], form: Form) -> list[Column]:
    """The columns less any empty ones at the sides, and less an index unless it is asked for."""
    name, unit = defaultdict(str, enumerate(names)), defaultdict(str, enumerate(units))
    used = [j for j in map(int, body.columns) if name[j] or body[j].count()]
    places, index = range(used[0], used[-1] + 1), []
    unnamed = len(places) > 2 and name[used[0]] in ("", "Unnamed: 0") and name[places[1]]
    if unnamed and _is_index(body[used[0]]):
        form.notes.append('The unnamed first column is an index. Only x="index" finds it.')
        places, asked = places[1:], "index" in form.wanted - set(map(fold, names))
        index = [Column("index", body[used[0]], form)] if asked else []
    forms = [replace(form, units=bool(units), unit=unit[j].strip("()[]-")) for j in places]
    found = [Column(name[j] or f"column {k}", body[j], forms[k]) for k, j in enumerate(places)]
    return found + index


def columns(first: dict[int, Row], below: Callable[[int], Any], form: Form) -> list[Column]:
    """A grid is its `first` rows by number, and `below(n)`: all after row n, and their widths."""
    header, new, notes = form.header, bool(form.table), form.notes
    if not first:
        raise PlainError("The file is empty.")
    if header and header not in first:
        raise PlainError(f"header={header}, but row {header} is empty or too far down.")
    top = Top({n: row for n, row in first.items() if n >= (header or 0) - 1})
    header = top.header(form.wanted) if header is None else int(header)
    start = header or min(top.rows if new else top.values or top.rows)
    names, end = top.names(header) if header else ([], start - 1)
    if units := top.units(end + 1, not new or form.table.units) if header else []:
        notes.append(f'Took the row under the names as units: "{line(units)}".')

    body, widths = below(end + bool(units))
    body, width = body.loc[:, top.margin :], len(first[header]) if header else 0
    if (blank := body[top.margin].isna()).any():
        body = body.drop(body[blank].index[body[blank].isna().all(axis=1)].difference([*first]))
    asides = [*_remarks(body, widths, top, top.rows[header][top.margin :] if header else [], new)]
    asides += summaries(body.drop(asides) if asides else body, top.numeric, form)
    skipped = sorted([n for n in first if n < start] + asides)
    notes += [f'Skipped row {n}: "{line(first.get(n) or body.loc[n])}".' for n in skipped[:3]]
    if len(skipped) > 3:
        notes.append(f"Skipped {counted(len(skipped) - 3, 'more row')} of the same kind.")
    footed, body = body.index.max() in asides, body.drop(asides) if asides else body
    if new:  # Among new rows, one of empty cells needs its answer too, above any footer.
        inside = widths.loc[: body.index.max() if footed else None]
        rows = inside.index[inside >= min(2, width or len(body.columns))]
        body = body.reindex(body.index.union(rows.difference(asides)))
    if body.empty:
        raise PlainError(f'The file has no rows of data, only "{line(top.rows[start])}".')

    widths = widths.reindex(body.index)
    width = width or widths.mode()[0]
    one_more = header and form.separator != "," and widths.min() > width and body[width].count()
    if one_more and _is_index(body[top.margin]):
        names, width = ["", *names], width + 1  # R's header has no cell for the rows' names.
    if (widths != width).any() and len(short := _short(body, widths, width, top, form)):
        body = body.drop(short).reindex(body.index)
        notes.append(f"A row with too few cells, such as row {short[0]}, counts as a gap.")
    return _named(body, names, units, form)
