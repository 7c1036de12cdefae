"""Two-valued columns as 0 and 1."""

import numpy as np

from cs229nb._arguments import Array
from cs229nb._errors import PlainError
from cs229nb.datasets.cells import Column, is_gap, shorten, text, tidy
from cs229nb.datasets.names import fold, listing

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


def spellings(column: Column) -> dict[str, str]:
    """Each different label, whatever its case and spacing, as it is first written."""
    found = {fold(text(cell)): text(cell) for cell in reversed(column.distinct)}
    words = {key for key in found if not is_gap(key)}
    # Beside "mild" a "none" is a label, and beside "+" alone so is a dash.
    if not words & (_YES | _NO) - {"+"}:
        words |= {"-", "na", "none"} if len(words) == 1 else {"none"}
    return {key: found[key] for key in sorted(found) if key in words}


def read_labels(column: Column, positive: object = None) -> tuple[Array, Classes]:
    """A column of words as 0 and 1, and the words for each."""
    spelt = spellings(column)
    names, numbers = list(spelt.values()), {key: k for k, key in enumerate(spelt)}
    each = np.array([numbers.get(fold(text(cell)), -1) for cell in column.distinct])
    codes = each[column.codes]
    counts = np.bincount(codes[codes >= 0])
    if len(names) == 1:
        raise PlainError(
            f'Column "{column.name}" is "{names[0]}" throughout: a label needs two values.'
        )
    if len(names) > 2:
        rarest = column.distinct[int(np.argmax(each == counts.argmin()))]
        raise PlainError(
            f'Column "{column.name}" has {len(names):,} different values: '
            f"{listing(map(shorten, names), 6)} (the rarest is {column.quote(rarest)}). The course "
            "needs numbers, or a label with just two values: choose another column, or keep the "
            "rows of two classes. For an x, pandas.get_dummies makes a 0/1 column of each value."
        )
    one = _choose(column, names, counts.tolist(), positive)
    return np.where(codes < 0, np.nan, codes == one), (names[1 - one], names[one])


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
