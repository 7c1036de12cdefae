"""Predictions beside the truth: on a diagonal for a quantity, in a matrix for classes."""

from collections.abc import Callable, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from cs229nb import metrics
from cs229nb._types import Array, Indices
from cs229nb.datasets import Dataset
from cs229nb.figures import marks, style
from cs229nb.figures.style import ERROR, FAINT, FIT
from cs229nb.figures.words import ARROWHEADS, only_if, shorten
from cs229nb.live import font_families

MOST_DOTS = 500
MOST_CLASSES = 10
Draw = Callable[[Array], str]  # It draws these predictions, and returns what the caption adds.


def name_rows(ax: Axes, names: Sequence[str], room: int = 24, lines: int = 1) -> None:
    """A named row for each, from the top down, at y = 0, 1, ..."""
    tags = [shorten(words, room, names, lines) for words in names]
    ax.set_yticks(range(len(names)), tags, parse_math=False, family=font_families(), size=10)
    ax.set_ylim(len(names) - 0.4, -0.6)
    ax.tick_params(axis="y", length=0)


def some_rows(order: Array) -> tuple[Indices, str]:
    """As many rows as can be drawn as dots, sorted by `order`, and what a caption says of them."""
    rows = np.random.default_rng(0).permutation(len(order))[:MOST_DOTS]
    note = f" The dots are a sample of {len(rows)} of the {len(order):,} rows."
    return rows[np.argsort(order[rows], kind="stable")], only_if(len(rows) < len(order), note)


def against_truth(ax: Axes, data: Dataset, upward: str) -> Draw:
    """Each prediction against the true y."""
    y, (rows, note) = data.y, some_rows(data.y)
    ax.set(xlim=style.limits(y, margin=0.04), ylim=style.limits(y, margin=0.2))
    ax.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))  # as sparse as y's
    style.name(ax, data.y_label, upward)
    marks.line(ax, ax.get_xlim(), ax.get_xlim(), FAINT, linewidth=1.5)
    style.key(ax, {"a perfect prediction": {"color": FAINT}})

    def draw(predicted: Array) -> str:
        marks.dots(ax, y[rows], predicted[rows], FIT, marks.dot_size(len(rows)))
        return only_if(marks.exits(ax, y[rows], predicted[rows], FIT), ARROWHEADS) + note

    return draw


def along_x(ax: Axes, data: Dataset) -> Draw:
    """The examples of a table with one column, and a line that joins their predictions."""
    rows, note = some_rows(data.x)
    marks.examples(ax, data.rows(rows))
    style.key(ax, {"predictions while held out": {"color": FIT}})

    def draw(predicted: Array) -> str:
        off = marks.trace(ax, data.x[rows], predicted[rows], FIT, linewidth=1.8, zorder=4)
        return only_if(off, ARROWHEADS) + note

    return draw


def commonest(data: Dataset) -> Indices:
    """The classes that a matrix has room for, in their own order."""
    counts = np.bincount(data.y.astype(int), minlength=len(data.classes or ()))
    return np.sort(np.argsort(-counts, kind="stable")[:MOST_CLASSES])


def confusion(ax: Axes, data: Dataset) -> Draw:
    """The confusion matrix. The tint of a cell is its share of its row."""
    classes, shown = data.classes or (), commonest(data)
    names, k = [classes[c] for c in shown], len(shown)
    name_rows(ax, names, 14, lines=2 if k <= 6 else 1)
    tags = [shorten(words, max(14, 36 / k), names, lines=1) for words in names]
    ax.set_xticks(range(k), tags, parse_math=False, family=font_families(), size=10)
    if max(map(len, tags)) * k > 36:
        for tag in ax.get_xticklabels():
            tag.set(rotation=40, horizontalalignment="right", rotation_mode="anchor")
    ax.set(xlim=(-0.5, k - 0.5), ylim=(k - 0.5, -0.5))
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    style.name(ax, "predicted", f"true {data.y_label}")
    edges = np.arange(k + 1) - 0.5
    marks.segments(ax, edges, edges[0], edges, edges[-1], FAINT, linewidth=0.6, clip_on=False)
    marks.segments(ax, edges[0], edges, edges[-1], edges, FAINT, linewidth=0.6, clip_on=False)
    size = min(14, 300 / (k * len(f"{np.bincount(data.y.astype(int)).max():,}")))

    def draw(predicted: Array) -> str:
        counts = metrics.confusion_matrix(data.y, predicted, len(classes))[shown]
        for i, j in np.argwhere(counts[:, shown]):
            rows = counts[i, shown[j]]
            tint = 0.08 + 0.45 * rows / counts[i].sum()
            marks.shade(ax, edges[j : j + 2], i - 0.5, i + 0.5, FIT if i == j else ERROR, tint)
            marks.label(ax, j, i, f"{rows:,}", ha="center", size=size)
        return only_if(k < len(classes), f" These are the {k} commonest of {len(classes)} classes.")

    return draw
