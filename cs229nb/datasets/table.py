"""Named columns, as a DataFrame or a file's grid gives them."""

import unicodedata
from dataclasses import dataclass, field

import pandas as pd

from cs229nb.datasets.cells import Column, text, tidy
from cs229nb.datasets.names import fold


@dataclass
class Table:
    """Columns of raw cells, the unit written under each name, and what was left out."""

    columns: list[Column]
    title: str
    separator: str | None = None
    units: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.has_names = any(column.name for column in self.columns)
        self.columns = [Column(c.name or f"column {j}", c.raw) for j, c in enumerate(self.columns)]


def column_name(cell: object) -> str:
    words = cell if isinstance(cell, str) else text(tidy(cell))
    return unicodedata.normalize("NFC", " ".join(words.replace("\ufeff", "").split()))


def from_frame(frame: pd.DataFrame, wanted: set[str]) -> Table:
    """The frame's columns, then any level of its index that is asked for by name."""
    names = [
        " ".join(map(column_name, name)).strip() if isinstance(name, tuple) else column_name(name)
        for name in frame.columns.tolist()
    ]
    columns = [Column(name, frame.iloc[:, j]) for j, name in enumerate(names)]
    for level, label in enumerate(frame.index.names):
        name = column_name(label) or "index"
        index = Column(name, pd.Series(frame.index.get_level_values(level), index=frame.index))
        if len(columns) == 1 and not isinstance(frame.index, pd.RangeIndex):
            columns.insert(0, index)
        elif fold(name) in wanted - set(map(fold, names)):
            columns.append(index)
    return Table(columns, "DataFrame")
