"""See what a column holds, and read it: as an input, as new rows of an input, or as y."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from cs229nb._types import PlainError
from cs229nb.datasets.dataset import Input
from cs229nb.datasets.names import fold, listing
from cs229nb.datasets.reading import dates
from cs229nb.datasets.reading.cells import GAPS, NOTHING, UNSAVED, Column, text, tidy, with_unit
from cs229nb.datasets.reading.numerals import CURRENCY, read_numbers, take_apart

FEW = 20  # so many different values may be a category, even if some are numbers
_SIGN = re.compile(f"{CURRENCY}|%|").fullmatch
_YES = {"1", "yes", "y", "true", "t", "+", "positive", "pos", "present", "malignant", "spam"}
_YES |= {"pass", "success", "on", "ja", "oui", "sí", "si", "sim", "wahr", "vrai", "да", "是"}
_YES |= {"fraud", "churn", "churned", "default", "sick", "ill", "disease", "approved", "accepted"}
_NO = {"0", "no", "n", "false", "negative", "neg", "absent", "benign", "none", "-"}
_DASHES = {gap for gap in GAPS if not re.search(r"\w", gap)}


def kinds(cells: Sequence[object]) -> list[str]:
    """What each cell of a column is. "12 kg" is a number only if another cell is in kg too."""
    units = Counter(part.unit for part in map(take_apart, cells) if part)

    def kind(cell: object) -> str:
        if not isinstance(cell, str) or cell == UNSAVED:
            return "number"
        if (part := take_apart(cell)) and (units[part.unit] > 1 or _SIGN(part.unit)):
            return "number"
        return "gap" if cell in GAPS else "date" if dates.looks_like_time(cell) else "word"

    return list(map(kind, cells))


def kind_of(column: Column) -> str:
    """What most of its different cells are. Numbers win a tie, so that a stray word is reported."""
    dtype, literal = column.raw.dtype, column.form.literal
    timed = dtype.kind in "mM" or dtype.name.startswith("period") or dates.fits(column)
    if timed or literal or dtype.kind in "iuf":
        kind = "word" if literal else "date" if timed else "number"
        return "gap" if column.raw.isna().all() else kind
    cells = top if len(top := column.head(300).filled) > 100 else column.filled[:300]
    if UNSAVED in cells:
        advice = "Open the workbook in a spreadsheet program, save it, and read it again."
        raise column.fault(UNSAVED, f", a formula with no stored value. {advice}")
    if not cells and len(set(column.factors[1]) - NOTHING) > 1:  # such as None and Unknown
        return "word"
    return max(("gap", "date", "number", "word"), key=kinds(cells).count)


def _key(word: str) -> str:
    """Case, spacing and a closing full stop do not make another word."""
    return re.sub(r"(?<=[^\W\d])\.$", "", fold(word))


def _gaps(cells: set[str], blanks: frozenset[str]) -> set[str]:
    """The cells that stand for no value among words, on the evidence of the other cells."""
    if not cells & GAPS - NOTHING or len(keys := set(map(_key, words := cells - GAPS))) < 2:
        return NOTHING
    # NA is a code beside yes and no, or if the table's numbers have it; but beside EU it is not.
    regions = {"NA"} if any(map(re.compile("[A-Z]{2}").fullmatch, words)) else set()
    codes = GAPS if len(keys) == 2 and keys & _YES and keys & _NO else blanks - regions
    coded = {code for code in codes if fold(code) not in ("none", "missing", "unknown")}
    # A dash is no word beside words, though it is one beside a plus.
    return NOTHING | coded | (_DASHES if re.search(r"\w", "".join(words)) else set())


def _yes_first(pair: list[str]) -> list[str]:
    """Two words with the positive first: the one that means yes, or else the later from A to Z."""
    either = "|".join(re.escape(_key(word)) for word in pair)
    denies = re.compile(rf"(not|non|no)[-_ ].*|(not|non|no|un|in|dis)({either})|normal|healthy")
    said = {word: re.sub(r"^\d\W+(?=\w)", "", _key(word)) for word in pair}  # "1. Yes" says yes
    noes = _NO | set(filter(denies.fullmatch, said.values()))
    return sorted(pair, key=lambda w: (said[w] in _YES, said[w] not in noes, _key(w)))[::-1]


def read_words(column: Column, known: tuple[str, ...] = ()) -> Input:
    """Each word in its commonest spelling. The `known` words come first, then the commonest."""
    places, cells, form = column.factors[0], list(map(text, column.factors[1])), column.form
    gaps = {""} if form.literal else _gaps({*cells, *known}, form.blanks) - set(known)
    key = str if form.literal and not known else _key
    counts = np.roll(np.bincount(places + 1, minlength=len(cells)), -1)  # A gap's place is −1.
    spelt, words = {key(word): word for word in known}, {word: word for word in known}
    if len(known) == 2 and _key(known[0]) in _YES and _key(known[1]) in _NO:  # True is Yes
        spelt = dict.fromkeys(_YES, known[0]) | dict.fromkeys(_NO, known[1])
    rows = Counter[str]()
    for k in np.argsort(-counts, kind="stable"):
        if (cell := cells[k]) not in gaps:
            rows[words.setdefault(cell, spelt.setdefault(key(cell), cell))] += counts[k]
    order = list(dict.fromkeys([*known, *dict(rows.most_common())]))
    order = _yes_first(order) if len(order) == 2 and not known else order
    number = {word: k for k, word in enumerate(order)}
    each = np.array([number[words[cell]] if cell in words else np.nan for cell in cells], float)
    return column.read_as("word", each[places], tuple(order))


def _are_codes(column: Column) -> bool:
    """Are the words among its numbers too many to be slips, as in 1, 2, Loft or in tickets?"""
    words = np.array(kinds(cells := column.filled)) == "word"
    if len(cells) <= min(FEW, len(column.raw) / 2):
        return column.spread(words, False).sum() > 1
    whole = not any(re.fullmatch(r"-?\d*[.,]\d+", text(cell)) for cell in cells)
    return whole and words.sum() > max(2, len(cells) / 20)


def read(column: Column) -> Input:
    """A column as whatever it holds."""
    if (kind := kind_of(column)) in ("date", "word"):
        return dates.read_times(column) if kind == "date" else read_words(column)
    try:
        found = read_numbers(column)
    except PlainError:
        if not _are_codes(column):
            raise
        return read_words(column)
    if found.gaps.all():
        raise PlainError(f'Column "{column.name}" is empty.')
    packed = not found.form.unit and dates.are_packed(found.numbers)
    return dates.read_times(column.given(date_format="%Y%m%d")) if packed else found


def read_like(column: Column, like: Input) -> Input:
    """New rows of a column. What their own cells and arguments leave open is as `like` has it."""
    own, old = column.form, like.form or column.form.table
    marks = frozenset(old.mark or old.decimal or old.marks)
    alike = len(marks) == 1 and own.marks <= marks and own.separator in (None, old.separator)
    column = column.given(
        table=old,
        date_format=own.date_format or old.date_format,
        literal=like.kind == "word" and (own.literal or old.literal),
        codes=own.codes + old.codes,
        blanks=own.blanks | old.blanks,
        marks=own.marks or marks & {","},
        mark=min(marks) if alike else None,
    )
    if like.kind == "word":
        found = read_words(column, like.words)
    elif like.kind == "date" and kind_of(column) != "gap":
        found = dates.read_times(column.given(unit=old.unit, start=old.start))
    elif with_unit(like.label, unit := (found := read_numbers(column)).form.unit) != like.label:
        raise PlainError(f'"{like.name}" is in {unit}, but the table has "{like.label}".')
    return replace(like, numbers=found.numbers, words=found.words)


def _is_two_classes(y: Input) -> bool:
    """Are its numbers 0 and 1, ±1, or two single digits in four rows or more?"""
    if y.form.unit or len(np.unique(y.numbers[:99])) > 3:
        return False
    names = list(map(text, np.unique(y.numbers[~y.gaps])))
    digits = len(y.numbers) > 3 and len(names) == len("".join(names)) == 2
    return digits or names in (["0", "1"], ["-1", "1"])


def _class_names(y: Input, found: list[str]) -> list[str]:
    """The classes in order. Of two, the positive one is last, and True is as good as 1."""
    if len(found) != 2:
        return sorted(y.words, key=lambda w: w.zfill(20) if w.isdigit() else fold(w)) or found
    pair, positive = found[::-1] if y.words else found, y.form.positive
    truth = {"true": "1", "false": "0"}
    wanted, *keys = (truth.get(key := _key(text(tidy(w))), key) for w in (positive, *pair))
    if positive is not None and wanted not in keys:
        raise PlainError(f'positive="{positive}" is not in "{y.name}", which has {listing(pair)}.')
    return pair[::-1] if wanted == keys[0] else pair


def _own_values(cells: pd.Series, y: Input) -> Any:
    """The classes as the table has them: a category, numbers, True and False, or words."""
    if y.form.literal and cells.dtype == "category":
        return cells.array
    if cells.dtype.kind in "biufmM" and not y.form.separator:
        return np.array(cells.tolist())
    if not y.form.literal and sorted(map(fold, y.words)) == ["false", "true"]:
        return np.array([fold(name) == "true" for name in y.words])
    return np.array(y.words, object) if y.kind == "word" else pd.to_numeric(list(y.words))


def read_y(column: Column) -> Input:
    """y, as a quantity or as 0, 1, 2, … with those classes as its words."""
    form = column.form
    y = read(column.given(literal=False) if form.classes is False else column)
    if y.words and form.classes is False:
        raise PlainError(f'classes=False, but "{y.name}" holds words: {listing(y.words, 6)}.')
    asked = y.words or form.classes or form.positive is not None
    if not asked and (form.classes is False or not _is_two_classes(y)):
        answers = partial(dates.as_times, y.form) if y.kind == "date" else np.asarray
        return replace(y, form=replace(form, answers=answers))
    places, levels = pd.factorize(y.numbers, sort=True)
    found = list(y.words or map(text, levels))
    names = _class_names(y, found)
    has = f'"{y.name}" has {len(names):,} different values, {listing(names, 6)}'
    if len(names) == 1:
        raise PlainError(f'Column "{y.name}" is "{names[0]}" throughout: a label needs two values.')
    if len(names) > max(FEW, len(places) / 2):
        raise PlainError(f"{has}: too many to be classes. Choose another y, or pass classes=False.")
    values = np.array([*pd.Index(names).get_indexer(pd.Index(found)), np.nan])[places]
    _, rows, counts = (some[: len(names)] for some in np.unique(values, True, False, True))
    y, cells = replace(y, numbers=values, words=tuple(names)), column.raw.iloc[rows]
    firsts = tuple(f'"{name}" in row {n}' for name, n in zip(names, cells.index, strict=True))
    if len(names) > 2 and form.positive is not None:
        rarest = f"The rarest is {firsts[counts.argmin()]}."
        raise PlainError(f"positive= needs a y with two values, but {has}. {rarest}")
    return replace(y, form=replace(form, answers=_own_values(cells, y).take, firsts=firsts))
