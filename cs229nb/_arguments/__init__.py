"""Input checks, written once, so that each algorithm can stay as short as its formula.

    X, y, theta = check(X=X, y=y, theta=theta)

The course gives each name one meaning, so the name says what to check. Lists, integers, pandas
columns and (m, 1) columns come back as float arrays. Anything unusable raises a ValueError that
names the argument. So do two tables whose columns have other names, or another order.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from numpy import ndarray

from cs229nb._arguments import fits, kinds
from cs229nb._arguments.kinds import optional


class Rule(NamedTuple):
    """What one keyword of `check` asks for. `name` is the argument's own, where that differs."""

    kind: kinds.Read
    fit: Callable[[str, Any, fits.Earlier], None] | None = None
    name: str = ""


_RULES = {
    "X": Rule(kinds.matrix),
    "x": Rule(kinds.table),
    "feature": Rule(kinds.vector, name="x"),
    "y": Rule(kinds.vector, fits.one_per_example),
    "targets": Rule(kinds.table, fits.one_per_example, "y"),
    "labels": Rule(kinds.labels, fits.one_per_example, "y"),
    "classes": Rule(kinds.both_classes, fits.one_per_example, "y"),
    "predicted": Rule(kinds.vector, fits.one_per_example),
    "predicted_labels": Rule(kinds.labels, fits.one_per_example, "predicted"),
    "class_numbers": Rule(kinds.class_numbers, fits.one_per_example, "y"),
    "every_class": Rule(kinds.every_class, fits.one_per_example, "y"),
    "predicted_classes": Rule(kinds.class_numbers, fits.one_per_example, "predicted"),
    "class_count": Rule(kinds.size, fits.above_every_class, "k"),
    "class_thetas": Rule(kinds.grid, fits.one_row_per_column, "thetas"),
    "row": Rule(kinds.vector),
    "label": Rule(kinds.label),
    "words": Rule(kinds.words),
    "levels": Rule(kinds.levels),
    "scores": Rule(kinds.vector, fits.one_per_example),
    "theta": Rule(kinds.vector, fits.one_per_column),
    "start": Rule(optional(kinds.vector), fits.one_per_column),
    "thetas": Rule(kinds.numbers, fits.one_per_column),
    "theta_or_path": Rule(kinds.table, name="theta"),
    "line": Rule(kinds.line, name="theta"),
    "guess": Rule(kinds.number, name="theta"),
    "guesses": Rule(kinds.values, name="thetas"),
    "x0": Rule(kinds.query),
    "queries": Rule(kinds.values),
    "query_list": Rule(kinds.vector, name="queries"),
    "points": Rule(kinds.numbers, fits.like_x, "queries"),
    "training": Rule(optional(kinds.table), fits.like_x),
    "x_valid": Rule(kinds.table, fits.like_x),
    "y_valid": Rule(kinds.vector, fits.one_per_example),
    "centres": Rule(kinds.points, fits.like_x),
    "first_centres": Rule(optional(kinds.points), fits.k_centres, "start"),
    "sets": Rule(kinds.grid, fits.one_row_per_set),
    "predictions": Rule(kinds.grid, fits.one_row_per_set),
    "set_count": Rule(kinds.size, name="sets"),
    "S": Rule(kinds.grid, fits.queries_by_examples),
    "noise": Rule(kinds.non_negative, name="sigma"),
    "shares": Rule(kinds.shares),
    "folds": Rule(kinds.size, fits.enough_rows_to_fold, "k"),
    "fold": Rule(kinds.count, fits.one_of_k),
    "sizes": Rule(kinds.vector, fits.within_a_fold),
    "prior": Rule(kinds.chances),
    "likelihood": Rule(kinds.chances, fits.one_per_example),
    "p": Rule(kinds.probabilities),
    "prevalence": Rule(kinds.probability),
    "seen": Rule(optional(kinds.count), fits.at_most_the_rows),
    **dict.fromkeys(["z", "errors"], Rule(kinds.numbers)),
    **dict.fromkeys(["truth", "truth_at_x", "truth_at_queries"], Rule(kinds.vector)),
    **dict.fromkeys(["theta0", "root"], Rule(kinds.number)),
    **dict.fromkeys(["alpha", "tau", "sigma", "width", "a", "b"], Rule(kinds.positive)),
    **dict.fromkeys(["penalty", "decay"], Rule(kinds.non_negative)),
    **dict.fromkeys(["precision", "recall", "false_alarms"], Rule(kinds.rate)),
    **dict.fromkeys(["degree", "steps", "seed", "heads", "tails"], Rule(kinds.count)),
    **dict.fromkeys(["m", "k", "batch_size", "count", "limit"], Rule(kinds.size)),
}
RULES = {key: (kind, fit, name or key) for key, (kind, fit, name) in _RULES.items()}


def check(**arguments: Any) -> Any:
    """The arguments, converted, in the order given. One argument comes back alone."""
    checked: fits.Earlier = {}
    for key, value in arguments.items():
        kind, fit, name = RULES[key]
        if type(value) is not ndarray and fit in fits.BY_COLUMN:
            fits.same_names(name, value, arguments)
        value = kind(name, value)
        if fit and value is not None:
            fit(name, value, checked)
        checked[name] = value
    return checked.values() if len(checked) > 1 else value
