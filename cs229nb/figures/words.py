"""Numbers and phrases for captions and labels."""

import math
import os
import textwrap
from collections.abc import Iterable, Sequence

from cs229nb.live.controls import written

LEAVES = " The curve leaves the panel at the arrowheads."
ARROWHEADS = " Arrowheads point to what is off the panel."


def number(value: float, digits: int = 3, *, span: float | None = None) -> str:
    """`value` to so many significant digits: 0.0123, −14.4, 12,300, 4.7 × 10⁻⁷.

    With `span`, the digits are those of the span instead. A year then stays 1987.5, and what is
    only rounding error beside the span becomes 0.
    """
    if not math.isfinite(value):
        return "undefined" if math.isnan(value) else "∞" if value > 0 else "−∞"
    if span:
        value = round_to_span(value, digits, span)
        digits = min(digits + _power(value) - _power(span), 15) if value else 1
    mantissa, _, exponent = f"{value:.{digits - 1}e}".partition("e")
    power = int(exponent)
    if -4 <= power < max(7, digits):
        commas = "," if power >= 4 else ""
        text = f"{float(f'{mantissa}e{power}') + 0:{commas}.{max(digits - 1 - power, 0)}f}"
        return written(text.rstrip("0").rstrip(".") if "." in text else text)
    return written(f"{float(mantissa):.15g}e{power}")


def round_to_span(value: float, digits: int, span: float) -> float:
    """`value`, to as many decimal places as give `span` so many significant digits."""
    return round(value, digits - 1 - _power(span))


def _power(value: float) -> int:
    return math.floor(math.log10(abs(value)))


def only_if(condition: object, words: str) -> str:
    """A part of a caption that is not always there."""
    return words if condition else ""


def off_panel(off: object) -> str:
    """What follows a value in a caption, if the panel cannot show it."""
    return only_if(off, ", off the panel")


def count(n: int, noun: str) -> str:
    """`1 step`, `2 steps`, `1,000 steps`."""
    return f"{n:,} {noun}{'' if n == 1 else 's'}"


def first_classes(classes: Sequence[str] | None, most: int, how: str) -> str:
    """What a caption adds when there are more classes than colours."""
    total = len(classes or ())
    return only_if(total > most, f" Only the first {most} of the {total} classes are {how}.")


def shorten(words: str, room: float, among: Iterable[str] = (), lines: int = 2) -> str:
    """Words wrapped to at most so many lines of `room` characters.

    If others `among` the names would be cut to the same words, the start that they share goes.
    """
    width = max(int(room), 8)

    def cut(name: str) -> str:
        kept = textwrap.wrap(name, width)
        if len(kept) > lines:
            last = " ".join(kept[lines - 1 :])[: width - 1]
            whole = last.rpartition(" ")[0]
            kept[lines - 1 :] = [f"{whole} …" if len(whole) > width / 2 else f"{last}…"]
        return "\n".join(kept)

    short = cut(words)
    alike = [other for other in among if other != words and cut(other) == short]
    shared = os.path.commonprefix([words, *alike])  # noqa: RUF071
    start = max(shared.rfind(" ") + 1, len(shared) - width // 2)
    if not alike or start < 2:
        return short
    return shorten(f"…{words[start:]}", room, [f"…{other[start:]}" for other in alike], lines)
