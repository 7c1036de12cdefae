"""A file as a grid of cells, with its rows numbered as a spreadsheet would number them."""

import codecs
import csv
import re
import warnings
import zipfile
from pathlib import Path
from typing import NamedTuple

import charset_normalizer
import numpy as np
import pandas as pd

from cs229nb._errors import PlainError
from cs229nb.datasets.names import fold, listing, nearest, no_such
from cs229nb.datasets.numerals import is_number
from cs229nb.datasets.options import Options
from cs229nb.datasets.separators import split

LIMIT_MB = 200
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_WESTERN = (
    "The file is not Unicode, so it was read as Western European. If words look garbled, "
    'pass encoding="cp1250" (Central European), "cp1251" (Cyrillic), "gbk", "cp932" or the like.'
)
_OTHER_FORMATS = r"\.(xls|xlsb|ods|numbers|json|jsonl|parquet|feather|pkl|np[yz]|mat|pdf|zip|gz)"


class Grid(NamedTuple):
    """The cells. A text file also has a separator, and a count of the cells on each row."""

    cells: pd.DataFrame
    title: str
    separator: str | None = None
    widths: "pd.Series[int] | None" = None
    notes: tuple[str, ...] = ()


def _check_size(path: Path, size: int, verb: str = "is") -> None:
    if size > LIMIT_MB * 1e6:
        raise PlainError(
            f'"{path.name}" {verb} {np.ceil(size / 1e6):,.0f} MB, over the limit of {LIMIT_MB} MB. '
            "Save fewer rows or columns, or pass a pandas DataFrame."
        )


def _text(path: Path, encoding: str | None) -> tuple[str, str]:
    """The text of a file, and the encoding that it was read in."""
    # A table has too few letters for the library's statistics, which take "12 €" in UTF-8 for
    # Cyrillic. With a sample this small it goes by which encoding is valid for the whole file.
    decoded = charset_normalizer.from_path(
        path,
        steps=1,
        chunk_size=1,
        threshold=10,
        cp_isolation=[codecs.lookup(encoding).name.removesuffix("-sig")]
        if encoding
        else _ENCODINGS,
    ).best()
    if decoded is None:
        raise PlainError(
            f'"{path.name}" is not text in {encoding or "Unicode or Windows-1252"}. Save it as CSV '
            '(UTF-8) or .xlsx, or name its encoding, as in encoding="cp1251" or encoding="gbk".'
        )
    text = str(decoded).replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text.replace("\0", "").strip("\ufeff\x1a"), decoded.encoding


def _text_grid(path: Path, options: Options) -> Grid:
    text, encoding = _text(path, options.encoding)
    cells, separator, widths = split(text, options.separator)
    cells.index += 1
    notes = (_WESTERN,) if encoding == "cp1252" and not options.encoding else ()
    return Grid(cells, path.name, separator, pd.Series(widths, index=cells.index), notes)


def _sheet_grid(path: Path, sheet: str | int | None, wanted: set[str]) -> Grid:
    """The sheet asked for; or the first with the wanted names; or the first with numbers."""
    with zipfile.ZipFile(path) as archive:
        _check_size(path, sum(part.file_size for part in archive.infolist()), "unpacks to")
    with warnings.catch_warnings(action="ignore"), pd.ExcelFile(path, engine="openpyxl") as book:
        names = list(map(str, book.sheet_names))

        def cells(name: str, rows: int | None = None) -> pd.DataFrame:
            return pd.read_excel(book, name, header=None, dtype=object, na_filter=False, nrows=rows)

        def promise(name: str) -> tuple[int, bool]:
            top = cells(name, 50).to_numpy().ravel()
            return len(wanted & set(map(fold, top))), sum(map(is_number, top)) > 2

        if sheet is None:
            name = max(names, key=promise)
        elif found := [n for k, n in enumerate(names) if sheet == k or fold(n) == fold(sheet)]:
            name = found[0]
        else:
            raise no_such("sheet", sheet, names)
        grid = cells(name)
    grid.index += 1
    note = f'Read sheet "{name}" of {listing(names)}; sheet= chooses another.'
    return Grid(grid, path.name, notes=(note,) if len(names) > 1 and sheet is None else ())


def read_grid(path: Path, options: Options, wanted: set[str]) -> Grid:
    """Every cell of a text file, or of one sheet of a workbook."""
    if path.is_dir():
        raise PlainError(f'"{path}" is a folder. Name one of the files in it.')
    if not path.is_file():
        beside = [other.name for other in path.parent.glob("*") if other.suffix != ".ipynb"]
        raise PlainError(
            f'There is no file "{path}".{nearest(path.name, beside)} '
            "Put it in the notebook's folder, or give its full path."
        )
    _check_size(path, path.stat().st_size)
    if re.fullmatch(_OTHER_FORMATS, path.suffix, re.I):
        raise PlainError(
            f"{path.suffix} files cannot be read. Save the table as CSV or .xlsx, "
            "or open it with pandas and pass the DataFrame."
        )
    try:
        if path.suffix.lower() in (".xlsx", ".xlsm"):
            return _sheet_grid(path, options.sheet, wanted)
        return _text_grid(path, options)
    except PlainError:
        raise
    except (OSError, ValueError, LookupError, SyntaxError, csv.Error, zipfile.BadZipFile) as error:
        raise PlainError(f'"{path.name}" could not be read as a table: {error}') from None
