"""The rows that sum up others. A label such as "Total" claims it, and the values must agree."""

import re
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd

from cs229nb._types import PlainError
from cs229nb.datasets.reading.cells import Column, text
from cs229nb.datasets.reading.form import Form
from cs229nb.datasets.reading.numerals import read_numbers

_TOTAL = r"(sub-?)?total[se]?|sum(s|me)?|gesamt|totaal|итого|合计|合計|all"
_OTHER = r"overall|averages?|avg|means?|medians?|(min|max)(imum)?|count|std|st\w*\W*dev\w*|variance"
_is_total, _is_label = (
    re.compile(rf"([^\W\d]+ ){{,2}}({words})\b", re.I).match
    for words in (_TOTAL, f"{_TOTAL}|{_OTHER}")
)


def _numbers(body: pd.DataFrame, form: Form) -> pd.DataFrame:
    values = {}
    for j, cells in body.items():
        with suppress(PlainError):
            values[j] = read_numbers(Column("", cells, form))[0]
    return pd.DataFrame(values, body.index)


def _agree(row: Any, others: pd.DataFrame, rounded: int) -> tuple[Any, Any]:
    """For each value: is it the sum of the others, give or take rounding? Or another statistic?"""
    row = row[row.notna() & (row != 0)]
    others = others[row.index]
    digit = np.array([10.0 ** -len(text(value).partition(".")[2]) for value in row])
    statistics = [others.sum(), others.mean(), others.median(), others.min(), others.max()]
    misses = abs(np.array([*statistics, others.count(), others.std(), others.var()]) - row.values)
    misses[0] /= np.sqrt(max(rounded, 1))  # So many terms of the sum may have been rounded.
    near = misses <= np.minimum(digit / 2, abs(row.values) / 20) + abs(row.values) / 1e9
    return near[0], near[1:].any(axis=0)


def _is_bare_total(cells: pd.DataFrame, form: Form, fewest: int) -> bool:
    """Is the last row a total that does not say so? Most tables show at a glance that it is not."""
    glance = abs(_numbers(cells.iloc[:: -1 - len(cells) // 100], form).to_numpy())
    if len(cells) < 6 or not (glance[0] > np.nansum(glance[1:], axis=0) / 2).any():
        return False
    values = _numbers(cells, form)
    sums, _ = _agree(values.iloc[-1], values.iloc[:-1], 0)
    return sums.sum() >= max(len(sums) / 2, fewest)


def summaries(body: pd.DataFrame, numeric: list[int], form: Form, notes: list[str]) -> list[int]:
    """The numbers of those rows. Among new rows, which all want answers, only a total counts."""
    labels, cells = dict[Any, str](), body[numeric]
    for j in [j for j, dtype in body.dtypes.items() if dtype.kind == "O"][:3]:
        if claims := [cell for cell in body[j].unique().tolist() if _is_label(str(cell))]:
            labels = body[j][body[j].isin(claims)].to_dict() | labels
            cells = cells.mask(cells.isin(claims))
    found, refuted = list[int](), set[str]()
    values = _numbers(cells, form) if labels else cells

    def sums_up(n: int, others: pd.DataFrame) -> bool:
        sums, other = _agree(values.loc[n], others, len(others))
        if _is_total(labels[n]) and sums.any():
            return (sums | other).all() or (len(others) > 4 and sums.mean() >= 0.5)
        return not form.table and len(others) > 2 and other.any() and other.all()

    for n, label in sorted(labels.items()):
        if label in refuted:  # A label that is data in one row is data in all.
            continue
        # It may sum up all that is above it, or the last block; or from the top, all that is below.
        above = values.loc[: n - 1].drop(found)
        group = above if len(above) > 1 else values.drop(list(labels))
        if sums_up(n, group) or (found and sums_up(n, above.loc[found[-1] :])):
            found.append(n)
        else:
            refuted.add(label)
            found = [k for k in found if labels[k] != label]
    # A person called Max may well have the greatest values. If the row has no value of its own, it
    # needs another kind of summary beside it.
    rest: Any = values.drop(found) if found else values
    own = {n for n in found if not (rest == values.loc[n]).any()[values.loc[n].notna()].all()}
    paired = {n for n in found for k in (n - 1, n + 1) if k in found and labels[k] != labels[n]}
    if own | paired or form.table or body.empty:
        return list(own | paired)
    last = body.index[-1]
    if _is_bare_total(cells, form, 1 if pd.isna(body.iat[-1, 0]) else 2):
        return [last]
    if labels.keys() == {last} and _is_total(labels[last]):
        notes.append(f'Row {last} ("{labels[last]}") does not add up, so it is kept as data.')
    return []
