"""Find the row of column names, among titles, notes and units."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Literal

import pandas as pd

from cs229nb._errors import PlainError
from cs229nb.datasets.cells import Cell, is_gap, shorten, text, tidy
from cs229nb.datasets.dates import looks_like_time
from cs229nb.datasets.names import fold
from cs229nb.datasets.numerals import is_currency, take_apart

Kind = Literal["gap", "number", "time", "word"]
Row = list[Cell]


def kinds(cells: Sequence[Cell]) -> list[Kind]:
    """What each cell of a column is. "12 kg" is a number only if another cell is in kg too."""
    parts = [take_apart(cell) if isinstance(cell, str) else None for cell in cells]
    units = Counter(part.unit for part in parts if part)
    found: list[Kind] = []
    for cell, part in zip(cells, parts, strict=True):
        if not isinstance(cell, str):
            found.append("number")
        elif is_gap(cell):
            found.append("gap")
        elif part and (not part.unit or is_currency(part.unit) or units[part.unit] > 1):
            found.append("number")
        else:
            found.append("time" if looks_like_time(cell) else "word")
    return found


def line(row: Sequence[Cell]) -> str:
    """The start of a row, to quote in a message."""
    return shorten(", ".join(text(cell) for cell in row if cell != ""))


class Top:
    """The first rows that are not empty, by row number.

    Most columns hold values (numbers or dates), and a header is a row with words above those.
    """

    def __init__(self, cells: pd.DataFrame) -> None:
        top = cells.head(max(20, min(400, 40_000 // cells.shape[1])))
        self.rows: dict[int, Row] = {n: list(map(tidy, row)) for n, *row in top.itertuples()}
        columns = [kinds(column) for column in zip(*self.rows.values(), strict=True)]
        lower = [Counter(column[len(column) // 2 :]) for column in columns]
        self.numeric = [j for j, n in enumerate(lower) if n["number"] + n["time"] > n["word"]]
        self.words: Counter[int] = Counter()
        self.values: Counter[int] = Counter()
        for j in self.numeric:
            for n, kind in zip(self.rows, columns[j], strict=True):
                self.words[n] += kind == "word"
                self.values[n] += kind in ("number", "time")
        usual = sorted(self.values[n] for n in self.rows)[len(self.rows) * 3 // 4]
        data = (n for n in self.rows if not self.words[n] and self.values[n] > usual / 2)
        self.start = next(data, max(self.rows))

    def header(self, wanted: set[str]) -> int | None:
        """The number of the row of names, or None if the data comes with none."""
        for n, row in self.rows.items():
            names = {fold(text(cell)) for cell in row}
            if wanted and wanted <= names and (n <= self.start or self.is_wordy(n)):
                return n
        if not self.numeric:
            first, *rest = self.rows.values()
            repeats = any(cell in column for cell, *column in zip(first, *rest, strict=True))
            return None if repeats else min(self.rows)
        self._check_one_header()
        above = [n for n in self.rows if n < self.start]
        if wordy := [n for n in above if self.is_wordy(n)]:
            best = max(wordy, key=self._fullness)
            if self._fullness(best)[0] * 2 > len(self._filled(self.start)):
                return best
        mixed = [n for n in above if self.words[n] and self.values[n] and n + 1 in self.rows]
        full = [n for n in mixed if len(self._filled(n)) >= len(self._filled(self.start))]
        return self._numbers_as_names([*full, self.start][0])

    def is_wordy(self, n: int) -> bool:
        """Has this row more words than values in the columns of values?"""
        return self.words[n] > self.values[n]

    def _check_one_header(self) -> None:
        """Names under an empty row, with values above: a second table, or details of an export."""
        for n, row in self.rows.items():
            fresh = n > self.start and n - 1 not in self.rows and self.values[n + 1]
            if fresh and self.is_wordy(n) and len(self._filled(n)) > 1:
                if list(self.rows.values()).count(row) > 1:
                    continue
                raise PlainError(
                    f'Row {n} ("{line(row)}") looks like column names, but there are values above '
                    f"it. Pass header={n} to start there, or keep one table to a file."
                )

    def _filled(self, n: int) -> list[str]:
        return [text(cell) for cell in self.rows[n] if cell != ""]

    def _fullness(self, n: int) -> tuple[int, int]:
        """Different names; then nearness to the data, counted in empty rows."""
        empty = sum(k not in self.rows for k in range(n, self.start))
        return len(set(self._filled(n))), -empty

    def _numbers_as_names(self, n: int) -> int | None:
        """Years can be names, and so can the 0, 1, 2 that pandas writes for want of any."""
        first = [text(self.rows[n][j]) for j in self.numeric]
        below = [text(row[j]) for k, row in self.rows.items() if k > n for j in self.numeric]
        year = re.compile(r"(19|20)\d\d(-\d\d.*)?").fullmatch
        years = list(filter(year, first))
        if len(years) == self.values[n] > 1 and sum(map(bool, map(year, below))) < len(below) / 4:
            return n
        counting = [str(k) for k in range(len(first))]
        if len(first) > 2 and first == ["", *counting[:-1]]:
            return n
        decimals = len(first) > 1 and all("." in cell for cell in below)
        if self.words[n] or (below and first == counting and (len(first) > 3 or decimals)):
            raise PlainError(
                f'Row {n} ("{line(self.rows[n])}") could be the column names or the first example. '
                f"Pass header={n} if it is the names, or header=False if the file has none."
            )
        return None
