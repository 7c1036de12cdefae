"""Find the row of column names, among titles, notes and units."""

import re
from collections import Counter

from cs229nb._types import PlainError
from cs229nb.datasets.names import fold
from cs229nb.datasets.reading.cells import GAPS, Row, line, text, title
from cs229nb.datasets.reading.convert import kinds

_YEAR = re.compile(r"(19|20)\d\d(-\d\d.*)?").fullmatch


class Top:
    """The first rows that are not empty, by row number.

    Most columns are `numeric`: they hold values, which are numbers or dates. `words` and `values`
    count each row's cells in those columns, and a header is a row of words above the `start`.
    """

    def __init__(self, rows: dict[int, Row]) -> None:
        width = max(map(len, rows.values()))
        self.rows = {n: row + [""] * (width - len(row)) for n, row in rows.items()}
        self.margin = min(j for row in rows.values() for j, cell in enumerate(row) if cell != "")
        self.filled = {n: len(row) - row.count("") for n, row in rows.items()}
        columns = [kinds(column) for column in zip(*self.rows.values(), strict=True)]
        lower = [Counter(column[len(column) // 2 :]) for column in columns]
        self.numeric = [j for j, n in enumerate(lower) if n["number"] + n["date"] > n["word"]]
        cells = [pair for j in self.numeric for pair in zip(rows, columns[j], strict=True)]
        self.words = Counter(n for n, kind in cells if kind == "word")
        self.values = Counter(n for n, kind in cells if kind in ("number", "date"))
        self.wordy = [n for n in rows if self.words[n] > self.values[n]]
        usual = sorted(self.values[n] for n in rows)[len(rows) * 3 // 4]
        data = (n for n in rows if not self.words[n] and self.values[n] > usual / 2)
        self.start = next(data, max(rows))

    def header(self, wanted: frozenset[str]) -> int | None:
        """The number of the row of names, or None if the data comes with none."""
        rows, above = self.rows, [n for n in self.rows if n < self.start]
        for n in [*above, self.start, *self.wordy] if wanted else []:
            if wanted <= set(map(fold, map(text, rows[n]))):
                return n
        if not self.numeric:
            repeats = any(first in rest for first, *rest in zip(*rows.values(), strict=True))
            return None if repeats else min(rows)
        for n in self.wordy:  # Names under an empty row, with values above: a second table?
            fresh = n > self.start and n - 1 not in rows and self.values[n + 1]
            if fresh and self.filled[n] > 1 and list(rows.values()).count(rows[n]) == 1:
                raise self._ask(n, "to start there, or keep one table to a file")
        names = {n: len(set(rows[n]) - {""}) for n in above if n in self.wordy}
        if names and max(names.values()) * 2 > self.filled[self.start]:
            # The fullest row; of two such, the one with fewer empty rows between it and the data.
            return max(names, key=lambda n: (names[n], n - above.index(n)))
        mixed = (n for n in above if self.words[n] and n + 1 in rows)
        whole = (n for n in mixed if self.filled[n] >= self.filled[self.start])
        return self._numbers_as_names(next(whole, self.start))

    def _numbers_as_names(self, n: int) -> int | None:
        """Years can be names, and so can the 0, 1, 2 that pandas writes for want of any."""
        first = [text(self.rows[n][j]) for j in self.numeric]
        below = [text(r[j]) for k, r in self.rows.items() if k > n for j in self.numeric]
        counting = list(map(str, range(len(first))))
        years, years_below = (len(list(filter(_YEAR, cells))) for cells in (first, below))
        yearly = years == self.values[n] > 1 and years_below < len(below) / 4
        if yearly or (len(first) > 2 and first == ["", *counting[:-1]]):
            return n
        decimals = len(first) > 1 and all("." in cell for cell in below)
        if self.words[n] or (below and first == counting and (len(first) > 3 or decimals)):
            raise self._ask(n, "if it is, or header=False if the file has none")
        return None

    def _ask(self, n: int, choice: str) -> PlainError:
        doubt = f'Row {n} ("{line(self.rows[n])}") could be the column names.'
        return PlainError(f"{doubt} Pass header={n} {choice}.")

    def names(self, n: int) -> tuple[list[str], int]:
        """The names in row n, and their last row: a heading merged over several takes two."""
        for k in (k for k in (n + 1, n) if k in self.wordy and k - 1 in self.rows):
            upper, lower = (list(map(title, self.rows[row])) for row in (k - 1, k))
            groups = [next(filter(None, upper[j::-1]), "") for j in range(len(upper))]
            cells = list(zip(groups, upper, lower, strict=True))
            if any(g and b and not a for g, a, b in cells) and (k > n or self.filled[k - 1] > 1):
                return [
                    title((g, b)) if b and lower.count(b) > 1 else b or a for g, a, b in cells
                ], k
        first, *rest = map(title, self.rows[n])
        return [re.sub(r"^# (?!of )", "", first), *rest], n

    def units(self, n: int, likely: bool) -> list[str]:
        """Row n if it holds units: in brackets, or if likely, words over the values alone."""
        if n + 1 not in self.rows or self.values[n] or not self.words[n]:
            return []
        row = list(map(text, self.rows[n]))
        if all(re.fullmatch(r"([(\[].*[)\]])?", cell) for cell in row):
            return row
        elsewhere = any(cell not in GAPS for j, cell in enumerate(row) if j not in self.numeric)
        stray = self.words[n] == 1 and re.fullmatch(r"[A-Za-z ]{6,}(?<!s)", line(self.rows[n]))
        return row if likely and not elsewhere and not stray else []
