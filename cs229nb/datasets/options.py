"""The arguments of `datasets.read` that settle what a table leaves open."""

from dataclasses import dataclass

from cs229nb._errors import PlainError


@dataclass(frozen=True)
class Options:
    """None means: work it out from the table."""

    positive: object
    decimal: str | None
    dayfirst: bool | None
    date_format: str | None
    header: int | None
    separator: str | None
    encoding: str | None
    sheet: str | int | None

    def __post_init__(self) -> None:
        numbered = isinstance(self.header, int) and self.header > 0
        rules = {
            "decimal": (self.decimal in (".", ","), '"." or ","'),
            "dayfirst": (self.dayfirst in (True, False), "True or False"),
            "date_format": ("%" in str(self.date_format), 'a format such as "%d/%m/%Y"'),
            "header": (
                numbered or self.header is False,
                "the number of the row of names, counted from 1, or False if there is none",
            ),
            "separator": (
                isinstance(self.separator, str) and len(self.separator) == 1,
                'one character, such as ";"',
            ),
            "encoding": (isinstance(self.encoding, str), 'a name such as "cp1251"'),
        }
        for name, (holds, wanted) in rules.items():
            if getattr(self, name) is not None and not holds:
                raise PlainError(f"{name} must be {wanted}, not {getattr(self, name)!r}.")
