"""Columns of words, and which of two classes is the positive one."""

import re
from collections import Counter
from itertools import filterfalse

import numpy as np

from cs229nb._types import Array, PlainError
from cs229nb.datasets.names import fold, listing
from cs229nb.datasets.reading.cells import GAPS, NOTHING, Column, text, tidy
from cs229nb.datasets.reading.form import Form

_YES = {"1", "yes", "y", "true", "t", "+", "positive", "pos", "present", "malignant", "spam"}
_YES |= {"pass", "success", "on", "ja", "oui", "sí", "si", "sim", "wahr", "vrai", "да", "是"}
_YES |= {"fraud", "churn", "churned", "default", "sick", "ill", "disease", "approved", "accepted"}
_NO = {"0", "no", "n", "false", "negative", "neg", "absent", "benign", "none", "-"}
_SPELT = re.compile(r"\w").search


def _key(word: str) -> str:
    """Case, spacing and a closing full stop do not make another word."""
    key = fold(word)
    return key[:-1] if key.endswith(".") and key[-2:-1].isalpha() else key


def _gaps(cells: set[str], form: Form) -> set[str]:
    """The cells that stand for no value among these words, on the evidence of the other cells."""
    words, doubtful = cells - GAPS, cells & GAPS - NOTHING
    if not doubtful or len(keys := set(map(_key, words))) < 2:
        return NOTHING
    # NA is a code beside yes and no, or if the table's numbers have it; but beside EU it is not.
    codes = GAPS if len(keys) == 2 and keys & _YES and keys & _NO else form.blanks
    if any(re.fullmatch("[A-Z]{2}", word) for word in words) and codes is not GAPS:
        codes -= {"NA"}
    # A dash is no word beside words, though it is one beside a plus.
    signs = set(filterfalse(_SPELT, doubtful)) if any(map(_SPELT, words)) else set()
    coded = {cell for cell in doubtful & codes if _key(cell) not in ("none", "missing", "unknown")}
    return NOTHING | coded | signs


def read_words(column: Column, known: tuple[str, ...] = ()) -> tuple[Array, tuple[str, ...]]:
    """Each row's place among the words, and the words, each in its commonest spelling.

    The `known` words come first, then the commonest; but of two, the one that means yes.
    """
    codes, cells = column.factors[0], list(map(text, column.factors[1]))
    gaps = {""} if column.words else _gaps({*cells, *known}, column.form) - set(known)
    key = str if column.words and not known else _key
    counts = Counter[str]()
    for cell, count in zip(cells, np.bincount(codes + 1)[1:].tolist(), strict=False):
        counts[cell] += count
    spelt, words = {key(word): word for word in known}, {word: word for word in known}
    if len(known) == 2 and _key(known[0]) in _YES and _key(known[1]) in _NO:  # True is Yes
        spelt = dict.fromkeys(_YES, known[0]) | dict.fromkeys(_NO, known[1])
    rows = Counter[str]()
    for cell, count in counts.most_common():
        if cell not in gaps:
            rows[words.setdefault(cell, spelt.setdefault(key(cell), cell))] += count
    order = list(dict.fromkeys([*known, *dict(rows.most_common())]))
    order = _no_then_yes(order)[::-1] if len(order) == 2 and not known else order
    places = {word: k for k, word in enumerate(order)}
    each = [places[words[cell]] if cell in words else np.nan for cell in cells]
    return np.array(each, float)[codes], tuple(order)


def _no_then_yes(pair: list[str]) -> list[str]:
    """Two words with the positive last: the one that means yes, or else the later from A to Z."""
    either = "|".join(re.escape(_key(word)) for word in pair)
    denies = re.compile(rf"(not|non|no)[-_ ].*|(not|non|no|un|in|dis)({either})|normal|healthy")
    said = {word: re.sub(r"^\d\W+(?=\w)", "", _key(word)) for word in pair}  # "1. Yes" says yes
    noes = _NO | set(filter(denies.fullmatch, said.values()))
    return sorted(pair, key=lambda word: (said[word] in _YES, said[word] not in noes, _key(word)))


def positive_last(name: str, pair: list[str], positive: object) -> list[str]:
    """Two classes, with the one that the learner calls positive last. True is as good as 1."""
    truth = {"true": "1", "false": "0"}
    wanted, *keys = (truth.get(key := _key(text(tidy(w))), key) for w in (positive, *pair))
    if wanted not in keys:
        raise PlainError(f'positive="{positive}" is not in "{name}", which has {listing(pair)}.')
    return pair[::-1] if wanted == keys[0] else pair
