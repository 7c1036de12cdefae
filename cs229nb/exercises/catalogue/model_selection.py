"""The folds of cross-validation."""

from cs229nb.exercises import folds
from cs229nb.exercises.exercise import Exercise

FOLD_SPLIT = Exercise(
    "fold_split",
    "validation.fold_split",
    hint="Give each of the rows 0 to m − 1 a fold number from 0 to k − 1, as evenly as you can, "
    "even when k does not divide m. The rows with the number `fold` validate; all the rest train.",
    judge=folds.judge,
)


EXERCISES = (FOLD_SPLIT,)
