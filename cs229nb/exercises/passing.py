"""What it is to pass. A check, a waiting cell and the search for a slip all ask this."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from cs229nb.attempts import limits
from cs229nb.exercises.display import Verdict
from cs229nb.exercises.exercise import Exercise
from cs229nb.exercises.trials import Case, Function, Trial


@dataclass(frozen=True)
class Outcome:
    """How far an answer got. It is tried until the first thing that it fails."""

    exercise: Exercise
    watch: limits.Watch
    trials: list[Trial]
    judged: Verdict | None

    @property
    def failed(self) -> Trial | None:
        return self.trials[-1] if self.trials and not self.trials[-1].fair else None

    @property
    def spoils_arguments(self) -> bool:
        return self.exercise.in_a_lab and bool(self.watch.changed)

    @property
    def passed(self) -> bool:
        return not (
            self.failed
            or (self.judged is not None and not self.judged.passed)
            or self.watch.stopped
            or self.exercise.uses_forbidden(self.watch)
            or self.spoils_arguments
        )


def assess(
    exercise: Exercise,
    function: Function,
    first: Sequence[Case] = (),
    most_effort: float = math.inf,
    first_effort: float = math.inf,
) -> Outcome:
    """Compare `function` with the solution, on any `first` cases and the rest; then judge it."""
    trials, judged = [], None
    with limits.watched(most_effort, first_effort) as watch:
        for case in [*first, *exercise.required]:
            trials.append(exercise.attempt(function, case))
            if not trials[-1].fair:
                break
        else:
            judge = exercise.judge or exercise.also
            judged = judge(function) if judge else None
    return Outcome(exercise, watch, trials, judged)
