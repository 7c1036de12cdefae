"""Whether a table can be fitted and scored at all, and what in it deserves a second look."""

import re
import textwrap

import numpy as np

from cs229nb._types import PlainError
from cs229nb.datasets.dataset import Dataset, Input
from cs229nb.datasets.names import counted, listing

FEWEST_ROWS = 10
FEWEST_OF_A_CLASS = 3
SUSPICIOUS = 0.995  # a correlation with y that few honest measurements reach


def _check_y(data: Dataset, several_classes: bool) -> None:
    y, classes = f'"{data.y_label}"', data.classes or ()
    if len(data) < FEWEST_ROWS:
        need = f"it takes at least {FEWEST_ROWS} to fit a model on some and score it on others"
        raise PlainError(f"The table has {counted(len(data), 'row')}, and {need}.")
    if not np.ptp(data.y):
        raise PlainError(f"{y} is the same in every row, so there is nothing to predict.")
    for k, name in enumerate(classes):
        if (rows := int((data.y == k).sum())) < FEWEST_OF_A_CLASS:
            need = f"it takes {FEWEST_OF_A_CLASS} of each class: to learn, to choose and to test"
            see = f" See {data.origin.form.firsts[k]}." if data.origin else ""
            raise PlainError(f'{y} is "{name}" in only {counted(rows, "row")}, and {need}.{see}')
    if len(classes) > 2 and not several_classes:
        why = "logistic regression tells two apart. Choose another y, or keep the rows of two"
        raise PlainError(f"{y} has {len(classes)} classes, {listing(classes)}, and {why}.")


def _varies(column: Input) -> bool:
    """Do its values differ? One word beside gaps, as in a column of ticks, tells something."""
    known = column.numbers[~column.gaps]
    ticks = column.kind == "word" and 0 < len(known) < len(column.numbers)
    return ticks or bool((known != known[:1]).any())


def possible_code(column: Input) -> str:
    """A remark on an end of a column that is all nines, and lies far from its other numbers."""
    seen = np.unique(column.numbers[:: 1 + len(column.numbers) // 2000])
    if column.kind == "number" and len(seen := seen[~np.isnan(seen)]) > 5:
        for end, rest in ((seen[0], seen[1:]), (seen[-1], seen[:-1])):
            is_apart = end < 0 <= rest.min() or abs(rest - end).min() > np.ptp(rest) / 2
            if is_apart and re.fullmatch(r"-?9[9.]+", code := f"{end:.15g}"):
                advice = f'If that stands for no value, pass gaps={{"{column.name}": {code}}}.'
                return f'"{column.name}" has {code}, far from its other values. {advice}'
    return ""


def vet(data: Dataset, several_classes: bool = False) -> Dataset:
    """`data` less its constant columns. Prints what may spoil a score; refuses a hopeless table.

    A y of more than two classes is refused too, unless `several_classes` is True.
    """
    if not isinstance(data, Dataset):
        advice = "For a DataFrame, write datasets.read(frame, x=..., y=...)."
        raise PlainError(f"This takes a Dataset, not a {type(data).__name__}. {advice}")
    _check_y(data, several_classes)
    labels = np.array([column.label for column in data.inputs])
    varies = np.array([_varies(column) for column in data.inputs])
    findings = []
    if not varies.all():
        constant = f"Every row has the same value of {listing(labels[~varies], 6)}"
        if not varies.any():
            raise PlainError(f"{constant}, so there is nothing to predict from. Choose another x.")
        findings.append(f"{constant}. A constant tells nothing, so it is left out.")
        data, labels = data.columns(*np.flatnonzero(varies)), labels[varies]
    # Correlation by rank also finds a log of y.
    ranks = np.apply_along_axis(lambda v: np.sort(v).searchsorted(v), 0, np.c_[data.x, data.y])
    by_rank = Dataset(ranks[:, :-1], ranks[:, -1]).correlations() * (len(data) >= 30)
    if (copies := np.maximum(abs(data.correlations()), abs(by_rank)) > SUSPICIOUS).any():
        advice = "Check that the one was not worked out from the other."
        follows = f'"{data.y_label}" follows {listing(labels[copies], 6)} almost exactly.'
        findings.append(f"{follows} {advice}")
    for finding in findings or ["No constant column, and no near copy of y."]:
        print(textwrap.fill(finding, 100, subsequent_indent="  "))
    return data
