"""Cells, rows and columns, before it is known what they hold."""

import math
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from cs229nb._types import PlainError
from cs229nb.datasets.names import fold
from cs229nb.datasets.reading.form import Form

Cell = str | float
Row = list[Cell]
Body = tuple[pd.DataFrame, pd.Series]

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


class Misfit(PlainError):
    """A cell is not the kind of thing that the rest of its column is."""


class Grid(NamedTuple):
    """A file's first rows by number. `below(n)` gives all after row n, and each one's width."""

    top: dict[int, Row]
    below: Callable[[int], Body]
    form: Form


def tidy(cell: object) -> Cell:
    """A float if a sheet or a frame stores a number, else trimmed text; a gap is ""."""
    if isinstance(cell, str):
        return (cell.translate(_TYPOGRAPHY) if not cell.isascii() and _ODD(cell) else cell).strip()
    if isinstance(cell, int) and abs(cell) >= 1e15:  # A float would lose digits of a long code.
        return str(cell)
    if isinstance(cell, Real | Decimal) and not isinstance(cell, bool | np.timedelta64):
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


def line(row: Row) -> str:
    """The start of a row, to quote in a message."""
    words = " ".join(", ".join(text(cell) for cell in row if cell != "").split())
    return words if len(words) <= 60 else words[:59] + "…"


@dataclass(frozen=True, eq=False)
class Column:
    """A name and cells. The index of `raw` numbers the rows as the learner sees them.

    Cells repeat, so the work is done on the different ones, and spread to the rows at the end.
    """

    name: str
    raw: pd.Series
    form: Form
    gaps: tuple[str, ...] = ()  # the learner's own codes for "no value", folded
    words: bool = False  # Was it declared to be words?

    @cached_property
    def factors(self) -> tuple[NDArray[np.intp], Row]:
        """Each row's place among the different cells; and those, tidied, in order of appearance."""
        mixed = self.raw.dtype == object and pd.api.types.infer_dtype(self.raw) != "string"
        codes, found = pd.factorize(self.raw.map(tidy) if mixed else self.raw)
        cells = [*map(tidy, found.tolist()), ""]  # pandas gives a missing cell the place −1.
        if self.gaps:
            cells = ["" if fold(text(cell)) in self.gaps else cell for cell in cells]
        return codes, cells

    @cached_property
    def filled(self) -> Row:
        """The different cells that are not gaps."""
        return [cell for cell in self.factors[1] if cell not in GAPS]

    def head(self, rows: int) -> "Column":
        return replace(self, raw=self.raw.iloc[:rows])

    def spread(self, values: NDArray[Any], gap: object = np.nan) -> NDArray[Any]:
        """From one value for each of `filled` to one for each row, with `gap` in the gaps."""
        codes, cells = self.factors
        each = np.full(len(cells), gap, values.dtype)
        each[~np.fromiter(map(GAPS.__contains__, cells), bool)] = values
        return each[codes]

    def quote(self, cell: Cell) -> str:
        """'"abc" in row 7': a cell, and the first row that has it."""
        codes, cells = self.factors
        first = np.argmax(codes == list(map(text, cells)).index(text(cell)))
        return f'"{line([cell])}" in row {self.raw.index[int(first)]}'

    def fault(self, cell: Cell, problem: str, kind: type[PlainError] = PlainError) -> PlainError:
        """The error that names this column, a cell and its row."""
        return kind(f'Column "{self.name}" has {self.quote(cell)}{problem}')
