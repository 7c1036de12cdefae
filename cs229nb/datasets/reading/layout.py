"""The table inside a file's grid: its names and rows, less titles, units, remarks and totals."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise, zip_longest
from typing import Any

import numpy as np
import pandas as pd

from cs229nb._types import PlainError
from cs229nb.datasets.names import counted, fold
from cs229nb.datasets.reading.cells import FAR, GAPS, Column, Form, Row, line, text, tidy, title
from cs229nb.datasets.reading.convert import kinds
from cs229nb.datasets.reading.numerals import read_numbers, survey

_YEAR = re.compile(r"(19|20)\d\d(-\d\d.*)?").fullmatch
_TOTAL = r"(sub-?)?total[se]?|sum(s|me)?|gesamt|totaal|итого|合计|合計|all"
_OTHER = r"overall|averages?|avg|means?|medians?|(min|max)(imum)?|count|std|st\w*\W*dev\w*|variance"
_is_total = re.compile(rf"([^\W\d]+ ){{,2}}({_TOTAL})\b", re.I).match
_is_label = re.compile(rf"([^\W\d]+ ){{,2}}({_TOTAL}|{_OTHER})\b", re.I).match
_STATISTICS = ("sum", "mean", "median", "min", "max", "count", "std", "var")


def _is_index(cells: pd.Series) -> bool:
    """Are these the row numbers or names that pandas and R write? Years and dates are data."""
    if all(map(str.isdecimal, top := [text(tidy(cell)) for cell in cells.iloc[:200].dropna()])):
        return not all(1800 < int(cell) < 2200 for cell in top)
    return set(kinds(top)) == {"word"} and len(set(top)) == len(top)


class Layout:
    """What a grid's `first` rows that are not empty, by row number, show of the table in it.

    Most columns are `numeric`: they hold values, which are numbers or dates. `words` and `values`
    count each row's cells in those columns, and a header is a row of words above the `start`.
    """

    def __init__(self, first: dict[int, Row], form: Form) -> None:
        self.first, self.new = first, bool(form.table)
        self.form = survey(form, zip_longest(*first.values(), fillvalue=""))
        if not first:
            raise PlainError("The file is empty.")
        if (header := form.header) and header not in first:
            raise PlainError(f"header={header}, but row {header} is empty or too far down.")
        rows = {n: row for n, row in first.items() if n >= (header or 0) - 1}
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
        self.header = self._header() if header is None else int(header)

    def _header(self) -> int | None:
        """The number of the row of names, or None if the data comes with none."""
        rows, above = self.rows, [n for n in self.rows if n < self.start]
        for n in [*above, self.start, *self.wordy] if self.form.wanted else []:
            if self.form.wanted <= set(map(fold, map(text, rows[n]))):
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
        n = next((n for n in mixed if self.filled[n] >= self.filled[self.start]), self.start)
        return n if self._numbers_are_names(n) else None

    def _numbers_are_names(self, n: int) -> bool:
        """Years can be names, and so can the 0, 1, 2 that pandas writes for want of any."""
        first = [text(self.rows[n][j]) for j in self.numeric]
        below = [text(r[j]) for k, r in self.rows.items() if k > n for j in self.numeric]
        counting = list(map(str, range(len(first))))
        years, years_below = (len(list(filter(_YEAR, cells))) for cells in (first, below))
        yearly = years == self.values[n] > 1 and years_below < len(below) / 4
        odd = len(first) > 3 or (len(first) > 1 and all("." in cell for cell in below))
        if not yearly and (self.words[n] or (below and first == counting and odd)):
            raise self._ask(n, "if it is, or header=False if the file has none")
        return yearly or (len(first) > 2 and first == ["", *counting[:-1]])

    def _ask(self, n: int, choice: str) -> PlainError:
        doubt = f'Row {n} ("{line(self.rows[n])}") could be the column names.'
        return PlainError(f"{doubt} Pass header={n} {choice}.")

    def _names(self, n: int) -> tuple[list[str], int]:
        """The names in row n, and their last row: a heading merged over several takes two."""
        for k in (k for k in (n + 1, n) if k in self.wordy and k - 1 in self.rows):
            upper, lower = (list(map(title, self.rows[row])) for row in (k - 1, k))
            groups = [next(filter(None, upper[j::-1]), "") for j in range(len(upper))]
            cells = list(zip(groups, upper, lower, strict=True))
            names = [title((g, b)) if b and lower.count(b) > 1 else b or a for g, a, b in cells]
            if any(g and b and not a for g, a, b in cells) and (k > n or self.filled[k - 1] > 1):
                return names, k
        first, *rest = map(title, self.rows[n])
        return [re.sub(r"^# (?!of )", "", first), *rest], n

    def _units(self, n: int) -> list[str]:
        """Row n if it holds units: in brackets, or words over the values alone."""
        if n + 1 not in self.rows or self.values[n] or not self.words[n]:
            return []
        row, likely = list(map(text, self.rows[n])), not self.new or self.form.table.units
        brackets = all(re.fullmatch(r"([(\[].*[)\]])?", cell) for cell in row)
        elsewhere = any(cell not in GAPS for j, cell in enumerate(row) if j not in self.numeric)
        stray = self.words[n] == 1 and re.fullmatch(r"[A-Za-z ]{6,}(?<!s)", line(row))
        return row if brackets or (likely and not elsewhere and not stray) else []

    def _footnotes(self, body: Any, widths: pd.Series) -> Iterator[int]:
        """The last rows, while each is a lone cell that is not like an example with gaps."""
        for n, above in pairwise(body.index[:-100:-1]):
            if len(filled := [cell for cell in map(tidy, body.loc[n]) if cell != ""]) != 1:
                return
            word = kinds(filled) == ["word"] and (body[self.margin] == filled[0]).sum() == 1
            sentence = word and not re.fullmatch(r"[\w' -]{,20}", text(filled[0]))
            if self.new:  # Each row needs an answer, so it takes more to show that this is none.
                note = sentence and len(body.columns) > 1 and (n - above > 1 or widths[n] == 1)
            else:
                note = sentence or (word and (n - above > 1 or self.margin in self.numeric))
            if not note and n - above <= FAR:
                return
            yield n

    def _comments(self, body: Any, widths: pd.Series) -> Iterator[int]:
        """Lines such as "# checked", and the names again where two files were joined."""
        first, names = body[self.margin], self.rows.get(self.header or 0, [])[self.margin :]
        cells = first.unique() if first.dtype.kind == "O" and len(body.columns) > 1 else []
        starts = [cell for cell in cells if str(cell)[:1] == "#" or [cell] == names[:1]]
        for n, *raw in body[first.isin(starts)].itertuples() if starts else []:
            row = list(map(tidy, raw))
            shaped = widths[n] < len(row) or (text(row[0]).startswith("# ") and not self.new)
            if row == names or (shaped and row[0] not in GAPS and {*kinds(row)} <= {"word", "gap"}):
                yield n

    def _examples(self, body: Any, widths: pd.Series, titles: list[int]) -> pd.DataFrame:
        """The rows that are data. The notes tell which of the others held something."""
        if (blank := body[self.margin].isna()).any():
            empty = body[blank].index[body[blank].isna().all(axis=1)]
            body = body.drop(empty.difference(list(self.first)))
        asides = list({*self._footnotes(body, widths), *self._comments(body, widths)})
        asides += _summaries(body.drop(asides) if asides else body, self.numeric, self.form)
        for n in (skipped := sorted(titles + asides))[:3]:
            self.form.notes.append(f'Skipped row {n}: "{line(self.first.get(n) or body.loc[n])}".')
        if len(skipped) > 3:
            self.form.notes.append(f"Skipped {counted(len(skipped) - 3, 'more row')} like those.")
        footed, body = body.index.max() in asides, body.drop(asides) if asides else body
        if not self.new:
            return body
        # Among new rows, one of empty cells needs its answer too, above any footer.
        inside = widths.loc[: body.index.max() if footed else None]
        rows = inside.index[inside >= min(2, len(self.first.get(self.header or 0, body.columns)))]
        return body.reindex(body.index.union(rows.difference(asides)))

    def _aligned(self, body: pd.DataFrame, widths: pd.Series, width: int) -> pd.DataFrame:
        """A row that lacks a value, we cannot tell which, becomes gaps. Any other is an error."""
        mark, extra = self.form.separator, body.loc[widths > width, width:].dropna(how="all").index
        # A remark in the last column may be left off, unless only spaces hold the columns apart.
        needed = width if mark == " " or not self.numeric else min(width, self.numeric[-1] + 1)
        short = body.index[widths < needed]
        if len(extra) or len(short) > (0 if self.new else len(body) / 2):
            n = (extra if len(extra) else short)[0]
            raise PlainError(
                f'Row {n} ("{line(body.loc[n])}") has {counted(widths[n], "cell")} where the table '
                f"has {width}, so its values cannot be matched to columns. Put quotes round any "
                f"name or cell that contains {mark!r}, or pass another separator=."
            )
        for n in short[:1]:
            self.form.notes.append(f"A row with too few cells, such as row {n}, counts as a gap.")
        return body.drop(short).reindex(body.index)

    def _named(self, body: pd.DataFrame, names: list[str], units: list[str]) -> list[Column]:
        """The columns less any empty ones at the sides, and less an index unless it is wanted."""
        name, unit = defaultdict(str, enumerate(names)), defaultdict(str, enumerate(units))
        used = [j for j in map(int, body.columns) if name[j] or body[j].count()]
        places, index, form = range(used[0], used[-1] + 1), [], replace(self.form, units=any(units))
        unnamed = len(places) > 2 and name[used[0]] in ("", "Unnamed: 0") and name[places[1]]
        if unnamed and _is_index(body[used[0]]):
            form.notes.append('The unnamed first column is an index. Only x="index" finds it.')
            places, asked = places[1:], "index" in form.wanted - set(map(fold, names))
            index = [Column("index", body[used[0]], form)] if asked else []
        forms = [replace(form, unit=unit[j].strip("()[]-")) for j in places]
        found = [Column(name[j] or f"column {k}", body[j], forms[k]) for k, j in enumerate(places)]
        return found + index

    def columns(self, below: Callable[[int, Form], Any]) -> list[Column]:
        """The table's columns. `below` gives all the rows after a given one, and their widths."""
        header = self.header
        start = header or min(self.rows if self.new else self.values or self.rows)
        names, end = self._names(header) if header else ([], start - 1)
        if units := self._units(end + 1) if header else []:
            self.form.notes.append(f'Took the row under the names as units: "{line(units)}".')
        body, widths = below(end + bool(units), self.form)
        titles = [n for n in self.first if n < start]
        if (body := self._examples(body.loc[:, self.margin :], widths, titles)).empty:
            raise PlainError(f'The file has no rows of data, only "{line(self.rows[start])}".')
        widths = widths.reindex(body.index)
        width = len(self.first[header]) if header else widths.mode()[0]
        one_more = header and self.form.separator != "," and widths.min() > width
        if one_more and body[width].count() and _is_index(body[self.margin]):
            names, width = ["", *names], width + 1  # R's header has no cell for the rows' names.
        body = self._aligned(body, widths, width) if (widths != width).any() else body
        return self._named(body, names, units)


