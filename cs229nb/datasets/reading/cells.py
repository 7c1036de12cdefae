"""A table before it is known what it holds: how it is written, its cells and its columns."""

import math
import re
import unicodedata
from dataclasses import dataclass, field, fields, replace
from decimal import Decimal
from functools import cached_property
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from cs229nb._types import Array, Indices, PlainError
from cs229nb.datasets.dataset import Input
from cs229nb.datasets.names import fold, no_such

Cell = str | float
Row = list[Cell]

TOP = 400  # rows, in which to look for the names and for the way that numbers are written
FAR = 50  # empty rows or columns, beyond which a stray cell is no part of the table
UNSAVED = "=…"  # stands for a workbook's formula that has no stored value
# These are gaps in any column. The rest are gaps among numbers, and may be words among words.
NOTHING = {"", "NaN", "NaT", "<NA>", r"\N", "#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?"}
NOTHING |= {"#NUM!", "#NULL!", "nan"}
_GAPS = [*NOTHING, "-", "--", "—", ".", "..", "?", "***", "****", "*****"]
_GAPS += ["na", "n/a", "N/a", "n.a.", "null", "none", "missing", "unknown"]
GAPS = frozenset(form for gap in _GAPS for form in (gap, gap.lower(), gap.upper(), gap.title()))
_TYPOGRAPHY = str.maketrans("−–－．，’\u00a0\u2009\u202f", "---.,'   ", "\u200b\u200e\u200f\ufeff")
_ODD = re.compile(f"[{''.join(map(chr, _TYPOGRAPHY))}]").search
_RULES: dict[str, tuple[Any, str]] = {
    "classes": (lambda v: v in (True, False), "True or False"),
    "decimal": (lambda v: v in (".", ","), '"." or ","'),
    "dayfirst": (lambda v: v in (True, False), "True or False"),
    "date_format": (lambda v: "%" in str(v), 'a format such as "%d/%m/%Y"'),
    "header": (lambda v: v is False or (isinstance(v, int) and v > 0), "a row from 1, or False"),
    "separator": (lambda v: isinstance(v, str) and len(v.encode()) == 1, "one ASCII character"),
    "encoding": (lambda v: isinstance(v, str), 'a name such as "cp1251"'),
}


@dataclass(frozen=True)
class Form:
    """The arguments of `datasets.read`, then what the file shows, then what a column settles."""

    positive: object = None
    classes: bool | None = None
    words: Any = None
    identifiers: Any = None
    gaps: Any = None
    decimal: str | None = None
    dayfirst: bool | None = None
    date_format: str | None = None
    header: int | None = None
    separator: str | None = None
    encoding: str | None = None
    sheet: str | int | None = None

    notes: list[str] = field(default_factory=list)  # what was done to the table; copies share it
    wanted: frozenset[str] = frozenset()  # the names that were asked for, folded
    table: Any = None  # for new rows, each of which needs an answer: the table's own form
    titles: tuple[str, ...] = ()  # the names of all its columns
    units: bool = False  # Is there a row of units?
    marks: frozenset[str] = frozenset()  # the decimal marks that the first rows prove
    blanks: frozenset[str] = frozenset()  # how they write "no value" among numbers, such as NA

    literal: bool = False  # Was the column declared to be words?
    codes: tuple[str, ...] = ()  # the learner's own codes for "no value", folded
    mark: str | None = None  # the column's own decimal mark
    unit: str = ""
    start: Any = None  # the moment from which dates are counted
    answers: Any = None  # of y: the function from predictions to its own values
    firsts: tuple[str, ...] = ()  # of y: where each class first appears, as in '"yes" in row 7'

    @classmethod
    def of(cls, options: dict[str, Any]) -> "Form":
        """The form that these keywords give. A wrong one is named."""
        names = [one.name for one in fields(cls)]
        if unknown := options.keys() - (keywords := names[: names.index("notes")]):
            raise no_such("argument", unknown.pop(), keywords)
        for name, (holds, wanted) in _RULES.items():
            if (value := options.get(name)) is not None and not holds(value):
                raise PlainError(f"{name} must be {wanted}, not {value!r}.")
        return cls(**options)


