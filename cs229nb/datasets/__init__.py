"""The tables that ship with the course, and the learner's own."""

import os
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from cs229nb.datasets.dataset import Dataset
from cs229nb.datasets.inputs import Input
from cs229nb.datasets.names import Column, Columns
from cs229nb.datasets.tables import load
from cs229nb.datasets.vetting import vet

if TYPE_CHECKING:
    from pandas import DataFrame

__all__ = ["Dataset", "Input", "load", "read", "read_new", "vet"]


def read(
    source: "str | os.PathLike[str] | DataFrame",
    x: Columns | None = None,
    y: Column | None = None,
    **options: Any,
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

    return reading.read(source, x, y, options)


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

    return reading.read_new(rows, like, options)
