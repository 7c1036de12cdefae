"""Each column of a table against y, before anything is fitted."""

import math
import sys
from collections import Counter

import numpy as np
from matplotlib.axes import Axes

from cs229nb import features
from cs229nb._types import Array
from cs229nb.datasets import Dataset, Input
from cs229nb.figures import marks, style
from cs229nb.figures.style import CLASSES, DATA
from cs229nb.figures.suitable import usable
from cs229nb.figures.words import count, number, only_if, shorten
from cs229nb.live import Explorer, font_families
from cs229nb.workflow.candidates import correlations

MOST_PANELS = 6
MOST_WORDS = 4


def _histograms(ax: Axes, x: Array, y: Array, drawn: list[int]) -> None:
    """One histogram a class, each of its own rows' shares, so that a rare class shows."""
    bins = int(np.clip(math.sqrt(len(x)), 8, 30))
    edges = np.linspace(x.min(), x.max(), bins + 1)
    if not (x % 1).any() and np.ptp(x) < 1000:  # equally many whole numbers in every bin
        width = math.ceil(np.ptp(x) / bins)
        edges = x.min() - 0.5 + width * np.arange(np.ptp(x) // width + 2)
    top = 0.0
    for k, (color, _) in zip(drawn, CLASSES, strict=False):
        if (y == k).any():
            shares = np.histogram(x[y == k], edges)[0] / (y == k).sum()
            outline = np.repeat(edges, 2), np.r_[0, np.repeat(shares, 2), 0]
            marks.shade(ax, outline[0], 0, outline[1], color)
            dashes = (0, (3, 1)) if k == drawn[0] else "-"
            marks.line(ax, *outline, color, linewidth=1.4, linestyle=dashes)
            top = max(top, shares.max())
    ax.set(xlim=style.limits(edges, margin=0.03), ylim=(0, 1.08 * top))


def _correlation(column: Input, data: Dataset) -> tuple[float, str]:
    """The column's correlation with y, and of what with what. Of several, the strongest."""
    x, names = column.filled()[0], [column.label]
    if column.kind == "word":
        words = [word for word, _ in Counter(column.values).most_common(10)]
        x = features.one_hot(column.values, words)
        names = [f"{column.label} = {word or '(gap)'}" for word in words]
    y, targets = data.y, [data.y_label]
    if data.classes and len(data.classes) > 2:
        y = np.eye(len(data.classes))[data.y.astype(int)]
        targets = [f"{data.y_label} = {words}" for words in data.classes]
    r = correlations(y, x)
    i, j = divmod(int(abs(r).round(9).argmax()), len(names))
    return float(r[i, j]), f"“{targets[i]}” with “{names[j]}”"


def _places(values: Array) -> tuple[Array, list[str]]:
    """A place 0, 1, ... for each row's word, and their names. The rarest words share the last."""
    words = [word for word, _ in Counter(values).most_common()]
    names = [word or "(gap)" for word in words]
    if len(words) > MOST_WORDS:
        names[MOST_WORDS - 1 :] = ["(others)"]
    place = {word: min(j, len(names) - 1) for j, word in enumerate(words)}
    return np.array([place[word] for word in values], float), names


def _panel(ax: Axes, column: Input, data: Dataset, panels: int, drawn: list[int]) -> None:
    """One column against y: dots for a quantity, histograms for classes. No number is filled in."""
    if column.kind == "word":
        (x, names), y = _places(column.values), data.y
    else:
        x, y = column.values[~column.gaps], data.y[~column.gaps]
    if not len(x):
        return
    if data.classes:
        _histograms(ax, x, y, drawn)
    else:
        if column.kind == "word":
            x = x + np.random.default_rng(0).uniform(-0.25, 0.25, len(x))
        marks.dots(ax, x, y, DATA, marks.dot_size(len(data) * panels))
        ax.set(xlim=style.limits(x, margin=0.03), ylim=style.limits(data.y))
    if column.kind == "word":
        tags = [shorten(word, 28 / len(names), names, 2 if " " in word else 1) for word in names]
        size = 10 if len(names) < MOST_WORDS else 8.5
        ax.set_xticks(range(len(names)), tags, parse_math=False, family=font_families(), size=size)
        ax.set_xlim(-0.6, len(names) - 0.4)


def each_column(data: Dataset) -> Explorer:
    """What does each column of x tell about y, taken alone? Of many, the most correlated."""
    data, _ = usable(data, features=None, classes=None, rows=2, most=sys.maxsize)
    r, pairs = zip(*(_correlation(column, data) for column in data.inputs), strict=True)
    n, labels = len(r), [column.label for column in data.inputs]
    ranked = np.argsort(-np.abs(r).round(9), kind="stable")
    chosen = np.sort(ranked[:MOST_PANELS])
    commonest = Counter(data.y).most_common(len(CLASSES)) if data.classes else []
    drawn = sorted(int(k) for k, _ in commonest)
    shown = data.rows(np.isin(data.y, drawn)) if data.classes else data.sample(2000)
    across = 2 if len(chosen) == 4 else min(len(chosen), 3)
    down = math.ceil(len(chosen) / across)
    figure, axes = style.panels(
        down, across, height=4.9 if down > 1 else 3.3, sharey=not data.classes
    )
    for place, (ax, j) in enumerate(zip(axes, chosen, strict=False)):
        _panel(ax, shown.inputs[j], shown, len(chosen), drawn)
        upward = "share of the class" if data.classes else data.y_label
        style.name(ax, labels[j], "" if place % across else upward, among=labels)
    if down > 1 and any("\n" in ax.get_xlabel() for ax in axes):  # room for the second lines
        figure.set_figheight(figure.get_figheight() + 0.2 * down)
    for ax in axes[len(chosen) :]:
        ax.remove()
    if data.classes:
        looks = zip([data.classes[k] for k in drawn], CLASSES, ("--", "-", "-"), strict=False)
        entries = {words: {"color": c, "linestyle": dashes} for words, (c, _), dashes in looks}
        style.key(axes[0] if len(chosen) == 1 else figure, entries)

    caption = (
        f"{count(len(data), 'row')}. The correlation of {pairs[ranked[0]]} is "
        f"{number(r[ranked[0]], 3, span=1)}{only_if(n > 1, ', the strongest of any column')}."
    )
    if n > MOST_PANELS:
        caption += f" These are the {MOST_PANELS} strongest of {n} columns."
    if len(shown) < len(data) and not data.classes:
        caption += f" The dots are a sample of {len(shown):,} rows."
    if data.classes and len(drawn) < len(data.classes):
        caption += f" Only the {len(drawn)} commonest of the {len(data.classes)} classes are drawn."
    return Explorer(figure, lambda: caption)
