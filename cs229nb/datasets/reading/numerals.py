"""Numbers as people write them: 1,234.5 or 1.234,5 or $1 234 or (12) or 12 kg."""

import re
from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pandas as pd

from cs229nb._types import Array
from cs229nb.datasets.dataset import Input
from cs229nb.datasets.reading.cells import GAPS, Cell, Column, Form
from cs229nb.datasets.reading.dates import MONTH

CURRENCY = r"[A-Z]{0,2}[$£¥₹€₩₽₺₪฿₫₱₦]|USD|EUR|GBP|CHF|JPY|INR|CAD|AUD|CNY|Rs\.?|kr\.?|zł|Kč"
_UNIT = rf"[%‰]|(?<!-)(?!(?i:{MONTH}|q\d)$)(?:°|[^\W\d_])(?:[^\W\d_]|[ ./°]){{0,11}}[23]?"
_NUMBER = re.compile(
    rf"(?P<before>[-+(]?) ?(?P<currency>{CURRENCY})? *(?P<after>[-+(]?)"
    r"(?P<size>(?P<digits>[.,]?\d(?:[\d.,' ]*\d)?\.?)(?:[eE][-+]?\d+)?)"
    rf"(?P<close>[-)]?) *(?P<unit>{CURRENCY}|{_UNIT})?(?P<end>\)?)"
)
# For each decimal mark, the digits that it explains: groups of three, or India's of two.
_DIGITS = {
    ".": re.compile(r"(\d*|(?!0)\d{1,3}((,\d{3})+|([' ]\d{3})+|(,\d\d)+,\d{3}))(\.\d*)?"),
    ",": re.compile(r"(\d*|(?!0)\d{1,3}((\.\d{3})+|([' ]\d{3})+))(,\d+)?"),
}
_WITHOUT_GROUPS = {".": str.maketrans("", "", ",' "), ",": str.maketrans(",", ".", ".' ")}
_ONES = bytes.maketrans(b"23456789", b"11111111")


class Written(NamedTuple):
    """A number taken apart. `proves` is the decimal mark, if only one explains its digits."""

    sign: int
    digits: str
    size: slice  # where the digits and the exponent are
    unit: str
    proves: str


@lru_cache(maxsize=4096)
def take_apart(cell: object) -> Written | None:
    """The parts of a written number, or None if `cell` is not one."""
    if not (found := isinstance(cell, str) and _NUMBER.fullmatch(cell)):
        return None
    before, currency, after, size, digits, close, unit, end = found.groups("")
    sign = {"": 1, "+": 1, "-": -1, "()": -1}.get(before + after + close + end)
    marks = "".join(mark for mark, pattern in _DIGITS.items() if pattern.fullmatch(digits))
    if not marks or not sign:
        return None
    if size != digits:
        marks = "".join(mark for mark in marks if mark in digits) or marks
    elif currency in ("$", "£", "¥", "₹") and "," in digits:
        marks = marks[0]
    unit, proves = f"{currency} {unit}".strip(), marks if len(marks) == 1 else ""
    return Written(sign, digits, slice(*found.span("size")), unit, proves)


def _looks_grouped(parts: Collection[Written], mark: str) -> bool:
    """Three fixed decimals would not give 985, and free decimals would not give 1,600."""
    digits = [part.digits for part in parts]
    return any(d.isdigit() for d in digits) and any(mark in d and d[-1] == "0" for d in digits)


def survey(form: Form, columns: Iterable[Collection[object]]) -> Form:
    """`form` with what the tops of a table's columns show: its decimal marks, and its gaps."""
    marks, blanks = set[str](), set[str]()
    for cells in columns:
        parts = list(filter(None, map(take_apart, cells)))
        grouped = form.separator == "," and _looks_grouped(parts, ",")
        marks |= {part.proves for part in parts} - {""} or set("." if grouped else "")
        words = [cell for cell in cells if isinstance(cell, str) and cell not in GAPS]
        if len(words) - len(parts) < sum(cell not in GAPS for cell in cells) / 2:
            blanks |= GAPS.intersection(cells)
    return replace(form, marks=frozenset(marks), blanks=frozenset(blanks))


