"""What a Dataset says about itself in a notebook."""

import unicodedata
from typing import TYPE_CHECKING

import numpy as np

from cs229nb._arguments import Array

if TYPE_CHECKING:
    from cs229nb.datasets.dataset import Dataset

MOST_COLUMNS = 12


def counted(count: int, noun: str) -> str:
    """'1 row', '2,225 rows'."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _width(words: str) -> int:
    """The room that words take in a fixed-width font, in which 面 is as wide as two letters."""
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in words)


def _span(values: Array) -> str:
    low, high = float(values.min()), float(values.max())
    if low == high:
        return f"always {low:.15g}"
    # Six digits, or as many as it takes to write the whole part and to tell the ends apart.
    least = min(max(6, len(f"{max(-low, high):.0f}")), 15)
    digits = next((d for d in range(least, 17) if f"{low:.{d}g}" != f"{high:.{d}g}"), 17)
    return f"{low:.{digits}g} to {high:.{digits}g}"


def _class_counts(y: Array, classes: tuple[str, ...]) -> str:
    counts = np.bincount(y.astype(int), minlength=len(classes))
    if len(classes) == 2:
        return (
            f"1 = {classes[1]} (positive, {counted(counts[1], 'row')}, {y.mean():.1%}); "
            f"0 = {classes[0]} ({counted(counts[0], 'row')})"
        )
    return "; ".join(
        f"{k} = {name} ({counted(counts[k], 'row')})" for k, name in enumerate(classes)
    )


def summary(data: "Dataset") -> str:
    """The size, a line for each column, and all that was done to the table."""
    heading = f"{data.title}: {counted(len(data), 'row')}"
    if data.dropped:
        heading += f" ({counted(data.dropped, 'row')} with a gap dropped)"
    columns = data.x.reshape(len(data), -1).T[:MOST_COLUMNS]
    rows = [("x", label, _span(x)) for label, x in zip(data.x_labels, columns, strict=False)]
    if more := len(data.x_labels) - len(columns):
        rows.append(("x", f"and {more:,} more", ""))
    values = _class_counts(data.y, data.classes) if data.classes else _span(data.y)
    rows.append(("y", data.y_label, values))
    width = max(_width(label) for _, label, _ in rows)
    lines = [
        f"  {role}  {label}{' ' * (width - _width(label))}  {values}".rstrip()
        for role, label, values in rows
    ]
    return "\n".join([heading, *lines, *data.notes])
