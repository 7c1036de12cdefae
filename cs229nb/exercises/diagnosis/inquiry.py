"""An answer that has not passed, and the trials of it that the rules share."""

import contextlib
import functools
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from cs229nb.attempts import private
from cs229nb.exercises.exercise import Exercise
from cs229nb.exercises.passing import Outcome
from cs229nb.exercises.trials import Case, Function, Trial

_HAND_ROWS = 4


@dataclass
class Inquiry:
    """`original` is the learner's own function, which is read and copied, and never called."""

    outcome: Outcome
    original: Function

    @property
    def exercise(self) -> Exercise:
        return self.outcome.exercise

    def attempt(self, cases: Sequence[Case]) -> list[Trial]:
        """Trials that no earlier experiment can have swayed."""
        function = private.fresh(self.original)
        return [self.exercise.attempt(function, case) for case in cases]

    @functools.cached_property
    def usual(self) -> list[Trial]:
        """On the ordinary cases, if it fails one of those."""
        fails_one = self.outcome.failed and len(self.outcome.trials) <= len(self.exercise.cases)
        return self.attempt(self.exercise.cases) if fails_one else []

    @functools.cached_property
    def all_sizes(self) -> list[Trial]:
        """The usual trials and those of other sizes, or else all up to the one that it failed."""
        if not self.usual:
            return self.outcome.trials if self.outcome.failed else []
        sizes = self.exercise.other_sizes
        return self.usual + self.attempt(sizes.cases if sizes else [])

    @functools.cached_property
    def failures(self) -> list[Trial]:
        return [trial for trial in self.usual or self.all_sizes if not trial.fair]

    @functools.cached_property
    def example(self) -> Trial | None:
        """The first failure, cut to a few rows if those fail too."""
        if not (trial := self.outcome.failed) or trial.error or self.exercise.whole:
            return trial
        m, *columns = np.shape(trial.case[0]) or (0,)
        size = max(_HAND_ROWS, sum(columns) + 1)
        for first in range(min(m // size, 20)):
            rows = slice(first * size, (first + 1) * size)
            case = tuple(arg[rows] if np.shape(arg)[:1] == (m,) else arg for arg in trial.case)
            with contextlib.suppress(Exception):  # These rows are not a valid input.
                [cut] = self.attempt([case])
                if not (cut.near or cut.error) and np.isfinite(cut.expected).all():
                    return cut
        return trial
