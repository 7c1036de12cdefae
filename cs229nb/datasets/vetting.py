"""Whether a table can be fitted and scored at all, and what in it deserves a second look."""

import textwrap

import numpy as np

from cs229nb._errors import PlainError
from cs229nb.datasets.dataset import Dataset
from cs229nb.datasets.display import counted
from cs229nb.datasets.names import listing

FEWEST_ROWS = 10
FEWEST_OF_A_CLASS = 3
SUSPICIOUS = 0.995  # a correlation with y that few honest measurements reach


def _check_y(data: Dataset) -> None:
    if len(data) < FEWEST_ROWS:
        raise PlainError(
            f"The table has {counted(len(data), 'row')}, and it takes at least {FEWEST_ROWS} to "
            "fit a model on some and score it on others."
        )
    if not np.ptp(data.y):
        raise PlainError(
            f'"{data.y_label}" is the same in every row, so there is nothing to predict. '
            "Choose another y."
        )
    if data.classes and len(data.classes) > 2:
        raise PlainError(
            f'"{data.y_label}" has {len(data.classes)} classes, {listing(data.classes)}, and '
            "logistic regression tells two apart. Choose another y, or keep the rows of two."
        )
    for k, name in enumerate(data.classes or ()):
        if (rows := int((data.y == k).sum())) < FEWEST_OF_A_CLASS:
            raise PlainError(
                f'"{data.y_label}" is "{name}" in only {counted(rows, "row")}, and it takes '
                f"{FEWEST_OF_A_CLASS} of each class: to learn from, to choose with and to test on."
            )


def vet(data: Dataset) -> Dataset:
    """`data` less its constant columns. Prints what may spoil a score; refuses a hopeless table."""
    if not isinstance(data, Dataset):
        raise PlainError(
            f"This takes what datasets.read returns, not a {type(data).__name__}. "
            "For a DataFrame, write datasets.read(frame, x=..., y=...)."
        )
    _check_y(data)
    labels = np.array(data.x_labels)
    varies = np.ptp(data.x.reshape(len(data), -1), axis=0) > 0
    findings = []
    if not varies.all():
        constant = f"Every row has the same value of {listing(labels[~varies], 6)}"
        if not varies.any():
            raise PlainError(f"{constant}, so there is nothing to predict from. Choose another x.")
        findings.append(f"{constant}. A constant tells nothing, so it is left out.")
        data, labels = data.columns(*np.flatnonzero(varies)), labels[varies]
    if (copies := abs(data.correlations()) > SUSPICIOUS).any():
        findings.append(
            f'"{data.y_label}" follows {listing(labels[copies], 6)} almost exactly. '
            "Check that the one was not worked out from the other."
        )
    if repeats := len(data) - len(np.unique(np.column_stack([data.x, data.y]), axis=0)):
        findings.append(
            f"Exact repeats of an earlier row, in these columns: {repeats:,} of {len(data):,}. "
            "If they are one case entered twice, remove them, or every score will flatter."
        )
    for finding in findings or ["No constant column, no repeated row, and no near copy of y."]:
        print(textwrap.fill(finding, 100, subsequent_indent="  "))
    return data
