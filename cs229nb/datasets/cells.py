"""One column of a learner's table, before it becomes numbers."""

import datetime
import math
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from itertools import product
from numbers import Real
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from cs229nb._arguments import Array
from cs229nb._errors import PlainError

Cell = str | float

_GAPS = ["", "-", "--", "—", ".", "..", "?", "na", "n/a", "n.a.", "#n/a", "<na>", r"\n"]
_GAPS += ["nan", "nat", "null", "none", "missing"]
_GAP_SPELLINGS = frozenset(
    "".join(letters) for gap in _GAPS for letters in product(*zip(gap, gap.upper(), strict=True))
)
_TYPOGRAPHY = str.maketrans(
    "−–－．，’\u00a0\u2009\u202f", "---.,'   ", "\0\u200b\u200e\u200f\ufeff"
)


def tidy(cell: object) -> Cell:
    """A float if a sheet or a frame stores a number, else trimmed text; a gap is ""."""
    if isinstance(cell, str):
        return (
            cell if cell.isascii() and "\0" not in cell else cell.translate(_TYPOGRAPHY)
        ).strip()
    if cell is None or cell is pd.NA or cell is pd.NaT:
        return ""
    if isinstance(cell, Real | Decimal) and not isinstance(cell, bool | np.timedelta64):
        return "" if math.isnan(cell) else float(cell)
    return cell.isoformat() if isinstance(cell, datetime.date | datetime.time) else tidy(str(cell))


def text(cell: Cell) -> str:
    """A cell as its writer would type it."""
    return cell if isinstance(cell, str) else f"{cell:.15g}"


def is_gap(cell: Cell) -> bool:
    """Is the cell empty, or one of the usual ways to write "no value"?"""
    return cell in _GAP_SPELLINGS


def shorten(words: str, limit: int = 60) -> str:
    """One line of at most `limit` characters, to quote in a message."""
    words = " ".join(words.split())
    return words if len(words) <= limit else words[: limit - 1] + "…"


class Reading(NamedTuple):
    """A column as numbers (NaN for a gap), with its unit and what the learner should know."""

    values: Array
    unit: str = ""
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Column:
    """A name and cells. The index of `raw` numbers the rows as the learner sees them."""

    name: str
    raw: pd.Series

    @cached_property
    def cells(self) -> NDArray[np.object_]:
        """Every cell, tidied."""
        cells = self.raw.tolist()
        if pd.api.types.infer_dtype(cells, skipna=False) == "string":
            whole = "".join(cells)  # Seen at once, most columns prove to need only trimming.
            if not any(chr(mark) in whole for mark in _TYPOGRAPHY):
                return np.fromiter(map(str.strip, cells), object, len(cells))
        return np.fromiter(map(tidy, cells), object, len(cells))

    @cached_property
    def _is_filled(self) -> NDArray[np.bool_]:
        return ~pd.Series(self.cells, dtype=object).isin(_GAP_SPELLINGS).to_numpy()

    @cached_property
    def filled(self) -> NDArray[np.object_]:
        """The cells that are not gaps."""
        return self.cells[self._is_filled]

    @cached_property
    def _factors(self) -> tuple[NDArray[np.intp], NDArray[np.object_]]:
        return pd.factorize(self.cells)

    @property
    def codes(self) -> NDArray[np.intp]:
        """For each row, the position of its cell in `distinct`."""
        return self._factors[0]

    @cached_property
    def distinct(self) -> list[Cell]:
        """Each different cell once, in order of appearance."""
        return self._factors[1].tolist()

    def spread(self, values: NDArray[np.generic], gap: object = np.nan) -> Array:
        """From one value for each of `filled` to one for each row, with `gap` in the gaps."""
        each = np.full(len(self.cells), gap, dtype=values.dtype)
        each[self._is_filled] = values
        return each

    def quote(self, cell: Cell) -> str:
        """'"abc" in row 7': a cell, and the first row that has it."""
        first = int(np.argmax(self.cells == cell))
        return f'"{shorten(text(cell))}" in row {self.raw.index[first]}'

    def fault(self, cell: Cell, problem: str) -> PlainError:
        """The error that names this column, a cell and its row."""
        return PlainError(f'Column "{self.name}" has {self.quote(cell)}{problem}')