def _settle(marked: str, grouped: bool, form: Form) -> str | None:
    """The decimal mark of a column in which every mark could go either way, as in 1,234."""
    usual = {",": ".", ";": ","}.get(form.separator or "")
    if form.decimal or (marked == usual == "." and form.marks != {","}):
        return form.decimal or "."
    if len(form.marks) == 1:
        (mark,) = form.marks
        agrees = not grouped if mark == marked else grouped or usual in (None, mark)
        return mark if agrees else None
    if marked == ",":
        return "." if usual == "." and grouped else None
    return None if usual or grouped or form.unit == "€" else "."


def is_pointed(cells: Collection[str], form: Form) -> bool:
    """In a column that starts with these cells, is a point sure to mark decimals?"""
    proven = any(part and part.proves == "." for part in map(take_apart, cells))
    return (proven and not form.decimal) or _settle(".", any(map(str.isdigit, cells)), form) == "."


def _mark(column: Column, parts: dict[str, Written], form: Form) -> str | None:
    """The column's decimal mark, from its own cells if they prove it; None if it has no use."""
    proofs = {part.proves: cell for cell, part in reversed(parts.items()) if part.proves}
    if form.decimal and (others := proofs.keys() - {form.decimal}):
        raise column.fault(proofs[others.pop()], f', which does not fit decimal="{form.decimal}".')
    if len(proofs) == 2:
        raise column.fault(proofs[","], f" but {column.quote(proofs['.'])}. Use one decimal mark.")
    doubts = {m: c for c, part in reversed(parts.items()) for m in ".," if m in part.digits}
    if (mark := next(iter(proofs), form.decimal or form.mark)) or not doubts:
        return mark
    marked, doubt = doubts.popitem()
    if not doubts and (mark := _settle(marked, _looks_grouped(parts.values(), marked), form)):
        return mark
    pointed, commaed = (float(parts[doubt].digits.translate(_WITHOUT_GROUPS[m])) for m in ".,")
    advice = 'Pass decimal="." for the first or decimal="," for the second.'
    raise column.fault(doubt, f", which could be {pointed:g} or {commaed:g}. {advice}")


def _written(column: Column) -> tuple[Array, Column]:
    """Each row's number from its text, and the column with the unit and the mark that it has."""
    cells = [cell for cell in column.filled if isinstance(cell, str)]
    # Cells that differ only in digits other than 0 have one shape, and are taken apart once.
    shapes = (c.encode(errors="replace").replace(b"m3", b"m^").translate(_ONES) for c in cells)
    shape, _ = pd.factorize(np.fromiter(shapes, object, len(cells)))
    units: dict[str, Cell] = next(({"": c} for c in column.filled if isinstance(c, float)), {})
    parts = {}
    for first in np.unique(shape, return_index=True)[1]:
        if not (part := take_apart(cell := cells[first])):
            advice = f'Correct it; or pass gaps="{cell[:30]}" if it stands for no value'
            advice += f', or words="{column.name}" if the column holds kinds of thing.'
            raise column.fault(cell, f", which is not a number. {advice}")
        parts[cell] = part
        units.setdefault(part.unit, cell)
    if any(re.fullmatch(CURRENCY, unit) for unit in units):  # A sign may be left off some cells.
        units.pop("", None)
    if len(units) > 1:
        one, other = (units[unit] for unit in sorted(units, key=len)[:2])
        advice = f'Write every number in the same unit, or pass words="{column.name}".'
        raise column.fault(other, f" but {column.quote(one)}. {advice}")
    form = replace(column.form, unit=next(iter(units), "") or column.form.unit)
    mark = _mark(column, parts, form)
    each, plain = list(parts.values()), _WITHOUT_GROUPS[mark or "."]
    written = (
        each[k].sign * float(cell[each[k].size].translate(plain))
        for cell, k in zip(cells, shape.tolist(), strict=True)
    )
    values = [next(written) if isinstance(cell, str) else cell for cell in column.filled]
    return column.spread(np.array(values, float)), column.given(unit=form.unit, mark=mark)


def read_numbers(column: Column) -> Input:
    """A column as numbers. An error names the first cell that is none."""
    if column.raw.dtype.kind in "iuf":
        values = column.raw.to_numpy(float, na_value=np.nan)
    else:
        values, column = _written(column)
    if codes := list(column.form.codes):
        values = np.where(np.isin(values, pd.to_numeric(codes, errors="coerce")), np.nan, values)
    if np.isinf(values).any():
        cell = column.factors[1][column.factors[0][np.isinf(values).argmax()]]
        raise column.fault(cell, ", which is not a finite number.")
    return column.read_as("number", values)
