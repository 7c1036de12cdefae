"""Open a file: check it, then decode its text, or take the cells of one sheet."""

import codecs
import csv
import re
import zipfile
from contextlib import closing, suppress
from itertools import islice, pairwise
from pathlib import Path
from typing import Any

import charset_normalizer
import numpy as np
import openpyxl
import pandas as pd

from cs229nb._types import PlainError
from cs229nb.datasets.names import fold, listing, nearest, no_such
from cs229nb.datasets.reading import delimited
from cs229nb.datasets.reading.cells import FAR, TOP, UNSAVED, Cell, Column, Form, text, tidy
from cs229nb.datasets.reading.convert import kinds
from cs229nb.datasets.reading.layout import Layout

LIMIT_MB = 200
_OTHER_FORMATS = r"\.(xls|xlsb|ods|numbers|json|jsonl|parquet|feather|pkl|np[yz]|mat|pdf|zip|gz)"
_OR_PANDAS = "or open it with pandas and pass the DataFrame."
_OTHER_PAGES = 'encoding="cp1250" (Central European), "cp1251" (Cyrillic), "gbk" or the like.'


def _text(path: Path, form: Form) -> str:
    encoding, page = form.encoding, (form.table and form.table.encoding) or "cp1252"
    pages = [encoding] if encoding else ["utf_8", "utf_16", "utf_32", page]
    allowed = [codecs.lookup(name).name.removesuffix("-sig") for name in pages]
    # A table has too few letters for the library's statistics, which take "12 €" in UTF-8 for
    # Cyrillic. With a sample this small it goes by which encoding is valid for the whole file.
    found = charset_normalizer.from_path(path, 1, 1, threshold=10, cp_isolation=allowed).best()
    if found is None:
        problem = f'"{path.name}" is not text in {encoding or "Unicode or Windows-1252"}'
        raise PlainError(f"{problem}. Save it as CSV (UTF-8) or .xlsx, or pass {_OTHER_PAGES}")
    if found.encoding == "cp1252" and not encoding:
        form.notes.append(f"Read as Western European. If words look garbled, pass {_OTHER_PAGES}")
    return str(found).strip("\ufeff\x1a")


def _shown(cell: Any) -> Cell:
    value = {"e": "#N/A", "f": UNSAVED}.get(cell.data_type) or tidy(cell.value)
    if isinstance(value, float) and re.search(r'(?<!["\\])%', cell.number_format):
        return re.sub(r"(\.\d{3})$", r"\g<1>0", text(value * 100)) + "%"  # 1.234 is no thousand.
    return value


def _cells(sheet: Any, rows: int | None = None) -> dict[tuple[int, int], Cell]:
    """Each cell that stores something, by its row and column."""
    sheet.reset_dimensions()  # Or one stray cell would make every row as long as its own.
    cells = (cell for row in islice(sheet.rows, rows) for cell in row)
    stored = (cell for cell in cells if cell.value is not None or cell.data_type != "n")
    return {(cell.row, cell.column - 1): _shown(cell) for cell in stored}


def _open(path: Path, results: bool = False) -> Any:
    with suppress(TypeError):
        if (book := openpyxl.load_workbook(path, read_only=True, data_only=results)).worksheets:
            return closing(book)
        book.close()
    advice = "Open it in a spreadsheet program, and save it as an ordinary .xlsx or as CSV."
    raise ValueError(f"it is in the format Strict Open XML, or its styles are malformed. {advice}")


