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

_LABEL = re.compile(
    r"([^\W\d]+ ){,2}((?P<total>(sub-?)?total[se]?|sum(s|me)?|gesamt|totaal|итого|合计|合計|all)"
    r"|overall|averages?|avg|means?|medians?|(min|max)(imum)?|count|std|st\w*\W*dev\w*|variance)\b",
    re.I,
).match


def _numbers(body: pd.DataFrame, form: Form) -> pd.DataFrame:
    values = {}
    for j in body.columns:
        with suppress(PlainError):
            values[j] = read_numbers(Column("", body[j], form))[0]
    return pd.DataFrame(values, body.index)


def _agree(row: pd.Series, others: pd.DataFrame) -> tuple[Any, Any]:
    """For each value: is it the sum of the others, give or take rounding? Or another statistic?"""
    row = row[row.notna() & (row != 0)]
    others = others[row.index]
    digit = np.array([10.0 ** -len(text(value).partition(".")[2]) for value in row])
    statistics = [others.sum(), others.mean(), others.median(), others.min(), others.max()]
    misses = abs(np.array([*statistics, others.count(), others.std(), others.var()]) - row.values)
    misses[0] /= np.sqrt(max(len(others), 1))  # Each of its terms may have been rounded.
    near = misses <= np.minimum(digit / 2, abs(row.values) / 20) + abs(row.values) / 1e9
    return near[0], near[1:].any(axis=0)


def summaries(body: pd.DataFrame, numeric: list[int], form: Form) -> list[int]:
    """The numbers of those rows. Among new rows, which all want answers, only a total counts."""
    labels, cells = dict[Any, str](), body[numeric]
    for j in [j for j in body.columns if body[j].dtype.kind == "O"][:3]:
        if claims := [cell for cell in body[j].unique().tolist() if _LABEL(str(cell))]:
            labels = body[j][body[j].isin(claims)].to_dict() | labels
            cells = cells.mask(cells.isin(claims))
    found, refuted = list[int](), set[str]()
    values = _numbers(cells, form) if labels else cells

    def sums_up(n: int, others: pd.DataFrame) -> bool:
        sums, other = _agree(values.loc[n], others)
        if _LABEL(labels[n])["total"] and sums.any():  # type: ignore[index]
            return (sums | other).all() or (len(others) > 4 and sums.mean() >= 0.5)
        # A person called Max may well have the greatest values; but not beside a row of means.
        fresh = len(labels) > 1 or not (others == values.loc[n]).any()[values.loc[n].notna()].all()
        return not form.table and len(others) > 2 and other.any() and other.all() and fresh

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
    if found or form.table or len(body) < 6:
        return found
    # A last row may be a total without saying so. Most tables show at a glance that it is not.
    glance = _numbers(cells.iloc[:: -1 - len(cells) // 100], form).abs().fillna(0).to_numpy()
    if not (glance[0] > glance[1:].sum(axis=0) / 2).any():
        return []
    sums, _ = _agree((values := _numbers(cells, form)).iloc[-1], values.iloc[:-1])
    return [body.index[-1]] * int(sums.sum() >= max(len(sums) / 2, 1 + pd.notna(body.iat[-1, 0])))
