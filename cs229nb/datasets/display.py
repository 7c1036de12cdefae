"""Counts, ranges and columns in words, for summaries and messages."""

import unicodedata

import numpy as np

from cs229nb._types import Array

MOST_COLUMNS = 12


def counted(count: int, noun: str) -> str:
    """'1 row', '2,225 rows'."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _width(words: str) -> int:
    """The room that words take in a fixed-width font, in which 面 is as wide as two letters."""
    return sum(2 if unicodedata.east_asian_width(letter) in ("W", "F") else 1 for letter in words)


def span(values: Array) -> str:
    """'3 to 17.5', or 'always 3'."""
    low, high = float(values.min()), float(values.max())
    if low == high:
        return f"always {low:.15g}"
    # Six digits, or as many as it takes to write the whole part and to tell the ends apart.
    least = min(max(6, len(f"{max(-low, high):.0f}")), 15)
    digits = next((d for d in range(least, 17) if f"{low:.{d}g}" != f"{high:.{d}g}"), 17)
    return f"{low:.{digits}g} to {high:.{digits}g}"


def class_counts(y: Array, classes: tuple[str, ...]) -> str:
    """Each class with its number and how many rows it has."""
    counts = np.bincount(y.astype(int), minlength=len(classes))
    if len(classes) == 2:
        return (
            f"1 = {classes[1]} (positive, {counted(counts[1], 'row')}, {y.mean():.1%}); "
            f"0 = {classes[0]} ({counted(counts[0], 'row')})"
        )
    each = [f"{k} = {name} ({counted(counts[k], 'row')})" for k, name in enumerate(classes)]
    more = [f"and {len(each) - MOST_COLUMNS:,} more"] if len(each) > MOST_COLUMNS else []
    return "; ".join(each[:MOST_COLUMNS] + more)


def aligned(rows: list[tuple[str, str, str]]) -> list[str]:
    """A line for each (role, label, values), with the values one under another."""
    width = max(_width(label) for _, label, _ in rows)
    return [
        f"  {role}  {label}{' ' * (width - _width(label))}  {values}".rstrip()
        for role, label, values in rows
    ]
