"""Judge a cross-validation by handing it a `fit` that notes which rows it is shown.

Any sound folds pass, since only what was fitted and what was predicted count.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from cs229nb import attempts
from cs229nb._types import Array
from cs229nb.exercises import evidence, flaws
from cs229nb.exercises.display import Verdict
from cs229nb.exercises.trials import Function, Tolerance

_MESSAGES = {
    "not a table": "`fit` and `h` each need a table with all the columns of x, and a row for each "
    "example. Pick whole rows, as in `x[rows]`.",
    "changed rows": "`fit` or `h` was given rows that are not rows of x. Hand them over unchanged: "
    "any scaling is learnt inside `fit`, from its training rows alone.",
    "wrong targets": "The y that `fit` was given is not the original y of the rows in its x.",
    "never fitted": "The `fit` that is passed in was never called. Use it, and no other model.",
    "leak": "Some rows are predicted by a fit that was trained on them. That is a leak: each "
    "prediction must come from a fit that was not given that row.",
    "never held out": "Some rows are never predicted by a fit that has not seen them. Each row "
    "needs a turn at being held out, also when k does not divide m.",
    "not predictions": "The result should be a flat array of m numbers: for each row, just what "
    "`h` returned for it. Do not score, average or round them.",
    "order": "The predictions are not in the order of the rows, so they cannot be compared with y. "
    "Put each one in its own row's place.",
    "parts swapped": "Each fit is trained on one fold. It should be trained on all the others, "
    "and predict that one.",
    "left out": "For some fit, there are rows that it was not trained on, and whose place in the "
    "result it does not fill. Each fit trains on everything outside its own fold.",
    "number of folds": "The number of fits that count is not k. There is one for each fold.",
    "uneven": "The folds differ a lot in size. Each should hold about m / k rows.",
    "size": "Each fit should be given exactly `size` different rows.",
    "not a pair": "Return two numbers: the training error, then the validation error.",
    "errors swapped": "The two are swapped: the training error comes first.",
    "validation leak": "The validation error counts rows that the fit was trained on. That is a "
    "leak. For that error, `h` must be asked only about rows that its fit was not given. Compare "
    "the rows below, and then look at how your code picks them.",
    "unseen in training": "The training error counts rows that the fit was not given. Score it on "
    "just the `size` rows that it saw.",
    "not the mean": "Each error should be a mean squared error, averaged over all k fits.",
}


def _flaw(name: str, *lines: str) -> flaws.FlawError:
    return flaws.FlawError(name, _MESSAGES[name], *lines)


@dataclass
class _Round:
    """The rows that one fit was trained on, and those of each call to its h."""

    seen: list[int]
    asked: list[list[int]] = field(default_factory=list)


class _Spy:
    """A table of m rows, and a `fit` whose h returns `predict(fit's number, row, was it seen)`."""

    def __init__(self, m: int, predict: Callable[[int, int, bool], float]) -> None:
        self.x = np.column_stack([np.arange(m) + 0.5, np.cos(np.arange(m))])
        self.y = np.array([_target(row) for row in range(m)])
        self.predict = predict
        self.rounds: list[_Round] = []

    def fit(self, x: Any, y: Any) -> Callable[[Any], Array]:
        number, this = len(self.rounds), _Round(self._rows(x))
        if not np.array_equal(y, self.y[this.seen]):
            raise _flaw("wrong targets")
        self.rounds.append(this)

        def h(queries: Any) -> Array:
            this.asked.append(rows := self._rows(queries))
            return np.array([self.predict(number, row, row in this.seen) for row in rows])

        return h

    def _rows(self, x: Any) -> list[int]:
        if np.shape(x)[1:] != self.x.shape[1:]:
            raise _flaw("not a table", f"got shape {np.shape(x)}, from x of {self.x.shape}")
        matches = (np.asarray(x)[:, None] == self.x).all(axis=2)
        if not matches.any(axis=1).all():
            raise _flaw("changed rows")
        return matches.argmax(axis=1).tolist()

    def run(self, function: Function, *settings: int) -> Array:
        """What `function(fit, x, y, *settings)` returns, as numbers."""
        try:
            result = attempts.call(function, self.fit, self.x, self.y, *settings)
        except attempts.AttemptError as error:
            if isinstance(error.__cause__, flaws.FlawError):
                raise error.__cause__ from None
            raise
        if not self.rounds:
            raise _flaw("never fitted")
        return attempts.numbers(result)

    def require_a_turn_for_each_row(self) -> None:
        missing = set(range(len(self.y)))
        for each in self.rounds:
            missing -= {row for rows in each.asked for row in rows} - set(each.seen)
        if missing:
            raise _flaw("never held out", evidence.labelled("rows missed ", sorted(missing)))

    def report(self) -> list[str]:
        """What the first few fits were shown."""
        lines = []
        for number, each in enumerate(self.rounds[:4], start=1):
            lines.append(evidence.labelled(f"fit {number} was given rows ", sorted(each.seen)))
            lines += [evidence.labelled("  h was asked about  ", sorted(r)) for r in each.asked[:3]]
        return lines


def _target(row: int) -> float:
    return 7.25 + 2 * row


def _verdict(spy: _Spy, settings: str, examine: Function, *arguments: Any) -> Verdict:
    """The verdict of `examine(spy, *arguments)`, which raises if anything is wrong."""
    return flaws.verdict(examine, spy, *arguments, context=lambda: [settings, *spy.report()])


def judge_predictions(function: Function) -> Verdict:
    """The verdict on `function` as `held_out_predictions(fit, x, y, k)`."""
    for m, k in [(6, 3), (7, 3), (11, 4), (5, 2), (6, 6), (53, 5)]:
        spy = _Spy(m, lambda number, row, _: _signature(number, row))
        if not (verdict := _verdict(spy, f"m = {m}, k = {k}", _examine_predictions, function, k)):
            return verdict
    return Verdict.right()


def _signature(number: int, row: int) -> float:
    """A prediction that tells which fit made it, and for which row."""
    return 1000 * (number + 1) + row + 0.25


def _examine_predictions(spy: _Spy, function: Function, k: int) -> None:
    got, m = spy.run(function, k), len(spy.y)
    makers = {_signature(n, row): (n, row) for n in range(len(spy.rounds)) for row in range(m)}
    made = [makers[value] for value in got.ravel() if value in makers]
    if leaked := sorted({row for n, row in made if row in spy.rounds[n].seen}):
        raise _flaw("leak", evidence.labelled("rows leaked ", leaked))
    if k > 2 and sorted(row for each in spy.rounds for row in each.seen) == list(range(m)):
        raise _flaw("parts swapped")
    spy.require_a_turn_for_each_row()
    if got.shape != (m,):
        raise _flaw("not predictions", f"got shape {got.shape}")
    if len(made) < m:
        others = [row for row in range(m) if got[row] not in makers]
        raise _flaw("not predictions", evidence.labelled("not from h: entries ", others))
    if (order := [row for _, row in made]) != list(range(m)):
        raise _flaw("order", evidence.labelled("the result is for rows ", order))
    _require_even_folds(spy, [n for n, _ in made], k)


def _require_even_folds(spy: _Spy, fold_of_row: Sequence[int], k: int) -> None:
    m = len(fold_of_row)
    sizes = {n: fold_of_row.count(n) for n in set(fold_of_row)}
    if any(len(set(spy.rounds[n].seen)) + size < m for n, size in sizes.items()):
        raise _flaw("left out")
    if len(sizes) != k:
        raise _flaw("number of folds", f"the result comes from {len(sizes)} fits")
    # The remainder may be spread over the folds, or one fold may take it all or make up for it.
    if min(sizes.values()) < m // k and max(sizes.values()) > -(-m // k):
        raise _flaw("uneven")


def judge_errors(function: Function) -> Verdict:
    """The verdict on `function` as `learning_errors(fit, x, y, size, k)`."""
    for m, size, k in [(9, 4, 3), (20, 15, 4), (11, 5, 3), (40, 7, 5)]:
        # Where the folds are unequal, every fit misses alike, so that any way to average is right.
        spy = _missing_by(m, seen=1.5, unseen=4, growth=0 if m % k else 1)
        settings = f"m = {m}, size = {size}, k = {k}"
        if not (verdict := _verdict(spy, settings, _examine_errors, function, size, k)):
            return verdict
    return Verdict.right()


def _missing_by(m: int, seen: float, unseen: float, growth: float = 0) -> _Spy:
    """A spy with one miss for the rows that it saw and one for the rest, growing with each fit."""
    return _Spy(m, lambda n, row, saw: _target(row) + (seen if saw else unseen) * (1 + growth * n))


def _examine_errors(spy: _Spy, function: Function, size: int, k: int) -> None:
    got, m = spy.run(function, size, k), len(spy.y)
    if got.shape != (2,):
        raise _flaw("not a pair", f"got shape {got.shape}")
    if any(not len(each.seen) == len(set(each.seen)) == size for each in spy.rounds):
        raise _flaw("size")
    # A huge miss on one kind of row shows which of the two errors count that kind.
    counts_seen, counts_unseen = (
        abs(np.resize(_missing_by(m, *misses).run(function, size, k), 2)) > 1e8
        for misses in [(1e12, 1), (1, 1e12)]
    )
    if counts_seen.tolist() == [False, True] and counts_unseen.tolist() == [True, False]:
        raise _flaw("errors swapped")
    if counts_seen[1]:
        raise _flaw("validation leak")
    if counts_unseen[0]:
        raise _flaw("unseen in training")
    if len(spy.rounds) != k:
        raise _flaw("number of folds", f"there were {len(spy.rounds)} fits")
    spy.require_a_turn_for_each_row()
    misses = [[spy.predict(n, 0, saw) - _target(0) for n in range(k)] for saw in (True, False)]
    expected = np.mean(np.square(misses), axis=1)
    if not Tolerance().close(got, expected):
        lines = {
            "each fit misses its own rows by ": misses[0],
            "and all other rows by ": misses[1],
            "expected ": expected,
            "got      ": got,
        }
        raise _flaw("not the mean", "\n".join(map(evidence.labelled, lines, lines.values())))
