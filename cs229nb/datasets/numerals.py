"""Numbers as people write them: 1,234.5 or 1.234,5 or $1 234 or (12) or 12 kg."""

import math
import re
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from cs229nb.datasets.cells import Cell, Column, Reading, tidy

_CURRENCY = r"[A-Z]{0,2}[$£¥₹€₩₽₺₪฿₫₱₦]|USD|EUR|GBP|CHF|JPY|INR|CAD|AUD|CNY|Rs\.?|kr\.?|zł|Kč"
_UNIT = r"[%‰]|(?:°|[^\W\d_])(?:[^\W\d_]|[ ./°]){0,11}[23]?"
_NUMBER = re.compile(
    rf"(?P<before>[-+(]?) ?(?P<currency>{_CURRENCY})? *(?P<after>[-+(]?)"
    r"(?P<digits>[.,]?\d(?:[\d.,' ]*\d)?\.?)(?P<exponent>[eE][-+]?\d+)?"
    rf"(?P<close>[-)]?) *(?P<unit>{_CURRENCY}|{_UNIT})?(?P<end>\)?)"
)
_PLAIN = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?")
# For each decimal mark, the digits that it explains: groups of three, or India's of two.
_DIGITS = {
    ".": re.compile(r"(\d*|(?!0)\d{1,3}(([,' ]\d{3})+|(,\d\d)+,\d{3}))(\.\d*)?"),
    ",": re.compile(r"(\d*|(?!0)\d{1,3}([.' ]\d{3})+)(,\d+)?"),
}
_WITHOUT_GROUPS = {".": str.maketrans("", "", ",' "), ",": str.maketrans(",", ".", ".' ")}
_MARK_NAMES = {".": "point", ",": "comma"}


class Written(NamedTuple):
    """A number taken apart. `marks` holds each decimal mark under which its digits make sense."""

    sign: str
    digits: str
    exponent: str
    unit: str
    marks: str

    def value(self, mark: str) -> float:
        return float(self.sign + self.digits.translate(_WITHOUT_GROUPS[mark]) + self.exponent)


class Habits(NamedTuple):
    """What is known of the table's decimal mark before a column is read."""

    given: str | None
    separator: str | None
    elsewhere: set[str]


def take_apart(cell: str) -> Written | None:
    """The parts of a number, or None if `cell` is not one."""
    if not (found := _NUMBER.fullmatch(cell)):
        return None
    before, currency, after, digits, exponent, close, unit, end = found.groups("")
    signs = before + after + close + end
    marks = "".join(mark for mark, pattern in _DIGITS.items() if pattern.fullmatch(digits))
    if not marks or signs not in ("", "+", "-", "()"):
        return None
    if exponent:
        marks = "".join(mark for mark in marks if mark in digits) or marks
    elif currency in ("$", "£", "¥", "₹") and "," in digits and "." in marks:
        marks = "."
    sign = "-" if signs in ("-", "()") else ""
    return Written(sign, digits, exponent, f"{currency} {unit}".strip(), marks)


def is_number(cell: object) -> bool:
    """Is this cell a number, stored as one or written in any of these ways?"""
    cell = tidy(cell)
    return not isinstance(cell, str) or take_apart(cell) is not None


def is_currency(unit: str) -> bool:
    """Is this a sign or a code for money?"""
    return bool(re.fullmatch(_CURRENCY, unit))


def _looks_grouped(digits: list[str], mark: str) -> bool:
    """Three fixed decimals would not give 985, and free decimals would not give 1,600."""
    return any(d.isdigit() for d in digits) and any(mark in d and d[-1] == "0" for d in digits)


def decimal_marks(cells: Iterable[Cell], separator: str | None = None) -> set[str]:
    """The decimal marks that the cells of one column show to be in use."""
    parts = [part for cell in cells if isinstance(cell, str) and (part := take_apart(cell))]
    proven = {part.marks for part in parts if len(part.marks) == 1}
    grouped = separator == "," and _looks_grouped([part.digits for part in parts], ",")
    return proven or ({"."} if grouped else set())


