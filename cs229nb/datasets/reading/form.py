"""How a table is written: the one record that every step of the reader consults and adds to."""

from typing import Any, NamedTuple

from cs229nb._types import PlainError


class Form(NamedTuple):
    """The arguments of `datasets.read`, then what the file shows, then what a column settles."""

    positive: object = None
    classes: bool | None = None
    words: Any = None
    identifiers: Any = None
    gaps: Any = None
    decimal: str | None = None
    dayfirst: bool | None = None
    date_format: str | None = None
    header: int | None = None
    separator: str | None = None
    encoding: str | None = None
    sheet: str | int | None = None

    wanted: frozenset[str] = frozenset()  # the names that were asked for, folded
    table: Any = None  # for new rows, each of which needs an answer: the table's own form
    units: bool = False  # Is there a row of units?
    marks: frozenset[str] = frozenset()  # the decimal marks that the first rows prove
    blanks: frozenset[str] = frozenset()  # how they write "no value" among numbers, such as NA

    mark: str | None = None  # the column's own decimal mark
    unit: str = ""
    start: Any = None  # the moment from which dates are counted
    note: str = ""

    def check(self) -> None:
        row = self.header is False or (isinstance(self.header, int) and self.header > 0)
        character = isinstance(self.separator, str) and len(self.separator.encode()) == 1
        rules = {
            "classes": (self.classes in (True, False), "True or False"),
            "decimal": (self.decimal in (".", ","), '"." or ","'),
            "dayfirst": (self.dayfirst in (True, False), "True or False"),
            "date_format": ("%" in str(self.date_format), 'a format such as "%d/%m/%Y"'),
            "header": (row, "the row of names, counted from 1, or False if there is none"),
            "separator": (character, 'one ASCII character, such as ";"'),
            "encoding": (isinstance(self.encoding, str), 'a name such as "cp1251"'),
        }
        for name, (holds, wanted) in rules.items():
            if getattr(self, name) is not None and not holds:
                raise PlainError(f"{name} must be {wanted}, not {getattr(self, name)!r}.")
