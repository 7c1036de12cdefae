"""The rows that sum up others. A label such as "Total" claims it, and the values must agree."""

import re
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd

from cs229nb._types import PlainError
from cs229nb.datasets.reading.cells import Column, Form, text
from cs229nb.datasets.reading.numerals import read_numbers

_TOTAL = r"(sub-?)?total[se]?|sum(s|me)?|gesamt|totaal|итого|合计|合計|all"
_OTHER = r"overall|averages?|avg|means?|medians?|(min|max)(imum)?|count|std|st\w*\W*dev\w*|variance"
_is_total = re.compile(rf"([^\W\d]+ ){{,2}}({_TOTAL})\b", re.I).match
_is_label = re.compile(rf"([^\W\d]+ ){{,2}}({_TOTAL}|{_OTHER})\b", re.I).match
_STATISTICS = ("sum", "mean", "median", "min", "max", "count", "std", "var")


def _numbers(body: pd.DataFrame, form: Form) -> Any:
    values = {}
    for j, cells in body.items():
        with suppress(PlainError):
            values[j] = read_numbers(Column("", cells, form)).numbers
    return pd.DataFrame(values, body.index)


def _agree(row: Any, others: pd.DataFrame, rounded: int) -> tuple[Any, Any]:
    """For each value: is it the sum of the others, give or take rounding? Or another statistic?"""
    row = row[row.notna() & (row != 0)]
    digit = np.array([10.0 ** -len(text(value).partition(".")[2]) for value in row])
    misses = abs(np.array([others[row.index].agg(name) for name in _STATISTICS]) - row.values)
    misses[0] /= np.sqrt(max(rounded, 1))  # So many terms of the sum may have been rounded.
    near = misses <= np.minimum(digit / 2, abs(row.values) / 20) + abs(row.values) / 1e9
    return near[0], near[1:].any(axis=0)


def summaries(body: pd.DataFrame, numeric: list[int], form: Form) -> list[int]:
    """The numbers of those rows. Among new rows, which all want answers, only a total counts."""
    labels, cells = dict[Any, str](), body[numeric]
    for j in [j for j, dtype in body.dtypes.items() if dtype.kind == "O"][:3]:
        if claims := [cell for cell in body[j].unique().tolist() if _is_label(str(cell))]:
            labels = body[j][body[j].isin(claims)].to_dict() | labels
            cells = cells.mask(cells.isin(claims))
    # Most tables show at a glance that their last row is no total without a label either.
    glance = abs(_numbers(cells.iloc[:: -1 - len(cells) // 100], form).to_numpy())
    if not labels and not (glance[:1] > np.nansum(glance[1:], axis=0) / 2).any():
        return []
    values, found, refuted = _numbers(cells, form), list[int](), set[str]()

    def sums_up(n: int, others: pd.DataFrame) -> bool:
        sums, other = _agree(values.loc[n], others, len(others))
        if _is_total(labels[n]) and sums.any():
            return (sums | other).all() or (len(others) > 4 and sums.mean() >= 0.5)
        return not form.table and len(others) > 2 and other.any() and other.all()

    # A label that is data in one row is data in all.
    for n in (n for n in sorted(labels) if labels[n] not in refuted):
        # It may sum up all that is above it, or the last block; or from the top, all that is below.
        above = values.loc[: n - 1].drop(found)
        group = above if len(above) > 1 else values.drop(list(labels))
        if not sums_up(n, group) and not (found and sums_up(n, above.loc[found[-1] :])):
            refuted.add(labels[n])
        found = [k for k in [*found, n] if labels[k] not in refuted]
    # A person called Max may well have the greatest values. If the row has no value of its own, it
    # needs another kind of summary beside it.
    rest, last = values.drop(found), body.index[-1]
    own = {n for n in found if not (rest == values.loc[n]).any()[values.loc[n].notna()].all()}
    paired = {n for n in found for k in (n - 1, n + 1) if k in found and labels[k] != labels[n]}
    if own | paired or form.table:
        return list(own | paired)
    sums, _ = _agree(values.loc[last], values.drop(last), 0)
    if len(body) > 5 and sums.sum() >= max(len(sums) / 2, 1 if pd.isna(body.iat[-1, 0]) else 2):
        return [last]
    if labels.keys() == {last} and _is_total(labels[last]):
        form.notes.append(f'Row {last} ("{labels[last]}") does not add up, so it is kept as data.')
    return []