def _unit(column: Column, parts: dict[str, Written]) -> str:
    """The unit that every cell has. A currency sign may be left off some."""
    examples = {part.unit: cell for cell, part in reversed(parts.items())}
    if stored := [cell for cell in column.filled if not isinstance(cell, str)]:
        examples.setdefault("", stored[0])  # type: ignore[arg-type]
    if any(map(is_currency, examples)):
        examples.pop("", None)
    if len(examples) > 1:
        one, other = sorted(examples, key=len)[:2]
        raise column.fault(
            examples[other],
            f" but {column.quote(examples[one])}. Write every number in the same unit, "
            "with no other words.",
        )
    return next(iter(examples), "")


def _settle(marked: str, digits: list[str], unit: str, habits: Habits) -> str | None:
    """The decimal mark of a column in which every mark could go either way, as in 1,234."""
    usual = {",": ".", ";": ","}.get(habits.separator or "")
    grouped = _looks_grouped(digits, marked)
    if marked == usual == ".":
        return "." if "." in habits.elsewhere or not (grouped and habits.elsewhere) else None
    if len(habits.elsewhere) == 1:
        (mark,) = habits.elsewhere
        if mark == marked:
            return None if grouped else mark
        return mark if grouped or usual in (None, mark) else None
    if marked == ",":
        return "." if usual == "." and grouped else None
    return None if usual or grouped or unit == "€" else "."


def _mark(column: Column, parts: dict[str, Written], unit: str, habits: Habits) -> str:
    """The column's decimal mark, from its own cells if they prove it."""
    proofs = {part.marks: cell for cell, part in reversed(parts.items()) if len(part.marks) == 1}
    if habits.given:
        for mark in proofs.keys() - {habits.given}:
            raise column.fault(proofs[mark], f', which does not fit decimal="{habits.given}".')
        return habits.given
    if len(proofs) == 2:
        raise column.fault(
            proofs[","],
            f" but {column.quote(proofs['.'])}. Use one decimal mark throughout the column.",
        )
    if proofs:
        return next(iter(proofs))
    doubts = {m: c for c, part in reversed(parts.items()) for m in ".," if m in part.digits}
    if not doubts:
        return "."
    marked = min(doubts)
    digits = [part.digits for part in parts.values()]
    if len(doubts) == 1 and (settled := _settle(marked, digits, unit, habits)):
        return settled
    part = parts[doubts[marked]]
    raise column.fault(
        doubts[marked],
        f", which could be {part.value('.'):g} or {part.value(','):g}: nothing shows whether the "
        f"{_MARK_NAMES[marked]} marks decimals or thousands. "
        'Pass decimal="." for the first or decimal="," for the second.',
    )


def _is_plain(cells: list[str], habits: Habits) -> bool:
    """Are these numbers as a program writes them, beyond doubt?"""
    if habits.given == "," or not all(map(_PLAIN.fullmatch, cells)):
        return False
    pointed = (cell for cell in cells if "." in cell)
    return any(decimal_marks([cell]) for cell in pointed) or not any("." in c for c in cells)


def read_numbers(column: Column, habits: Habits) -> Reading:
    """Every cell as a number, or an error that names the first one that is not."""
    if column.raw.dtype.kind in "iuf":
        stored = column.raw.to_numpy(float, na_value=np.nan)
        if not np.isinf(stored).any():
            return Reading(stored)
    cells = [cell for cell in column.filled if isinstance(cell, str)]
    unit = ""
    if _is_plain(cells, habits):
        values = list(map(float, column.filled))
    else:
        parts = {}
        for cell in cells:
            if not (part := take_apart(cell)):
                raise column.fault(cell, ", which is not a number. Correct it, or empty the cell.")
            parts[cell] = part
        unit = _unit(column, parts)
        mark = _mark(column, parts, unit, habits)
        values = [parts[c].value(mark) if isinstance(c, str) else c for c in column.filled]
    for number, value in zip(column.filled, values, strict=True):
        if math.isinf(value):
            raise column.fault(number, ", which is not a finite number.")
    return Reading(column.spread(values), unit)
