"""Names: find the columns that a learner asked for, and list things in a message."""

import difflib
import unicodedata
from collections.abc import Iterable, Sequence
from numbers import Integral
from types import EllipsisType

from cs229nb._types import PlainError

Column = str | int
Columns = Column | Iterable[Column] | EllipsisType


def fold(text: object) -> str:
    """`text` without the differences that a reader would not see, or not mind: case and spacing."""
    return " ".join(unicodedata.normalize("NFKC", str(text)).casefold().split())


def listing(items: Iterable[object], limit: int = 40) -> str:
    """The first `limit` items in quotes, and a count of the rest."""
    quoted = [f'"{item}"' for item in items]
    rest = f" and {len(quoted) - limit:,} more" if len(quoted) > limit else ""
    return ", ".join(quoted[:limit]) + rest


def counted(count: int, noun: str) -> str:
    """'1 row', '2,225 rows'."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def nearest(wanted: object, names: Sequence[str]) -> str:
    """' Did you mean "area"?', or nothing if no name is close."""
    folded = {fold(name): name for name in names}
    close = difflib.get_close_matches(fold(wanted), folded, n=1)
    return f' Did you mean "{folded[close[0]]}"?' if close else ""


def no_such(kind: str, wanted: object, names: Sequence[str]) -> PlainError:
    """The error for a misspelt name: it offers the nearest and lists them all."""
    guess = nearest(wanted, names)
    return PlainError(f'There is no {kind} "{wanted}".{guess} The {kind}s are {listing(names)}.')


def position(wanted: object, names: Sequence[str]) -> int:
    """Where one column is. A whole number counts from 0, or from the end if it is negative."""
    columns = f"The columns are {listing(names)}."
    if isinstance(wanted, bool) or not isinstance(wanted, Integral | str):
        kind = type(wanted).__name__
        raise PlainError(f"Choose a column by its name or its position, not by a {kind}. {columns}")
    if not isinstance(wanted, str) and -len(names) <= (j := int(wanted)) < len(names):
        if str(j) in names and names[j] != str(j):
            clash = f'{j} is the name of one column and the position of "{names[j]}".'
            raise PlainError(f"{clash} Give the name in quotes.")
        return j % len(names)
    if not isinstance(wanted, str) and str(wanted) not in names:
        run = f"positions run from 0 to {len(names) - 1}"
        raise PlainError(f"There is no column at position {wanted}: {run}. {columns}")
    found = [j for j, name in enumerate(names) if name == str(wanted)]
    found = found or [j for j, name in enumerate(names) if fold(name) == fold(wanted)]
    if not found:
        raise no_such("column", wanted, names)
    if len(found) > 1:
        choices = " or ".join(map(str, found))
        raise PlainError(f'Several columns are called "{wanted}". Choose by position: {choices}.')
    return found[0]


def as_list(wanted: object) -> list[object]:
    """No choice, one or several, as a list. A pandas column is data, and no list of choices."""
    if wanted is None:
        return []
    several = isinstance(wanted, Iterable) and not isinstance(wanted, str)
    return list(wanted) if several and not hasattr(wanted, "iloc") else [wanted]  # type: ignore[call-overload]


def positions(wanted: object, names: Sequence[str]) -> list[int]:
    """Where one column is, or several."""
    found = [position(one, names) for one in as_list(wanted)]
    if not found:
        raise PlainError(f"Choose at least one column. The columns are {listing(names)}.")
    return found


def x_and_y(x: object, y: object, names: Sequence[str]) -> tuple[list[int], int]:
    """Where the columns of x are, and y. An x of `...` stands for every column but y."""
    target, *more = positions(y, names)
    if more:
        raise PlainError(f"y must be one column, but it names {len(more) + 1}.")
    found = [j for j in range(len(names)) if j != target] if x is ... else positions(x, names)
    if target in found:
        raise PlainError(f'"{names[target]}" cannot be both x and y: it would predict itself.')
    return found, target
