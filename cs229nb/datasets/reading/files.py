"""Open a file: check it, and hand it to the reader of text or of workbooks."""

import codecs
import csv
import re
import zipfile
from pathlib import Path

import charset_normalizer

from cs229nb._types import PlainError
from cs229nb.datasets.names import nearest
from cs229nb.datasets.reading import delimited
from cs229nb.datasets.reading.cells import Column, Form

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
        if not is_book:
            return delimited.columns(_text(path, form).encode().replace(b"\0", b""), form)
        from cs229nb.datasets.reading import workbook  # openpyxl is slow to load.

        return workbook.columns(path, form)
    except PlainError:
        raise
    except (OSError, ValueError, LookupError, SyntaxError, csv.Error, zipfile.BadZipFile) as error:
        locked = "it has a password, or is no workbook. Save a copy as .xlsx or CSV, with none."
        cause = locked if isinstance(error, zipfile.BadZipFile) else error
        raise PlainError(f'"{path.name}" could not be read as a table: {cause}') from None
