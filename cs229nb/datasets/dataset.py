"""Examples, column by column, and the words that describe them."""

import copy
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal
from unicodedata import east_asian_width

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cs229nb._arguments import check
from cs229nb._types import Array, PlainError
from cs229nb.datasets.names import Column, as_list, counted, fold, listing, positions
from cs229nb.features import standardise

MOST_SHOWN = 12  # columns or classes


@dataclass(frozen=True, eq=False)
class Input:
    """A column with its gaps left in, so that a model can learn to fill them from training rows.

    `label` is the name with its unit, ready for an axis. `numbers` has a float for each row, and
    nan for a gap; in a column of words it is the word's place in `words`, the whole table's list.
    `form` is the reader's record of how the cells were written, by which it reads new rows.
    """

    name: str
    label: str
    numbers: Array
    kind: Literal["number", "date", "word"] = "number"
    words: tuple[str, ...] = ()
    form: Any = field(default=None, repr=False)

    def __post_init__(self) -> None:
        self.numbers.flags.writeable = False

    @cached_property
    def values(self) -> NDArray[Any]:
        """Each row's number or date, with nan for a gap; or its word, with "" for a gap."""
        if self.kind != "word":
            return self.numbers
        return np.array([*self.words, ""], object)[np.nan_to_num(self.numbers, nan=-1).astype(int)]

    @property
    def gaps(self) -> NDArray[np.bool_]:
        """For each row, whether it has no value."""
        return np.isnan(self.numbers)

    def rows(self, which: Any) -> "Input":
        """Only these rows: a list of indices, a slice or a mask."""
        return replace(self, numbers=self.numbers[which])

    def filled(self) -> tuple[NDArray[Any], str]:
        """One finite number for each row, and their label. A gap gets the median of the rest."""
        numbers, label, gaps = self.numbers, self.label, self.gaps
        if self.kind == "word":
            ones = numbers == 0
            other = self.words[1] if len(self.words) == 2 else "other"
            usual = len(self.words) > 1 and ones.sum() > (~gaps).sum() / 2  # A lone word is a tick.
            return ones | gaps if usual else ones, f"{label} (1 = {self.words[0]}, 0 = {other})"
        if gaps.any():
            middle = 0 if gaps.all() else np.quantile(numbers[~gaps], 0.5, method="lower")
            numbers = np.where(gaps, middle, numbers)
        return numbers, label

    def summary(self) -> str:
        """'0.42 to 80; 177 gaps', or 'always 3', or '3 words: "S", "C", "Q"'."""
        known, gaps = self.numbers[~self.gaps], counted(int(self.gaps.sum()), "gap")
        if not len(known):
            return gaps
        if self.kind == "word":
            words = [self.words[int(k)] for k in np.unique(known)]
            held = f"{counted(len(words), 'word')}: {listing(words, 3)}"
        else:
            low, high = known.min(), known.max()
            # Six digits, or as many as it takes to write the whole part and to tell the ends apart.
            least = min(max(6, len(f"{max(-low, high):.0f}")), 15)
            digits = next((d for d in range(least, 17) if f"{low:.{d}g}" != f"{high:.{d}g}"), 17)
            held = f"always {low:.15g}" if low == high else f"{low:.{digits}g} to {high:.{digits}g}"
        return f"{held}; {gaps}" if self.gaps.any() else held


