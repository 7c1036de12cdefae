"""Whether a cell, or a whole column, holds a number, a time or a word."""

import re
from collections import Counter
from collections.abc import Sequence

from cs229nb.datasets.reading.cells import GAPS, NOTHING, UNSAVED, Cell, Column
from cs229nb.datasets.reading.dates import fits, looks_like_time
from cs229nb.datasets.reading.numerals import CURRENCY, take_apart

_SIGN = re.compile(f"{CURRENCY}|%|").fullmatch


def kinds(cells: Sequence[Cell]) -> list[str]:
    """What each cell of a column is. "12 kg" is a number only if another cell is in kg too."""
    units = Counter(part.unit for part in map(take_apart, cells) if part)

    def kind(cell: Cell) -> str:
        if not isinstance(cell, str) or cell == UNSAVED:
            return "number"
        if (part := take_apart(cell)) and (units[part.unit] > 1 or _SIGN(part.unit)):
            return "number"
        return "gap" if cell in GAPS else "time" if looks_like_time(cell) else "word"

    return list(map(kind, cells))


def kind_of(column: Column) -> str:
    """What most of its different cells are. Numbers win a tie, so that a stray word is reported."""
    dtype = column.raw.dtype
    timed = dtype.kind in "mM" or dtype.name.startswith("period") or fits(column)
    if timed or column.words or dtype.kind in "iuf":
        kind = "word" if column.words else "time" if timed else "number"
        return "gap" if column.raw.isna().all() else kind
    top = column.head(300).filled
    cells = top if len(top) > 100 else column.filled[:300]
    if UNSAVED in cells:
        advice = "Open the workbook in a spreadsheet program, save it, and read it again."
        raise column.fault(UNSAVED, f", a formula with no stored value. {advice}")
    if not cells and len(set(column.factors[1]) - NOTHING) > 1:  # such as None and Unknown
        return "word"
    return max(("gap", "time", "number", "word"), key=kinds(cells).count)
