"""A text file as a grid: find what parts its cells, and have pandas cut it there."""

import csv
import io
import re
from dataclasses import replace
from functools import cached_property, partial
from itertools import islice, zip_longest
from statistics import mode
from typing import Any

import numpy as np
import pandas as pd

from cs229nb._types import Indices, PlainError
from cs229nb.datasets.names import as_list, fold
from cs229nb.datasets.reading.cells import GAPS, TOP, Column, Form, tidy
from cs229nb.datasets.reading.layout import Layout
from cs229nb.datasets.reading.numerals import is_pointed, take_apart

# One space stands for any run of white space; two, for the wider runs around "living area".
_SPACES = {" ": re.compile(rb"\s+"), "  ": re.compile(rb"[ \t]{2,}|\t")}
_COMMENTED_NAMES = re.compile(rb"((?:#.*\n|\s*\n)*)#+ *(?!.* \d)([^\s\d#].*)\n\s*([-+.\d].*)")
_JOINED = re.compile(r"\S*[,;|]\S*").fullmatch
# The columns that pandas is left to convert, by the look of their first cells.
_PLAIN = {
    "whole": r"-?\d+",
    "decimal": r"-?(\d+|\d*\.\d+)([eE][-+]?\d+)?",
    "date": r"\d{4}-(0\d|1[012])-\d\d([ T]\d\d:\d\d(:\d\d(\.\d+)?)?Z?)?",
    "category": r"(?!(?i:true|false)$)[^\W\d].*",
}
_AS_TEXT = ("object", "category")


def _plan(cells: tuple[str, ...], form: Form) -> str:
    """One of `_PLAIN` if all these cells fit it; else "object", which keeps them as written."""
    # 0930 or 007 may need its zeros, and None and Unknown may be the words of this column.
    if form.date_format or form.table or as_list(form.words) or not (found := set(cells) - GAPS):
        return "object"
    plans = ["decimal" if is_pointed(found, form) else "whole"]
    plans += ["date"] * (form.gaps is None) + ["category"] * (len(found) < len(cells))
    return next((p for p in plans if all(map(re.compile(_PLAIN[p]).fullmatch, found))), "object")