def tidy(cell: Any) -> Cell:
    """A float if a sheet or a frame stores a number, else trimmed text; a gap is ""."""
    if isinstance(cell, str):
        return (cell.translate(_TYPOGRAPHY) if not cell.isascii() and _ODD(cell) else cell).strip()
    long = isinstance(cell, int) and abs(cell) >= 1e15  # A float would lose digits of such a code.
    if isinstance(cell, Real | Decimal) and not (long or isinstance(cell, bool | np.timedelta64)):
        return "" if math.isnan(cell) else float(cell)
    return "" if cell is None or cell is pd.NA or cell is pd.NaT else tidy(str(cell))


def text(cell: Cell) -> str:
    """A cell as its writer would type it."""
    return cell if isinstance(cell, str) else f"{cell:.15g}"


def title(cell: object) -> str:
    """A cell as the name of a column. A DataFrame's may have several levels."""
    parts = cell if isinstance(cell, tuple) else [cell]
    words = " ".join(part if isinstance(part, str) else text(tidy(part)) for part in parts)
    return unicodedata.normalize("NFC", " ".join(words.replace("\ufeff", "").split()))


def line(row: Any) -> str:
    """The start of a row, to quote in a message."""
    words = " ".join(", ".join(filter(None, map(text, map(tidy, row)))).split())
    return words if len(words) <= 60 else words[:59] + "…"


def with_unit(name: str, unit: str) -> str:
    """'area (m²)', unless the name has the unit already."""
    said = not unit or re.search(rf"(?<![^\W_]){re.escape(unit)}(?![^\W_])", name, re.I)
    return name if said else f"{name} ({unit})"


@dataclass(frozen=True, eq=False)
class Column:
    """A name and cells. The index of `raw` numbers the rows as the learner sees them.

    Cells repeat, so the work is done on the different ones, and spread to the rows at the end.
    """

    name: str
    raw: pd.Series
    form: Form

    @cached_property
    def factors(self) -> tuple[Indices, Row]:
        """Each row's place among the different cells; and those, tidied, in order of appearance."""
        mixed = self.raw.dtype == object and pd.api.types.infer_dtype(self.raw) != "string"
        places, found = pd.factorize(self.raw.map(tidy) if mixed else self.raw)
        cells = [*map(tidy, found.tolist()), ""]  # pandas gives a missing cell the place −1.
        codes = self.form.codes
        return places, ["" if codes and fold(text(cell)) in codes else cell for cell in cells]

    @cached_property
    def filled(self) -> Row:
        """The different cells that are not gaps."""
        return [cell for cell in self.factors[1] if cell not in GAPS]

    def head(self, rows: int) -> "Column":
        return replace(self, raw=self.raw.iloc[:rows])

    def given(self, **facts: Any) -> "Column":
        """The same cells, with more known of their form."""
        return replace(self, form=replace(self.form, **facts))

    def spread(self, values: NDArray[Any], gap: object = np.nan) -> NDArray[Any]:
        """From one value for each of `filled` to one for each row, with `gap` in the gaps."""
        places, cells = self.factors
        each = np.full(len(cells), gap, values.dtype)
        each[~np.fromiter(map(GAPS.__contains__, cells), bool)] = values
        return each[places]

    def read_as(self, kind: Any, numbers: Array, words: tuple[str, ...] = ()) -> Input:
        label = self.name if kind == "word" else with_unit(self.name, self.form.unit)
        return Input(self.name, label, numbers, kind, words, self.form)

    def quote(self, cell: Cell) -> str:
        """'"abc" in row 7': a cell, and the first row that has it."""
        places, cells = self.factors
        first = np.argmax(places == list(map(text, cells)).index(text(cell)))
        return f'"{line([cell])}" in row {self.raw.index[int(first)]}'

    def fault(self, cell: Cell, problem: str) -> PlainError:
        """The error that names this column, a cell and its row."""
        return PlainError(f'Column "{self.name}" has {self.quote(cell)}{problem}')