@dataclass(frozen=True, repr=False, eq=False)
class Dataset:
    """m examples: `x` is (m,) for one column or (m, n) for several, and `y` is (m,).

    Labels are ready for an axis, and `x_names` are the short names that `columns` takes. `classes`
    names y = 0, 1, ..., and is None when y is a quantity. `dropped` counts the rows left out for a
    gap, and `notes` tell whatever else was done to the table that the examples came from.

    `x` is always finite, with one column for each of `inputs`: a gap holds its column's median,
    and a column of words is 1 for one word and 0 for the rest, as its label says. That is enough
    for a figure. A model that is to be scored starts from `inputs`, which keep every word and gap.
    `left_out` gives the reason for each column that `x=...` passed over. `identifiers` are the
    columns, in x or not, that name a source with several rows, such as a patient.
    """

    x: Array
    y: Array
    x_labels: tuple[str, ...] = ()
    y_label: str = "y"
    classes: tuple[str, ...] | None = None
    x_names: tuple[str, ...] = ()
    title: str = "Dataset"
    dropped: int = 0
    notes: tuple[str, ...] = ()
    inputs: tuple[Input, ...] = field(init=False, default=())
    left_out: Mapping[str, str] = field(init=False, default_factory=dict)
    identifiers: tuple[Input, ...] = field(init=False, default=())
    origin: Input | None = field(init=False, default=None)  # y, as the reader found it
    _with_gaps: "Dataset | None" = field(init=False, default=None)

    def __post_init__(self) -> None:
        # Read-only copies, so that no later cell can change what an earlier figure shows.
        x, y = map(np.array, check(x=self.x, y=self.y))
        x.flags.writeable = y.flags.writeable = False
        n, classes = x.size // len(x), self.classes
        labels = as_list(self.x_labels) or (["x"] if n == 1 else [f"x{j + 1}" for j in range(n)])
        for name, words in (("x_labels", labels), ("x_names", as_list(self.x_names) or labels)):
            if len(words) != n:
                raise ValueError(f"{name} needs one entry per column of x: {n}, not {len(words)}.")
            vars(self)[name] = tuple(map(str, words))
        if classes is None and (y == 0).any() and (y == 1).any() and np.isin(y, (0, 1)).all():
            classes = ("0", "1")
        if classes is not None and not np.isin(y, range(len(classes))).all():
            raise ValueError(f"With {len(classes)} classes, y must be 0 to {len(classes) - 1}.")
        classes = None if classes is None else tuple(map(str, classes))
        inputs = tuple(map(Input, self.x_names, self.x_labels, x.reshape(len(x), -1).T))
        vars(self).update(x=x, y=y, inputs=inputs, y_label=str(self.y_label), classes=classes)

    @classmethod
    def from_inputs(cls, inputs: Sequence[Input], y: Input, **members: Any) -> "Dataset":
        """A Dataset of columns that may hold words and gaps, and a y that has no gap."""
        blank = cls(np.zeros(1), np.zeros(1), y_label=y.label)
        return blank._with(inputs, y.numbers, classes=y.words or None, **members)

    def _with(self, inputs: Sequence[Input], y: Array, **changes: Any) -> "Dataset":
        """A copy with other examples, which skips the checks: they would copy a large table."""
        numbers, labels = zip(*(column.filled() for column in inputs), strict=True)
        x = np.array(numbers, float).T if len(inputs) > 1 else numbers[0].astype(float)
        x.flags.writeable = y.flags.writeable = False
        data, names = copy.copy(self), tuple(column.name for column in inputs)
        vars(data).update(x=x, y=y, inputs=tuple(inputs), x_labels=labels, x_names=names, **changes)
        return data

    def without_gaps(self) -> "Dataset":
        """Only the examples that have every column of x."""
        gaps = np.any([column.gaps for column in self.inputs], axis=0)
        if gaps.all():
            raise PlainError(f"Every row has a gap in {listing(self.x_names)}.")
        if not gaps.any():
            return self
        part = self.rows(~gaps)
        vars(part).update(dropped=self.dropped + int(gaps.sum()), _with_gaps=self)
        return part

    def with_gaps(self) -> "Dataset":
        """Every row that has a y: those that `read` dropped for a gap in x are put back."""
        return self._with_gaps or self

    @property
    def x_label(self) -> str:
        """The label of the one column, or all the labels joined."""
        return ", ".join(self.x_labels)

    def __len__(self) -> int:
        return len(self.y)

    def columns(self, *wanted: Column) -> "Dataset":
        """The same examples with only these columns of x, given by name, label or position."""
        names = dict(zip(map(fold, self.x_labels), self.x_names, strict=True))
        by_name = [names.get(fold(w), w) if isinstance(w, str) else w for w in wanted]
        chosen = positions(by_name, self.x_names)
        whole = self._with_gaps and self._with_gaps.columns(*chosen)
        return self._with([self.inputs[j] for j in chosen], self.y, _with_gaps=whole)

    def rows(self, which: ArrayLike | slice) -> "Dataset":
        """Only these examples: a list of indices, a slice or a mask."""
        try:
            chosen = np.atleast_1d(np.arange(len(self))[which])  # type: ignore[index]
        except IndexError as error:
            raise PlainError(f"Those are not rows of these {len(self):,}: {error}.") from None
        if not chosen.size:
            raise PlainError("That choice of rows leaves none.")
        inputs = [column.rows(chosen) for column in self.inputs]
        sources = tuple(column.rows(chosen) for column in self.identifiers)
        return self._with(inputs, self.y[chosen], identifiers=sources, dropped=0, _with_gaps=None)

    def answers(self, predicted: ArrayLike) -> Any:
        """Predictions as the table writes its y: class 1 may be 1, True or "yes"."""
        values = check(predicted_classes=predicted) if self.classes else np.asarray(predicted)
        if self.origin:
            return self.origin.form.answers(values)
        numbers = self.classes in (None, ("0", "1"))
        return values if numbers else np.array(self.classes, object)[values]

    def sample(self, limit: int) -> "Dataset":
        """At most `limit` examples, in order: the same ones every time, and some of every class."""
        limit = check(limit=limit)
        if len(self) <= limit:
            return self
        order = np.random.default_rng(0).permutation(len(self))
        if self.classes is not None:
            _, firsts = np.unique(self.y[order], return_index=True)
            order = np.concatenate([order[firsts], np.delete(order, firsts)])
        return self.rows(np.sort(order[:limit]))

    def correlations(self) -> Array:
        """Each column's correlation with y, from −1 to 1. It is 0 if either is constant."""
        return standardise(self.y) @ standardise(self.x).reshape(len(self), -1) / len(self)

    def _y_summary(self) -> str:
        """Its range; or each class with its number and how many rows it has."""
        if not (names := self.classes):
            return Input("y", "y", self.y).summary()
        rows = [counted(n, "row") for n in np.bincount(self.y.astype(int), minlength=len(names))]
        each = [f"{k} = {name} ({rows[k]})" for k, name in enumerate(names)]
        if len(names) == 2:
            return f"1 = {names[1]} (positive, {rows[1]}, {self.y.mean():.1%}); {each[0]}"
        more = [f"and {len(each) - MOST_SHOWN:,} more"] if len(each) > MOST_SHOWN else []
        return "; ".join(each[:MOST_SHOWN] + more)

    def __repr__(self) -> str:
        """The size, a line for each column, and all that was done to the table."""
        dropped = f" ({counted(self.dropped, 'row')} with a gap dropped)" if self.dropped else ""
        lines = [f"{self.title}: {counted(len(self), 'row')}{dropped}"]
        rows = [("x", column.label, column.summary()) for column in self.inputs[:MOST_SHOWN]]
        if more := len(self.inputs) - len(rows):
            rows.append(("x", f"and {more:,} more", ""))
        rows.append(("y", self.y_label, self._y_summary()))
        # In a fixed-width font, 面 is as wide as two letters.
        widths = [sum(1 + (east_asian_width(c) in ("W", "F")) for c in row[1]) for row in rows]
        for (role, label, values), width in zip(rows, widths, strict=True):
            lines.append(f"  {role}  {label}{' ' * (max(widths) - width)}  {values}".rstrip())
        for reason in dict.fromkeys(self.left_out.values()):
            names = [name for name in self.left_out if self.left_out[name] == reason]
            lines.append(f"Left out {listing(names, 12)}: {reason}.")
        if any(column.gaps.any() for column in self.inputs):
            lines.append("In .x a gap holds its column's median; .inputs keeps the gaps.")
        if any(len(column.words) > 2 for column in self.inputs):
            lines.append("In .x a column of words marks only its first; .inputs keeps them all.")
        return "\n".join([*lines, *self.notes])
