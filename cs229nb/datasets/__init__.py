"""The tables that ship with the course, and the learner's own."""

import os
from typing import TYPE_CHECKING

from cs229nb.datasets.dataset import Dataset
from cs229nb.datasets.names import Column, Columns
from cs229nb.datasets.options import Options
from cs229nb.datasets.tables import load
from cs229nb.datasets.vetting import vet

if TYPE_CHECKING:
    from pandas import DataFrame

__all__ = ["Dataset", "load", "read", "vet"]


def read(
    source: "str | os.PathLike[str] | DataFrame",
    x: Columns | None = None,
    y: Column | None = None,
    *,
    positive: object = None,
    decimal: str | None = None,
    dayfirst: bool | None = None,
    date_format: str | None = None,
    header: int | None = None,
    separator: str | None = None,
    encoding: str | None = None,
    sheet: str | int | None = None,
) -> Dataset:
    """Your own table: a CSV, TSV, .txt, .dat or .xlsx file of up to 200 MB, or a DataFrame.

    x, y: columns, by name or by position from 0. x may be a list, or `...` for every usable
        column. Left out, y is the last usable column and x the first.
    positive: the value of a two-valued y that becomes 1.

    The rest are worked out from the table, and an error asks for one if the table leaves it open.

    decimal: the decimal mark, "." or ",".
    dayfirst: True if 01/02/2024 is in February.
    date_format: how dates or times are written, such as "%y-%m-%d".
    header: the number of the row of column names, counted from 1, or False if there is none.
    separator: the character between cells; " " stands for any run of spaces and tabs.
    encoding: for text that is neither Unicode nor Western Windows, such as "cp1251" or "gbk".
    sheet: a workbook's sheet, by name or by position from 0.
    """
    from cs229nb.datasets import reader  # It imports pandas, which `load` can do without.

    options = Options(positive, decimal, dayfirst, date_format, header, separator, encoding, sheet)
    return reader.read(source, x, y, options)
