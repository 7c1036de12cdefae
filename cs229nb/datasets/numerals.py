"""Numbers as people write them: 1,234.5 or 1.234,5 or $1 234 or (12) or 12 kg."""

import re
from collections.abc import Iterable
from itertools import repeat
from typing import NamedTuple

import numpy as np

from cs229nb._arguments import Array
from cs229nb.datasets.cells import Cell, Column, Reading, tidy
from cs229nb.datasets.shapes import Shapes

_CURRENCY = r"[A-Z]{0,2}[$£¥₹€₩₽₺₪฿₫₱₦]|USD|EUR|GBP|CHF|JPY|INR|CAD|AUD|CNY|Rs\.?|kr\.?|zł|Kč"
_UNIT = r"[%‰]|(?:°|[^\W\d_])(?:[^\W\d_]|[ ./°]){0,11}[23]?"
_NUMBER = re.compile(
    rf"(?P<before>[-+(]?) ?(?P<currency>{_CURRENCY})? *(?P<after>[-+(]?)"
    r"(?P<digits>[.,]?\d(?:[\d.,' ]*\d)?\.?)(?P<exponent>[eE][-+]?\d+)?"
    rf"(?P<close>[-)]?) *(?P<unit>{_CURRENCY}|{_UNIT})?(?P<end>\)?)"
)
# For each decimal mark, the digits that it explains: groups of three, or India's of two.
_DIGITS = {
    ".": re.compile(r"(\d*|(?!0)\d{1,3}((,\d{3})+|([' ]\d{3})+|(,\d\d)+,\d{3}))(\.\d*)?"),
    ",": re.compile(r"(\d*|(?!0)\d{1,3}((\.\d{3})+|([' ]\d{3})+))(,\d+)?"),
}
_WITHOUT_GROUPS = {".": str.maketrans("", "", ",' "), ",": str.maketrans(",", ".", ".' ")}
_MARK_NAMES = {".": "point", ",": "comma"}


class Written(NamedTuple):
    """A number taken apart. `marks` holds each decimal mark under which its digits make sense.

    `span` is where its digits and exponent stand in the cell.
    """

    sign: int
    digits: str
    span: tuple[int, int]
    unit: str
    marks: str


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
    sign = -1 if signs in ("-", "()") else 1
    span = found.start("digits"), found.end("digits") + len(exponent)
    return Written(sign, digits, span, f"{currency} {unit}".strip(), marks)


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


def _sizes(written: list[str], mark: str) -> Array:
    """The values of these digits, if `mark` is the decimal mark."""
    plain = "\n".join(written).translate(_WITHOUT_GROUPS[mark]).split("\n")
    return np.fromiter(map(float, plain), float, len(plain))


def _unit(column: Column, parts: dict[str, Written], stored: Array) -> str:
    """The unit that every cell has. A currency sign may be left off some."""
    examples = {part.unit: cell for cell, part in reversed(parts.items())}
    if len(stored):
        examples.setdefault("", stored[0])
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
        other = "," if habits.given == "." else "."
        if other in proofs:
            raise column.fault(proofs[other], f', which does not fit decimal="{habits.given}".')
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
    doubt = doubts[marked]
    part = parts[doubt]
    pointed, commaed = (part.sign * _sizes([doubt[slice(*part.span)]], m)[0] for m in ".,")
    raise column.fault(
        doubt,
        f", which could be {pointed:g} or {commaed:g}: nothing shows whether the "
        f"{_MARK_NAMES[marked]} marks decimals or thousands. "
        'Pass decimal="." for the first or decimal="," for the second.',
    )


def read_numbers(column: Column, habits: Habits) -> Reading:
    """Every cell as a number, or an error that names the first one that is not."""
    if column.raw.dtype.kind in "iuf":
        stored = column.raw.to_numpy(float, na_value=np.nan)
        if not np.isinf(stored).any():
            return Reading(stored)
    cells = column.filled
    is_text = np.fromiter(map(isinstance, cells, repeat(str)), bool, len(cells))
    values = np.where(is_text, np.nan, cells).astype(float)
    shapes = Shapes(cells[is_text].tolist())
    parts = {}
    for cell in shapes.examples:
        if not (part := take_apart(cell)):
            raise column.fault(cell, ", which is not a number. Correct it, or empty the cell.")
        parts[cell] = part
    unit = _unit(column, parts, values[~is_text])
    if parts:
        mark = _mark(column, parts, unit, habits)
        blocks = shapes.cut([part.span for part in parts.values()])
        sizes = np.concatenate([_sizes(block, mark) for block in blocks])
        values[is_text] = shapes.each([part.sign for part in parts.values()]) * sizes
    infinite = cells[np.isinf(values)]
    if len(infinite):
        raise column.fault(infinite[0], ", which is not a finite number.")
    return Reading(column.spread(values), unit)
