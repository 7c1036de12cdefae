"""One column of a learner's table, before it becomes numbers."""

import datetime
import math
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from numbers import Real
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from cs229nb.checks import Array
from cs229nb.errors import PlainError

Cell = str | float

GAPS = frozenset(
    {"", "-", "--", "—", ".", "..", "?", "na", "n/a", "n.a.", "#n/a", "<na>", r"\n"}
    | {"nan", "nat", "null", "none", "missing"}
)
_TYPOGRAPHY = str.maketrans("−–－．，’\u00a0\u2009\u202f", "---.,'   ", "\u200b\u200e\u200f\ufeff")


def tidy(cell: object) -> Cell:
    """A float if a sheet or a frame stores a number, else trimmed text; a gap is ""."""
    if isinstance(cell, str):
        return (cell if cell.isascii() else cell.translate(_TYPOGRAPHY)).strip()
    if cell is None or cell is pd.NA or cell is pd.NaT:
        return ""
    if isinstance(cell, Real | Decimal) and not isinstance(cell, bool | np.timedelta64):
        return "" if math.isnan(cell) else float(cell)
    return cell.isoformat() if isinstance(cell, datetime.date | datetime.time) else str(cell)


def text(cell: Cell) -> str:
    """A cell as its writer would type it."""
    return cell if isinstance(cell, str) else f"{cell:.15g}"


def is_gap(cell: Cell) -> bool:
    """Is the cell empty, or one of the usual ways to write "no value"?"""
    return isinstance(cell, str) and cell.lower() in GAPS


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
    def _factors(self) -> tuple[NDArray[np.intp], NDArray[np.object_]]:
        return pd.factorize(np.array([tidy(cell) for cell in self.raw.tolist()], dtype=object))

    @property
    def codes(self) -> NDArray[np.intp]:
        """For each row, the position of its cell in `distinct`."""
        return self._factors[0]

    @cached_property
    def distinct(self) -> list[Cell]:
        """Each different cell once, in order of appearance, so that each is parsed once."""
        return self._factors[1].tolist()

    @cached_property
    def filled(self) -> list[Cell]:
        """The distinct cells that are not gaps."""
        return [cell for cell in self.distinct if not is_gap(cell)]

    def spread(self, values: NDArray[np.generic] | list[float], gap: object = np.nan) -> Array:
        """From one value for each of `filled` to one for each row, with `gap` in the gaps."""
        known = np.asarray(values)
        each = np.full(len(self.distinct), gap, dtype=known.dtype)
        each[[not is_gap(cell) for cell in self.distinct]] = known
        return each[self.codes]

    def quote(self, cell: Cell) -> str:
        """'"abc" in row 7': a cell, and the first row that has it."""
        first = int(np.argmax(self.codes == self.distinct.index(cell)))
        return f'"{shorten(text(cell))}" in row {self.raw.index[first]}'

    def fault(self, cell: Cell, problem: str) -> PlainError:
        """The error that names this column, a cell and its row."""
        return PlainError(f'Column "{self.name}" has {self.quote(cell)}{problem}')
