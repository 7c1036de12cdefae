"""A text file as a grid: find what parts its cells, and have pandas cut it there."""

import csv
import io
import re
from dataclasses import replace
from functools import partial
from itertools import islice, zip_longest
from statistics import mode
from typing import Any

import numpy as np
import pandas as pd

from cs229nb._types import Indices, PlainError
from cs229nb.datasets.names import as_list, fold
from cs229nb.datasets.reading.cells import GAPS, TOP, Column, Form, tidy
from cs229nb.datasets.reading.layout import Layout
from cs229nb.datasets.reading.numerals import is_pointed, survey, take_apart

# One space stands for any run of white space; two, for the wider runs around "living area".
_SPACES = {" ": re.compile(rb"\s+"), "  ": re.compile(rb"[ \t]{2,}|\t")}
_JOINED = re.compile(r"\S*[,;|]\S*").fullmatch
_COMMENTED_NAMES = re.compile(rb"((?:#.*\n|\s*\n)*)#+ *(?!.* \d)([^\s\d#].*)\n\s*([-+.\d].*)")
# The columns that pandas is left to convert, by the look of their first cells.
_PLAIN = {
    "whole": r"-?\d+",
    "decimal": r"-?(\d+|\d*\.\d+)([eE][-+]?\d+)?",
    "date": r"\d{4}-(0\d|1[012])-\d\d([ T]\d\d:\d\d(:\d\d(\.\d+)?)?Z?)?",
    "category": r"(?!(?i:true|false)$)[^\W\d].*",
}


def _delimited(data: bytes, separator: str) -> tuple[bytes, str]:
    """The text with one character between cells, and that character."""
    if separator not in _SPACES:
        return data, separator
    split, mark = _SPACES[separator].split, " " if separator == " " else "\t"
    # Of the lines that start with #, one stays: just above the data, with a name for each column.
    last = _COMMENTED_NAMES.match(data)
    if last and len(split(last[2].strip())) == len(split(last[3].strip())):
        data = last[1] + data[last.start(2) :]
    lines = re.sub(rb"(?m)^#(?!N/A).*", b"", data).split(b"\n")
    return b"\n".join(mark.encode().join(split(line.strip())) for line in lines), mark


def _top(stream: io.BytesIO, mark: str, count: int) -> list[list[Any]]:
    """The first rows. The stream is left at the start of the next."""
    lines = (line.decode(errors="replace") for line in stream)
    rows = csv.reader(lines, delimiter=mark, skipinitialspace=True)
    return [list(map(tidy, row)) for row in islice(rows, count)]


def _fit(opening: bytes, separator: str) -> tuple[int, int, bool, float]:
    """How many rows this separator cuts into equally many cells, and how many cells are numbers."""
    data, mark = _delimited(opening, separator)
    rows = [row[:30] for row in _top(io.BytesIO(data), mark, TOP) if len(row) > 1]
    rows = [r for r in rows if separator not in _SPACES or all(map(take_apart, filter(_JOINED, r)))]
    if not rows:
        return 0, 0, False, 0
    width = mode(map(len, rows))
    numbers = [sum(map(bool, map(take_apart, row))) for row in rows if len(row) == width]
    # Beside numbers, rows of words count once, as the header: a title may hold any mark by chance.
    count, wordy = sum(map(bool, numbers)) + (0 in numbers), 0 if any(numbers) else len(numbers)
    # Commas and spaces also occur inside numbers, so the other separators win a tie.
    return max(count, wordy), count, separator in "\t;|", sum(numbers) / len(numbers) / width


def _unquoted(data: bytes, mark: str) -> bytes:
    """The text less its quoted cells, so that every separator and line break in it counts."""
    edge = re.escape(mark) + r"\r\n"
    opens = f'"(?:(?<![^{edge}]")|(?<=[{edge}] "))'
    closes = rf'(?:[^"\n]++|"")*+"|(?:[^"]++|"")*+"(?![^{edge}])'
    data = re.sub(f"{opens}(?:{closes})".encode(), b"_", data)
    if stray := re.search(opens.encode(), data):
        n = data.count(b"\n", 0, stray.start()) + 1
        raise PlainError(f'Row {n} opens a quotation mark (") that its cell does not close.')
    return data


