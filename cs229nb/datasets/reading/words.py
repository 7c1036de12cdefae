"""Columns of words, and which of two classes is the positive one."""

import re
from collections import Counter

import numpy as np

from cs229nb._types import Array, PlainError
from cs229nb.datasets.names import fold, listing
from cs229nb.datasets.reading.cells import GAPS, Column, text, tidy

_YES = {"1", "yes", "y", "true", "t", "+", "positive", "pos", "present", "malignant", "spam"}
_YES |= {"pass", "success", "on", "ja", "oui", "sí", "si", "sim", "wahr", "vrai", "да", "是"}
_YES |= {"fraud", "churn", "churned", "default", "sick", "ill", "disease", "approved", "accepted"}
_NO = {"0", "no", "n", "false", "negative", "neg", "absent", "benign", "none", "-"}


def _key(word: str) -> str:
    """Case, spacing and a closing full stop do not make another word."""
    key = fold(word)
    return key[:-1] if key not in GAPS and key[-2:-1].isalpha() and key[-1] == "." else key


def read_words(column: Column, known: tuple[str, ...] = ()) -> tuple[Array, tuple[str, ...]]:
    """Each row's place among the words, and the words, each as it is first written.

    The `known` words come first, then the commonest; but of two, the one that means yes.
    """
    codes, cells = column.factors[0], list(map(text, column.factors[1]))
    keys = list(map(_key, cells))
    words = set(keys) - GAPS
    # Beside "mild" a "none" is a word, and beside "+" alone so is a dash.
    if not known and not words & (_YES | _NO) - {"+"}:
        words |= {"-", "na", "none"} if len(words) == 1 else {"none"}
    words |= {"unknown", *(("***", "****", "*****") if "**" in words else ())}
    if len(known) == 2 and _key(known[0]) in _YES and _key(known[1]) in _NO:  # True is Yes
        keys = [_key(known[key in _NO]) if key in words & (_YES | _NO) else key for key in keys]
        words |= set(map(_key, known))
    spelt, rows = {_key(word): word for word in known}, Counter[str]()
    for key, cell, count in zip(keys, cells, np.bincount(codes + 1)[1:], strict=False):
        if key in words:
            rows[spelt.setdefault(key, cell)] += count
    order = list(spelt.values()) if known else [word for word, _ in rows.most_common()]
    order = _no_then_yes(order)[::-1] if len(order) == 2 and not known else order
    places = {_key(word): k for k, word in enumerate(order)}
    return np.array([places.get(key, np.nan) for key in keys], float)[codes], tuple(order)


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
