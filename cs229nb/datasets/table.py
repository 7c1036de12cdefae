"""Named columns, as a DataFrame or a file's grid gives them."""

import re
import unicodedata
from dataclasses import dataclass, field

import pandas as pd

from cs229nb.datasets.cells import Column, text, tidy
from cs229nb.datasets.header import kinds
from cs229nb.datasets.names import fold

_UNNAMED = re.compile(r"(Unnamed: \d+)?")


@dataclass
class Table:
    """Columns of raw cells, the unit written under each name, and what was left out."""

    columns: list[Column]
    title: str
    separator: str | None = None
    units: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


def column_name(cell: object) -> str:
    words = cell if isinstance(cell, str) else text(tidy(cell))
    return unicodedata.normalize("NFC", " ".join(words.replace("\ufeff", "").split()))


def named_columns(names: list[str], cells: pd.DataFrame, wanted: set[str]) -> list[Column]:
    """An unnamed first column of row numbers or names is an index: it counts only if asked for."""
    columns = [Column(name, cells.iloc[:, j]) for j, name in enumerate(names)]
    if len(names) > 2 and _UNNAMED.fullmatch(names[0]) and names[1]:
        top = [text(tidy(cell)) for cell in cells.iloc[:200, 0]]
        counts = all(map(str.isdigit, top)) and not all(1800 < int(n) < 2200 for n in top)
        index = Column("index", columns.pop(0).raw)
        if not counts and set(kinds(top)) != {"word"}:
            columns.insert(0, index)
        elif "index" in wanted - set(map(fold, names)):
            columns.append(index)
    return [Column(column.name or f"column {j}", column.raw) for j, column in enumerate(columns)]


def from_frame(frame: pd.DataFrame, wanted: set[str]) -> Table:
    """The frame's columns, then any level of its index that is asked for by name."""
    names = [
        " ".join(map(column_name, name)).strip() if isinstance(name, tuple) else column_name(name)
        for name in frame.columns.tolist()
    ]
    columns = named_columns(names, frame, wanted)
    for level, label in enumerate(frame.index.names):
        name = column_name(label) or "index"
        index = Column(name, pd.Series(frame.index.get_level_values(level), index=frame.index))
        if len(columns) == 1 and not isinstance(frame.index, pd.RangeIndex):
            columns.insert(0, index)
        elif fold(name) in wanted - set(map(fold, names)):
            columns.append(index)
    return Table(columns, "DataFrame")