def _numbers(body: pd.DataFrame, form: Form) -> Any:
    values = {}
    for j, cells in body.items():
        with suppress(PlainError):
            values[j] = read_numbers(Column("", cells, form)).numbers
    return pd.DataFrame(values, body.index)


def _agree(row: Any, others: pd.DataFrame, rounded: int) -> tuple[Any, Any]:
    """For each value: is it the sum of the others, give or take rounding? Or another statistic?"""
    row = row[row.notna() & (row != 0)]
    digit = np.array([10.0 ** -len(text(value).partition(".")[2]) for value in row])
    misses = abs(np.array([others[row.index].agg(name) for name in _STATISTICS]) - row.values)
    misses[0] /= np.sqrt(max(rounded, 1))  # So many terms of the sum may have been rounded.
    near = misses <= np.minimum(digit / 2, abs(row.values) / 20) + abs(row.values) / 1e9
    return near[0], near[1:].any(axis=0)


def _summaries(body: pd.DataFrame, numeric: list[int], form: Form) -> list[int]:
    """The rows whose label, such as "Total", their values bear out. New rows lose only totals."""
    labels, cells = dict[Any, str](), body[numeric]
    for j in [j for j, dtype in body.dtypes.items() if dtype.kind == "O"][:3]:
        if claims := [cell for cell in body[j].unique().tolist() if _is_label(str(cell))]:
            labels = body[j][body[j].isin(claims)].to_dict() | labels
            cells = cells.mask(cells.isin(claims))
    # Most tables show at a glance that their last row is no total without a label either.
    glance = abs(_numbers(cells.iloc[:: -1 - len(cells) // 100], form).to_numpy())
    if not labels and not (glance[:1] > np.nansum(glance[1:], axis=0) / 2).any():
        return []
    values, found, refuted = _numbers(cells, form), list[int](), set[str]()

    def sums_up(n: int, others: pd.DataFrame) -> bool:
        sums, other = _agree(values.loc[n], others, len(others))
        if _is_total(labels[n]) and sums.any():
            return (sums | other).all() or (len(others) > 4 and sums.mean() >= 0.5)
        return not form.table and len(others) > 2 and other.any() and other.all()

    # A label that is data in one row is data in all.
    for n in (n for n in sorted(labels) if labels[n] not in refuted):
        # It may sum up all that is above it, or the last block; or from the top, all that is below.
        above = values.loc[: n - 1].drop(found)
        group = above if len(above) > 1 else values.drop(list(labels))
        if not sums_up(n, group) and not (found and sums_up(n, above.loc[found[-1] :])):
            refuted.add(labels[n])
        found = [k for k in [*found, n] if labels[k] not in refuted]
    # A person called Max may well have the greatest values. If the row has no value of its own, it
    # needs another kind of summary beside it.
    rest, last = values.drop(found), body.index[-1]
    own = {n for n in found if not (rest == values.loc[n]).any()[values.loc[n].notna()].all()}
    paired = {n for n in found for k in (n - 1, n + 1) if k in found and labels[k] != labels[n]}
    if own | paired or form.table:
        return list(own | paired)
    sums, _ = _agree(values.loc[last], values.drop(last), 0)
    if len(body) > 5 and sums.sum() >= max(len(sums) / 2, 1 if pd.isna(body.iat[-1, 0]) else 2):
        return [last]
    if labels.keys() == {last} and _is_total(labels[last]):
        form.notes.append(f'Row {last} ("{labels[last]}") does not add up, so it is kept as data.')
    return []