class _Text:
    """A text in UTF-8, rewritten if need be so that one character, `mark`, parts its cells."""

    def __init__(self, data: bytes, separator: str) -> None:
        self.mark, self.spaced = separator.replace("  ", "\t"), separator in _SPACES
        if self.spaced:
            split, last = _SPACES[separator].split, _COMMENTED_NAMES.match(data)
            # One line that starts with # stays: just above the data, with a name for each column.
            if last and len(split(last[2].strip())) == len(split(last[3].strip())):
                data = last[1] + data[last.start(2) :]
            lines = re.sub(rb"(?m)^#(?!N/A).*", b"", data).split(b"\n")
            data = b"\n".join(self.mark.encode().join(split(line.strip())) for line in lines)
        self.data, self.quoted = data, b'"' in data

    def top(self, count: int) -> list[list[Any]]:
        """The first rows. `rest` is left at the start of the next."""
        self.rest = io.BytesIO(self.data)
        lines = (line.decode(errors="replace") for line in self.rest)
        rows = csv.reader(lines, delimiter=self.mark, skipinitialspace=True)
        return [list(map(tidy, row)) for row in islice(rows, count)]

    def fit(self) -> tuple[int, int, bool, float]:
        """How many rows are cut into equally many cells, and how many of the cells are numbers."""
        rows = [row[:30] for row in self.top(TOP) if len(row) > 1]
        rows = [r for r in rows if not self.spaced or all(map(take_apart, filter(_JOINED, r)))]
        width = mode(map(len, rows)) if rows else 1
        numbers = [sum(map(bool, map(take_apart, row))) for row in rows if len(row) == width]
        # Beside numbers, rows of words count once, as the header: a title may hold any mark.
        count, wordy = sum(map(bool, numbers)) + (0 in numbers), 0 if any(numbers) else len(numbers)
        # Commas and spaces also occur inside numbers, so the other separators win a tie.
        sure = bool(rows) and not self.spaced and self.mark in "\t;|"
        return max(count, wordy), count, sure, sum(numbers) / width / max(len(numbers), 1)

    @cached_property
    def widths(self) -> Indices:
        """The number of cells on each row, which pandas does not tell. Quoted marks part none."""
        edge = re.escape(self.mark) + r"\r\n"
        opens = f'"(?:(?<![^{edge}]")|(?<=[{edge}] "))'
        closes = rf'(?:[^"\n]++|"")*+"|(?:[^"]++|"")*+"(?![^{edge}])'
        bare = self.data
        if self.quoted:
            bare = re.sub(f"{opens}(?:{closes})".encode(), b"_", bare)
        if self.quoted and (stray := re.search(opens.encode(), bare)):
            n = bare.count(b"\n", 0, stray.start()) + 1
            raise PlainError(f'Row {n} opens a quotation mark (") that its cell does not close.')
        marks = bare.translate(None, bytes(set(range(256)) - {ord(self.mark), ord("\n")}))
        widths = np.diff(np.flatnonzero(np.frombuffer(b"\n%b\n" % marks, np.uint8) == ord("\n")))
        if widths.max() * len(widths) > 10 * len(bare) + 1e6:
            raise PlainError(f"Row {widths.argmax() + 1} has {widths.max():,} cells, far too many.")
        return widths

    def parse(self, skip: int, width: int, plans: dict[int, str]) -> Any:
        """The rows after `skip`, with each column as planned if every cell of it proves to fit."""
        texts = {j: p for j in range(width) if (p := plans.get(j, "object")) in _AS_TEXT}
        gaps: Any = {j: ["", " ", "  ", "\t", "\xa0"] if j in texts else GAPS for j in range(width)}
        self.top(skip)  # Both skiprows and skipinitialspace slow pandas down by a fifth.
        frame = pd.read_csv(
            self.rest,
            sep=self.mark,
            names=range(width),
            skipinitialspace=f"{self.mark} ".encode() in self.data[:100_000],
            skip_blank_lines=False,
            dtype=texts,
            parse_dates=[j for j in plans if plans[j] == "date"],
            na_values=gaps,
            keep_default_na=False,
        )
        # A stray word, or a point that may mark thousands, has to be seen as it is written.
        doubts = [j for j in plans if j not in texts and frame[j].dtype.kind not in "ifM"]
        floats = [j for j in plans if plans[j] == "whole" and frame[j].dtype.kind == "f"]
        again = dict.fromkeys(doubts + [j for j in floats if (frame[j] % 1).any()], "object")
        return self.parse(skip, width, plans | again) if again else frame

    def below(self, top: list[list[str]], n: int, form: Form) -> Any:
        """The rows after row n, and the number of cells in each."""
        width = self.widths.max() if self.quoted else max(map(len, top))
        plans = {j: _plan(c, form) for j, c in enumerate(zip_longest(*top[n:], fillvalue=""))}
        try:
            frame = self.parse(n, width, plans)
        except pd.errors.ParserError:
            frame = self.parse(n, width := self.widths.max(), plans)
        frame.index += n + 1
        # Only a row that ends in a gap can be short.
        widths = self.widths[n : n + len(frame)] if frame[width - 1].hasnans else width
        return frame, pd.Series(widths, frame.index, np.int32)


def columns(data: bytes, form: Form) -> list[Column]:
    """The columns of a text in UTF-8."""
    separator = form.separator
    if form.table:  # In a lone column an empty line is a row, but not at the end.
        data = data.rstrip(b"\r\n")
    if re.search(rb"\r[^\n]", data[:9999]):
        data = re.sub(rb"\r+\n|\r", b"\n", data)
    if hint := re.match(rb'"?sep=(.)"?(?=\s)', data):
        data, separator = data[hint.end() :], separator or hint[1].decode()
    lines = list(islice(io.BytesIO(data), TOP))
    even = len({re.sub(rb"[^,;\t|]+", b"", line) or line for line in lines[:30]}) == 1
    count = 30 if even and len(data) > 3e5 else TOP  # A long, regular file needs only a glance.
    opening = b"".join(lines[:count])[:100_000]
    if not separator and {fold(opening.split(b"\n")[0].decode(errors="replace"))} == form.wanted:
        separator = "\t"  # A lone column of new rows has nothing to part.
    usual = (*",\t;|", *_SPACES, (form.table and form.table.separator) or ",")
    present = [mark for mark in dict.fromkeys(usual) if mark.encode() in opening or mark in ", "]
    separator = separator or max(present, key=lambda mark: _Text(opening, mark).fit())
    top = (text := _Text(data, separator)).top(count)
    rows = {n: row for n, row in enumerate(top, 1) if any(row)}
    return Layout(rows, replace(form, separator=separator[0])).columns(partial(text.below, top))
