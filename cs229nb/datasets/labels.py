"""Two-valued columns as 0 and 1."""

from collections import Counter

import numpy as np

from cs229nb.checks import Array
from cs229nb.datasets.cells import Column, is_gap, text, tidy
from cs229nb.datasets.names import fold, listing
from cs229nb.errors import PlainError

_YES = {"1", "yes", "y", "true", "t", "+", "positive", "pos", "present", "malignant", "spam"}
_YES |= {"pass", "success", "on", "ja", "oui", "sí", "si", "sim", "wahr", "vrai", "да", "是"}
_NO = {"0", "no", "n", "false", "negative", "neg", "absent", "benign", "none", "-"}

Classes = tuple[str, str]


def _choose(column: Column, names: list[str], counts: list[int], positive: object) -> int:
    """Which of two names is positive: the learner's, the one that means yes, or else the rarer."""
    keys = [fold(name) for name in names]
    if positive is not None:
        wanted = fold(text(tidy(positive)))
        truth = {"true": "1", "false": "0", "1": "true", "0": "false"}
        for key in (wanted, truth.get(wanted)):
            if key in keys:
                return keys.index(key)
        raise PlainError(
            f'positive="{positive}" is not in column "{column.name}", which has {listing(names)}.'
        )
    if sorted(keys) == ["b", "m"]:
        return keys.index("m")
    denies = [key in _NO or key.startswith(("not ", "non-", "no ", "not_")) for key in keys]
    return max((0, 1), key=lambda k: (keys[k] in _YES, not denies[k], -counts[k], keys[k]))


def read_labels(column: Column, positive: object = None) -> tuple[Array, Classes]:
    """A column of words as 0 and 1, and the words for each. Case and spacing do not matter."""
    cells = [text(cell) for cell in column.distinct]
    words = {fold(cell) for cell in cells if not is_gap(cell)}
    # Beside "+" a dash is a label, and beside "mild" so is "none".
    also = {"none"} if not words & _YES else set()
    also |= {"-", "na", "none"} if len(words) == 1 and not words & (_YES - {"+"}) else set()
    keys = [fold(cell) if not is_gap(cell) or fold(cell) in also else None for cell in cells]
    counts: Counter[str] = Counter()
    spelling: dict[str, str] = {}
    for cell, key, count in zip(cells, keys, np.bincount(column.codes), strict=True):
        if key is not None:
            counts[key] += count
            spelling.setdefault(key, cell)
    names = list(spelling.values())
    if len(names) != 2:
        raise _not_two(column, names, cells.index(spelling[counts.most_common()[-1][0]]))
    one = _choose(column, names, list(counts.values()), positive)
    values = np.array([np.nan if key is None else key == fold(names[one]) for key in keys], float)
    return values[column.codes], (names[1 - one], names[one])


def _not_two(column: Column, names: list[str], rarest: int) -> PlainError:
    if len(names) == 1:
        return PlainError(
            f'Column "{column.name}" is "{names[0]}" throughout: a label needs two values.'
        )
    return PlainError(
        f'Column "{column.name}" has {len(names):,} different values: {listing(names, 6)} '
        f"(the rarest is {column.quote(column.distinct[rarest])}). The course needs numbers, or "
        "a label with just two values: choose another column, or keep the rows of two classes."
    )


def numeric_labels(column: Column, values: Array, positive: object) -> tuple[Array, Classes] | None:
    """Codes such as 0 and 1, ±1, or 1 and 2, as 0 and 1. None if the numbers are a quantity."""
    known = values[~np.isnan(values)]
    low, high = known.min(), known.max()
    names = [text(float(low)), text(float(high))]
    if low == high or not np.isin(known, (low, high)).all():
        if positive is None:
            return None
        raise PlainError(
            f'positive= needs a y with two values, but "{column.name}" has {len(set(known)):,}.'
        )
    if positive is None:
        digits = len(known) > 3 and all(name.isdigit() and len(name) == 1 for name in names)
        if not digits and names not in (["0", "1"], ["-1", "1"]):
            return None
    one = 1 if positive is None else _choose(column, names, [], positive)
    labels = np.where(np.isnan(values), np.nan, values == (low, high)[one])
    return labels, (names[1 - one], names[one])