def _widths(bare: bytes, mark: str) -> Indices:
    """The number of cells on each row, which pandas does not tell."""
    marks = bare.translate(None, bytes(set(range(256)) - {ord(mark), ord("\n")}))
    widths = np.diff(np.flatnonzero(np.frombuffer(b"\n%b\n" % marks, np.uint8) == ord("\n")))
    if widths.max() * len(widths) > 10 * len(bare) + 1e6:
        raise PlainError(f"Row {widths.argmax() + 1} has {widths.max():,} cells, far too many.")
    return widths


def _plan(cells: tuple[str, ...], form: Form) -> str:
    """One of `_PLAIN` if all these cells fit it; else "object", which keeps them as written."""
    # 0930 or 007 may need its zeros, and None and Unknown may be the words of this column.
    if form.date_format or form.table or as_list(form.words) or not (found := set(cells) - GAPS):
        return "object"
    plans = ["decimal" if is_pointed(found, form) else "whole"]
    plans += ["date"] * (form.gaps is None) + ["category"] * (len(found) < len(cells))
    return next((p for p in plans if all(map(re.compile(_PLAIN[p]).fullmatch, found))), "object")


def _parse(data: bytes, mark: str, skip: int, width: int, plans: dict[int, str]) -> Any:
    """The rows after `skip`, with each column as planned if every cell of it proves to fit."""
    texts = {j: p for j in range(width) if (p := plans.get(j, "object")) in ("object", "category")}
    gaps: Any = {j: ["", " ", "  ", "\t", "\u00a0"] if j in texts else GAPS for j in range(width)}
    _top(stream := io.BytesIO(data), mark, skip)  # skiprows would slow pandas down by a fifth.
    frame = pd.read_csv(
        stream,
        sep=mark,
        names=range(width),
        skipinitialspace=f"{mark} ".encode() in data[:100_000],
        skip_blank_lines=False,
        dtype=texts,
        parse_dates=[j for j in plans if plans[j] == "date"],
        na_values=gaps,
        keep_default_na=False,
    )
    # A stray word, or a point that may mark thousands, has to be seen as it is written.
    kinds = {j: frame[j].dtype.kind for j in plans if j not in texts}
    points = [j for j in kinds if (plans[j], kinds[j]) == ("whole", "f") and (frame[j] % 1).any()]
    doubts = dict.fromkeys([j for j in kinds if kinds[j] not in "ifM"] + points, "object")
    return _parse(data, mark, skip, width, plans | doubts) if doubts else frame


def _below(data: bytes, mark: str, top: list[list[str]], form: Form, n: int) -> Any:
    """The rows after row n, and the number of cells in each."""
    bare, width = _unquoted(data, mark) if b'"' in data else data, max(map(len, top))
    plans = {j: _plan(cells, form) for j, cells in enumerate(zip_longest(*top[n:], fillvalue=""))}
    try:
        frame = _parse(data, mark, n, width, plans)
    except pd.errors.ParserError:
        frame = _parse(data, mark, n, width := _widths(bare, mark).max(), plans)
    frame.index += n + 1
    # Only a row that ends in a gap can be short.
    widths = _widths(bare, mark)[n : n + len(frame)] if frame[width - 1].hasnans else width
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
    separator = separator or max(present, key=partial(_fit, opening))
    data, mark = _delimited(data, separator)
    top = _top(io.BytesIO(data), mark, count)
    form = survey(replace(form, separator=separator[0]), zip_longest(*top))
    rows = {n: row for n, row in enumerate(top, 1) if any(row)}
    return Layout(rows, form).columns(partial(_below, data, mark, top, form))
