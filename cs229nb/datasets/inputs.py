"""One column to predict from, as the table has it."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from cs229nb._types import Array
from cs229nb.datasets.names import counted, listing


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
