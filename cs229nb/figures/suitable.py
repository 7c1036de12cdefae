"""Whether a dataset suits a figure, and default controls that suit the dataset."""

import math

import numpy as np

from cs229nb._types import Array, PlainError
from cs229nb.datasets import Dataset
from cs229nb.figures.words import count
from cs229nb.live import Control, log_slider, round_step, slider

# Data that lies on a line has no noise to draw, so scales come from this share of y's spread.
LEAST_NOISE = 0.05


def usable(
    data: Dataset,
    *,
    features: int | None = 1,
    classes: bool | None = False,
    rows: int = 3,
    most: int,
) -> tuple[Dataset, str]:
    """The part of `data` that a figure draws, and the words that its caption must end with.

    The figure takes the first `features` columns of x (None: all), at least `rows` examples, and
    a sample if there are over `most`. Its y is two classes (True), a quantity (False) or unused
    (None). Data that cannot make such a figure is refused in a sentence.
    """
    if not isinstance(data, Dataset):
        raise PlainError(
            f"A figure takes a dataset from datasets.load or datasets.read, "
            f"not a {type(data).__name__}."
        )
    note, columns = "", len(data.x_labels)
    if features and columns < features:
        raise PlainError(f"This figure needs {features} columns of x, but the data has {columns}.")
    if features and columns > features:
        data = data.columns(*range(features))
        note = f" Of the {columns} columns of x, this uses {' and '.join(data.x_labels)}."
    if len(data) < rows:
        raise PlainError(f"This figure needs at least {rows} rows, but the data has {len(data)}.")
    _check_y(data, classes)
    shown = data.sample(most)
    if len(shown) < len(data):
        note += f" From a sample of {len(shown):,} of the {len(data):,} rows."
    varying = list(zip(shown.x_labels, shown.x.reshape(len(shown), -1).T, strict=True))
    if classes is not None:
        varying.append((shown.y_label, shown.y))
    for words, column in varying:
        if not np.ptp(column):
            raise PlainError(
                f"“{words}” has the same value in all {count(len(shown), 'row')} that this figure "
                "would use, so there is nothing to learn from it. Choose another column."
            )
    return shown, note


def _check_y(data: Dataset, classes: bool | None) -> None:
    if classes and len(data.classes or ()) != 2:
        raise PlainError(
            f"This figure needs a y with two classes, such as yes and no, but “{data.y_label}” "
            f"has {count(len(np.unique(data.y)), 'value')}."
        )
    if classes is False and data.classes:
        raise PlainError(
            f"This figure needs a y that is a quantity, but “{data.y_label}” is a class "
            f"({', '.join(data.classes)}). Try a figure for classification."
        )


def rounded(value: float, digits: int = 1) -> float:
    """`value` to so many significant digits, for the end or the start of a slider."""
    return float(f"{value:.{digits}g}")


def slider_across(values: Array, start: float | None = None, *, label: str) -> Control:
    """A slider over the range of these values, on round numbers. It starts near their median."""
    low, high = float(np.min(values)), float(np.max(values))
    step = round_step(high - low)
    start = float(np.median(values)) if start is None else start
    first, last, start = (
        snap(value, high - low)
        for value in (math.ceil(low / step) * step, math.floor(high / step) * step, start)
    )
    return slider(first, last, min(max(start, first), last), step=step, label=label)


def bandwidths(x: Array, label: str = "bandwidth τ") -> Control:
    """A slider for the width of a bell, from well under the usual gap to most of the range."""
    span = float(np.ptp(x))
    return log_slider(rounded(span / 200), rounded(span / 2), rounded(span / 25), label=label)


def snap(value: float, span: float) -> float:
    """The round number nearest to `value`, on a grid of 50 to 125 steps to the span."""
    step = round_step(span)
    return round(round(value / step) * step, -math.floor(math.log10(step))) + 0.0