def _sheet_columns(path: Path, form: Form) -> list[Column]:
    """The sheet asked for; or the first visible one with the wanted names; or with numbers."""

    def promise(sheet: Any) -> tuple[bool, int, bool]:
        top = list(_cells(sheet, 50).values())
        named = len(form.wanted & set(map(fold, map(text, top))))
        return sheet.sheet_state == "visible", named, kinds(top).count("number") > 2

    with _open(path) as book:
        names, asked = [sheet.title for sheet in book.worksheets], form.sheet
        found = [n for k, n in enumerate(names) if asked in (None, k) or fold(n) == fold(asked)]
        if not found:
            raise no_such("sheet", asked, names)
        promises = {name: promise(book[name]) for name in found}
        name = max(found, key=promises.__getitem__)
        alike = [other for other in found if promises[other][:2] == promises[name][:2]]
        if form.table and len(alike) > 1:
            raise PlainError(f"The new rows could be on {listing(alike)}. Choose one with sheet=.")
        cells = _cells(book[name])
        with book[name]._get_source() as xml:  # A read-only sheet leaves out its merged blocks.
            merged = re.findall(rb'mergeCell ref="(\w+:\w+)"', xml.read())
        if UNSAVED in cells.values():
            with _open(path, results=True) as results:
                cells |= _cells(results[name])
    if len(found) > 1:
        form.notes.append(f'Read sheet "{name}" of {listing(names)}; sheet= chooses another.')
    if not (cells := {place: cell for place, cell in cells.items() if cell != ""}):
        raise PlainError(f'Sheet "{name}" is empty.')
    used = sorted({j for _, j in cells})
    width = next((j for j, k in pairwise(used) if k - j > FAR), used[-1]) + 1
    if width <= used[-1]:
        form.notes.append("Skipped the cells far to the right of the table.")
    near = {(n, j): cell for (n, j), cell in cells.items() if j < width}
    frame = pd.Series(near, dtype=object).unstack().reindex(columns=range(width)).astype(object)
    for left, first, _, last in (openpyxl.utils.range_boundaries(b.decode()) for b in merged):
        if (first, left - 1) in near:
            frame.loc[first:last, left - 1] = near[first, left - 1]
    top = {n: list(map(tidy, row)) for n, *row in frame.iloc[:TOP].itertuples()}
    rows = range(1, frame.index[-1] + 1)
    widths = pd.Series(np.broadcast_to(width, len(rows)), rows, copy=False)
    return Layout(top, form).columns(lambda n, _: (frame.loc[n + 1 :], widths.iloc[n:]))


def columns(source: str, form: Form) -> list[Column]:
    """The columns of a text file, or of one sheet of a workbook."""
    path = Path(source).expanduser()
    if re.match(r"\w\w+://", source):
        raise PlainError(f'"{source}" is a web address. Download the file, {_OR_PANDAS}')
    if re.search(r"[\0-\x1f]", source):
        advice = r'Write r before the quotes, as in r"C:\temp\new.csv", or use / for each \.'
        raise PlainError(f"Python took a backslash in {source!r} for a special character. {advice}")
    if path.is_dir():
        raise PlainError(f'"{path}" is a folder. Name one of the files in it.')
    if not path.is_file():
        beside = [other.name for other in path.parent.glob("*") if other.suffix != ".ipynb"]
        advice = "Put it in the notebook's folder, or give its full path."
        raise PlainError(f'There is no file "{path}".{nearest(path.name, beside)} {advice}')
    if re.fullmatch(_OTHER_FORMATS, path.suffix, re.I):
        raise PlainError(f"{path.suffix} is not read. Save the table as CSV or .xlsx, {_OR_PANDAS}")
    try:
        size, verb, is_book = path.stat().st_size, "is", path.suffix.lower() in (".xlsx", ".xlsm")
        if is_book:
            with zipfile.ZipFile(path) as archive:
                size, verb = sum(part.file_size for part in archive.infolist()), "unpacks to"
        if size > LIMIT_MB * 1e6:
            over = f"{verb} {-(-size // 10**6):,} MB, over the limit of {LIMIT_MB} MB"
            raise PlainError(f'"{path.name}" {over}. Save fewer rows or columns, {_OR_PANDAS}')
        if is_book:
            return _sheet_columns(path, form)
        return delimited.columns(_text(path, form).encode().replace(b"\0", b""), form)
    except PlainError:
        raise
    except (OSError, ValueError, LookupError, SyntaxError, csv.Error, zipfile.BadZipFile) as error:
        locked = "it has a password, or is no workbook. Save an open copy as .xlsx or CSV."
        cause = locked if isinstance(error, zipfile.BadZipFile) else error
        raise PlainError(f'"{path.name}" could not be read as a table: {cause}') from None
