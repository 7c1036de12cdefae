"""The tables that ship with the course, and the learner's own."""

import os
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from cs229nb._types import PlainError
from cs229nb.datasets.dataset import Dataset
from cs229nb.datasets.inputs import Input
from cs229nb.datasets.names import Column, Columns, no_such
from cs229nb.datasets.tables import load
from cs229nb.datasets.vetting import vet

if TYPE_CHECKING:
    from pandas import DataFrame

__all__ = ["Dataset", "Input", "load", "read", "read_new", "vet"]


def read(
    source: "str | os.PathLike[str] | DataFrame",
    x: Columns | None = None,
    y: Column | None = None,
    *,
    positive: object = None,
    classes: bool | None = None,
    words: Columns | None = None,
    identifiers: Columns | None = None,
    gaps: object = None,
    decimal: str | None = None,
    dayfirst: bool | None = None,
    date_format: str | None = None,
    header: int | None = None,
    separator: str | None = None,
    encoding: str | None = None,
    sheet: str | int | None = None,
) -> Dataset:
    """Your own table: a CSV, TSV, .txt, .dat or .xlsx file of up to 200 MB, or a DataFrame.

    x, y: columns, by name or by position from 0. Left out, y is the last usable column and x the
        first. x may be a list, and a row with a gap in it is dropped (`with_gaps` puts it back).
        `x=...` takes all but identifiers and free text, and keeps every row that has a y.
    positive: the value of a two-valued y that becomes 1.
    classes: True if y's numbers name classes, such as 1, 2 and 3; False if they are a quantity.
    words: columns to take as words, just as they are written: postcodes, or a region called NA.
    identifiers: columns that name each row's source, such as its patient; or [] if none does.
    gaps: a code that stands for no value, such as -999; a list of them; or a dict by column.

    The rest are worked out from the table, and an error asks for one if the table leaves it open.

    decimal: the decimal mark, "." or ",".
    dayfirst: True if 01/02/2024 is in February.
    date_format: how dates or times are written, such as "%y-%m-%d".
    header: the number of the row of column names, counted from 1, or False if there is none.
    separator: the character between cells; " " stands for any run of spaces and tabs.
    encoding: for text that is neither Unicode nor Western Windows, such as "cp1251" or "gbk".
    sheet: a workbook's sheet, by name or by position from 0.
    """
    from cs229nb.datasets import reading  # It imports pandas, which `load` can do without.

    written = decimal, dayfirst, date_format, header, separator, encoding, sheet
    form = reading.Form(positive, classes, words, identifiers, gaps, *written)
    return reading.read(source, x, y, form)


def read_new(
    rows: "str | os.PathLike[str] | DataFrame | Mapping[str, object]", like: Dataset, **options: Any
) -> tuple[Input, ...]:
    """New rows to predict for: one Input for each of `like.inputs`, read just as those were.

    `rows` is a file, a DataFrame, a dict of lists or of single values, or a list of dicts. Columns
    are found by name, and any others, y among them, are ignored. Every row is kept, with its gaps.
    A word that `like` knows takes its spelling there, and an unseen word stays as it is written.
    `options` are the keywords of `read`, such as sheet= or dayfirst=.
    """
    from cs229nb.datasets import reading

    if not isinstance(like, Dataset):
        raise PlainError(f"like must be what datasets.read returns, not a {type(like).__name__}.")
    if unknown := options.keys() - (keywords := list(read.__kwdefaults__ or ())):
        raise no_such("argument", unknown.pop(), keywords)
    return reading.read_new(rows, like, reading.Form(**options))
