"""Columns of words, and the order of classes."""

import re
from collections import Counter

import numpy as np

from cs229nb._types import PlainError
from cs229nb.datasets.dataset import Input
from cs229nb.datasets.names import fold, listing
from cs229nb.datasets.reading.cells import GAPS, NOTHING, Column, text, tidy

_YES = {"1", "yes", "y", "true", "t", "+", "positive", "pos", "present", "malignant", "spam"}
_YES |= {"pass", "success", "on", "ja", "oui", "sí", "si", "sim", "wahr", "vrai", "да", "是"}
_YES |= {"fraud", "churn", "churned", "default", "sick", "ill", "disease", "approved", "accepted"}
_NO = {"0", "no", "n", "false", "negative", "neg", "absent", "benign", "none", "-"}
_SIGNS = {gap for gap in GAPS if not re.search(r"\w", gap)}


def _key(word: str) -> str:
    """Case, spacing and a closing full stop do not make another word."""
    return re.sub(r"(?<=[^\W\d])\.$", "", fold(word))


def _gaps(words: set[str], blanks: frozenset[str]) -> set[str]:
    """The cells that stand for no value beside these words."""
    if len(keys := set(map(_key, words))) < 2:
        return NOTHING
    # NA is a code beside yes and no, or if the table's numbers have it; but beside EU it is not.
    regions = {"NA"} if any(map(re.compile("[A-Z]{2}").fullmatch, words)) else set()
    codes = GAPS if len(keys) == 2 and keys & _YES and keys & _NO else blanks - regions
    coded = {code for code in codes if fold(code) not in ("none", "missing", "unknown")}
    # A dash is no word beside words, though it is one beside a plus.
    return NOTHING | coded | (_SIGNS if re.search(r"\w", "".join(words)) else set())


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
    gaps = {""} if form.literal else _gaps({*cells, *known} - GAPS, form.blanks) - set(known)
    key = str if form.literal and not known else _key
    counts = np.bincount(places % len(cells), minlength=len(cells))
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


def class_names(y: Input, found: list[str]) -> list[str]:
    """The classes in order. Of two, the positive one is last, and True is as good as 1."""
    if len(found) != 2:
        return sorted(y.words, key=lambda w: w.zfill(20) if w.isdigit() else fold(w)) or found
    pair, positive = found[::-1] if y.words else found, y.form.positive
    truth = {"true": "1", "false": "0"}
    wanted, *keys = (truth.get(key := _key(text(tidy(w))), key) for w in (positive, *pair))
    if positive is not None and wanted not in keys:
        raise PlainError(f'positive="{positive}" is not in "{y.name}", which has {listing(pair)}.')
    return pair[::-1] if wanted == keys[0] else pair
