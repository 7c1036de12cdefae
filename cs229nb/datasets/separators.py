"""Find what parts the cells of a text table, and have pandas cut it there."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator

import pandas as pd

from cs229nb._errors import PlainError
from cs229nb.datasets.numerals import is_number
from cs229nb.datasets.shapes import BLOCK

# One space stands for any run of white space; two, for the wider runs around "living area".
_CANDIDATES = (",", "\t", ";", "|", " ", "  ")


def _records(data: bytes, delimiter: str, strict: bool = False) -> Iterator[list[str]]:
    lines = io.TextIOWrapper(io.BytesIO(data), "utf-8")
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _delimited(text: str, separator: str) -> tuple[bytes, str]:
    """The text, in UTF-8, with one character between cells, and that character."""
    if separator[0] != " ":
        return text.encode(), separator
    # Of the lines that start with #, only a row of names right above the data stays.
    text = re.sub(r"\A((?:#.*\n|\n)*)#+ *(?!.* \d)([^\W\d].*\n)(?=\s*[-+.\d])", r"\1\2", text)
    lines = (line.strip() for line in re.sub(r"(?m)^#(?!N/A).*", "", text).split("\n"))
    between, delimiter = (r"[ \t]+", " ") if separator == " " else (r"[ \t]{2,}|\t", "\t")
    return re.sub(between, delimiter, "\n".join(lines)).encode(), delimiter


def _fit(opening: str, separator: str) -> tuple[int, bool, float]:
    """How many rows this separator cuts into equally many cells, and how many cells are numbers."""
    rows = [row[:100] for row in _records(*_delimited(opening, separator)) if len(row) > 1]
    if separator[0] == " ":
        joined = re.compile(r"\S*[,;|]\S*").fullmatch
        rows = [row for row in rows if not any(joined(c) and not is_number(c) for c in row)]
    if not rows:
        return 0, False, 0
    width, _ = Counter(map(len, rows)).most_common(1)[0]
    numbers = [sum(map(is_number, row)) for row in rows if len(row) == width]
    # Rows of words count once, as the header: a title may hold any mark by chance.
    count = sum(map(bool, numbers)) + (0 in numbers)
    # Commas and spaces also occur inside numbers, so the other separators win a tie.
    return count, separator in "\t;|", sum(numbers) / len(numbers) / width


def _widths(data: bytes, delimiter: str) -> list[int]:
    """The number of cells on each row, which pandas does not tell."""
    widths: list[int] = []
    try:
        widths.extend(map(len, _records(data, delimiter)))
        if len(widths) < data.count(b"\n"):
            widths.clear()
            widths.extend(map(len, _records(data, delimiter, strict=True)))
    except csv.Error:
        raise PlainError(
            f'Row {len(widths) + 1} opens a quotation mark (") that is not closed where its cell '
            "ends, so the rows below it would be lost. Close it or remove it."
        ) from None
    return widths


def split(text: str, separator: str | None) -> tuple[pd.DataFrame, str, list[int]]:
    """Every cell as text, the separator, and the number of cells on each row."""
    text += "\n"
    if hint := re.match(r'"?sep=(.)"?(?=\n)', text):
        text, separator = text[hint.end() :], separator or hint[1]
    opening = "\n".join(text[:100_000].split("\n")[:500]) + "\n"
    separator = separator or max(_CANDIDATES, key=lambda candidate: _fit(opening, candidate))
    data, delimiter = _delimited(text, separator)
    widths = _widths(data, delimiter)
    widest = max(widths)
    if widest * len(widths) > 10 * len(data) + 1e6:
        raise PlainError(
            f"Row {widths.index(widest) + 1} has {widest:,} cells, far more than most."
        )
    blocks = pd.read_csv(
        io.BytesIO(data),
        sep=delimiter,
        names=range(max(widest, 1)),
        dtype=object,
        na_filter=False,
        skip_blank_lines=False,
        skipinitialspace=True,
        chunksize=BLOCK,
    )
    return pd.concat(blocks), separator[0], widths
